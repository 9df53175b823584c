import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, protocol, session, type BrowserWindow } from 'electron';
import { messageOf } from '../../engine/errors.ts';
import { createHandler } from '../api/handler.ts';
import { createServices, type Services } from '../api/services.ts';
import { dataFolder } from '../install.ts';
import { APP_ID, EDITOR_URL, SCHEME } from './identity.ts';
import { nativeHost } from './native-host.ts';
import { isPermitted, onlyForEditor } from './policy.ts';
import { filesIn, handoverSchema } from './start-files.ts';
import { createWindow } from './window.ts';

let window: BrowserWindow | null = null;
let services: Services | null = null;
const startFiles = filesIn(process.argv, process.cwd(), app.isPackaged);

function openFiles(paths: string[]): void {
  if (!window || window.webContents.isLoading()) {
    startFiles.push(...paths);
    return;
  }
  if (window.isMinimized()) window.restore();
  window.focus();
  if (paths.length > 0) services?.events.send({ type: 'open', paths });
}

function restrictSession(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionCheckHandler((_contents, permission) => isPermitted(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(isPermitted(permission)),
  );
  // It would download dictionaries.
  defaultSession.setSpellCheckerEnabled(false);
}

async function openEditor(): Promise<void> {
  const host = nativeHost(
    () => window,
    (id) => services?.events.send({ type: 'command', id }),
  );
  // Until the page sends its menus, Electron's own would offer reloading and developer tools.
  host.setMenus([]);
  services = createServices(dataFolder(), startFiles, host);
  restrictSession();
  protocol.handle(SCHEME, onlyForEditor(createHandler(services)));
  window = createWindow(services);
  window.on('closed', () => (window = null));
  await window.loadURL(EDITOR_URL).catch((error: unknown) => {
    // Closing the window while it loads is no failure.
    if (window) throw error;
  });
}

/** All that comes before the first `await` has to be done before Electron is ready. */
async function start(): Promise<void> {
  // Chromium's profile, and with it the single-instance lock, follows the data folder.
  const profile = join(dataFolder(), 'desktop');
  mkdirSync(profile, { recursive: true });
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock({ files: startFiles })) return app.quit();

  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  protocol.registerSchemesAsPrivileged([
    {
      scheme: SCHEME,
      privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true },
    },
  ]);
  app.on('second-instance', (_event, _argv, _folder, handover) =>
    openFiles(handoverSchema.parse(handover).files),
  );
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openFiles([path]);
  });
  app.on('window-all-closed', () => app.quit());

  await app.whenReady();
  await openEditor();
}

// No top-level await: Electron waits for this module to finish before it becomes ready.
start().catch((error: unknown) => {
  dialog.showErrorBox('Segue could not start', messageOf(error));
  app.exit(1);
});
