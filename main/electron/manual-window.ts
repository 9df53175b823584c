import { BrowserWindow } from 'electron';
import { MANUAL_URL } from './identity.ts';

function createManualWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1000,
    height: 700,
    autoHideMenuBar: true,
    webPreferences: { sandbox: true, contextIsolation: true, spellcheck: false },
  });
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-frame-navigate', (event) => {
    if (!event.url.startsWith(MANUAL_URL)) event.preventDefault();
  });
  webContents.on('before-input-event', (_event, { key, control, meta }) => {
    if (key === 'w' && (control || meta)) window.close();
  });
  return window;
}

/**
 * Lets the editor open the manual, in one window that closes with it, and nothing else. The shell
 * makes that window itself, since a page cannot bring another to the front.
 */
export function allowManual(editor: BrowserWindow): void {
  let manual: BrowserWindow | null = null;
  editor.webContents.setWindowOpenHandler(({ url }) => {
    if (url.startsWith(MANUAL_URL)) {
      manual ??= createManualWindow().on('closed', () => (manual = null));
      // It rejects when a later request takes its place.
      manual.loadURL(url).catch(() => null);
      if (manual.isMinimized()) manual.restore();
      manual.focus();
    }
    return { action: 'deny' };
  });
  editor.on('closed', () => manual?.close());
}
