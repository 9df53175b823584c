import { join, resolve } from 'node:path';
import { BrowserWindow, app, dialog, protocol, session } from 'electron';
import { messageOf } from '../../engine/errors.ts';
import { createHandler } from '../api/handler.ts';
import { createServices, type Services } from '../api/services.ts';
import { INSTALL_ROOT, dataFolder } from '../install.ts';
import { nativeHost } from './native-host.ts';

const SCHEME = 'segue';
const UNSAVED_BUTTONS = ['Save', 'Close Without Saving', 'Cancel'];

let window: BrowserWindow | null = null;
let services: Services | null = null;
const startFiles = filesIn(process.argv, process.cwd());

function filesIn(argv: readonly string[], folder: string): string[] {
  // Unpackaged, the first argument after the executable is the app's own folder.
  const values = argv.filter((argument) => !argument.startsWith('-')).slice(app.isPackaged ? 1 : 2);
  return values.map((file) => resolve(folder, file));
}

function openFiles(paths: string[]): void {
  if (!window || window.webContents.isLoading()) {
    startFiles.push(...paths);
    return;
  }
  if (window.isMinimized()) window.restore();
  window.focus();
  if (paths.length > 0) services?.events.send({ type: 'open', paths });
}

function createWindow(): BrowserWindow {
  const created = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 640,
    backgroundColor: '#15171c',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      preload: join(INSTALL_ROOT, 'dist', 'main', 'preload.cjs'),
    },
  });
  const { webContents } = created;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(created, {
      type: 'question',
      message: 'Save your changes before closing?',
      detail: 'Edits that you do not save are offered again the next time Segue starts.',
      buttons: UNSAVED_BUTTONS,
      cancelId: UNSAVED_BUTTONS.indexOf('Cancel'),
    });
    if (UNSAVED_BUTTONS[choice] === 'Save')
      services?.events.send({ type: 'command', id: 'file.saveAndQuit' });
    // Preventing this event is what lets the window close.
    if (UNSAVED_BUTTONS[choice] === 'Close Without Saving') event.preventDefault();
  });
  return created;
}

async function start(): Promise<void> {
  await app.whenReady();
  const host = nativeHost(
    () => window,
    (id) => services?.events.send({ type: 'command', id }),
  );
  services = createServices(dataFolder(), startFiles, host);
  protocol.handle(SCHEME, createHandler(services));
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permission.startsWith('clipboard')),
  );
  window = createWindow();
  window.on('closed', () => (window = null));
  await window.loadURL(`${SCHEME}://editor/`);
}

protocol.registerSchemesAsPrivileged([
  {
    scheme: SCHEME,
    privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
  },
]);

if (app.requestSingleInstanceLock()) {
  app.on('second-instance', (_event, argv, folder) => openFiles(filesIn(argv, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openFiles([path]);
  });
  app.on('window-all-closed', () => app.quit());
  // No top-level await: Electron waits for this module to finish before it becomes ready.
  start().catch((error: unknown) => {
    dialog.showErrorBox('Segue could not start', messageOf(error));
    app.exit(1);
  });
} else {
  app.quit();
}
