import { join } from 'node:path';
import { BrowserWindow, dialog, screen } from 'electron';
import type { Services } from '../api/services.ts';
import { INSTALL_ROOT } from '../install.ts';
import type { Store } from '../store/store.ts';
import { EDITOR_URL } from './identity.ts';
import { allowManual } from './manual-window.ts';
import { SMALLEST, placementFrom, type Placement } from './placement.ts';

const PLACEMENT_SETTING = 'window';
const UNSAVED_BUTTONS = ['Save', 'Close Without Saving', 'Cancel'];
const CRASH_BUTTONS = ['Reload', 'Quit'];

/** A page that closes itself sends no `close` event, and by `closed` the window has no bounds. */
function rememberPlacement(window: BrowserWindow, store: Store, placement: Placement): void {
  const note = (): void => {
    if (window.isMinimized() || window.isFullScreen()) return;
    placement = { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() };
  };
  window.on('resize', note).on('move', note).on('maximize', note).on('unmaximize', note);
  window.on('closed', () => {
    try {
      store.setSetting(PLACEMENT_SETTING, JSON.stringify(placement));
    } catch (error) {
      // Electron would answer an uncaught error with a dialog, which a lost position is not worth.
      console.error(error);
    }
  });
}

function askBeforeClosing(window: BrowserWindow, saveAndQuit: () => void): void {
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'question',
      message: 'Save your changes before closing?',
      detail: 'Edits that you do not save are offered again the next time Segue starts.',
      buttons: UNSAVED_BUTTONS,
      defaultId: UNSAVED_BUTTONS.indexOf('Save'),
      cancelId: UNSAVED_BUTTONS.indexOf('Cancel'),
      noLink: true,
    });
    if (UNSAVED_BUTTONS[choice] === 'Save') saveAndQuit();
    // Preventing this event is what lets the window close.
    if (UNSAVED_BUTTONS[choice] === 'Close Without Saving') event.preventDefault();
  });
}

async function offerReload(window: BrowserWindow, reason: string): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: `The editor has stopped (${reason}).`,
    detail: 'Unsaved edits are offered again when it starts.',
    buttons: CRASH_BUTTONS,
    cancelId: CRASH_BUTTONS.indexOf('Quit'),
    noLink: true,
  });
  if (window.isDestroyed()) return;
  if (CRASH_BUTTONS[response] === 'Reload') window.reload();
  else window.destroy();
}

export function createWindow({ store, events }: Services): BrowserWindow {
  const placement = placementFrom(
    store.settings()[PLACEMENT_SETTING],
    screen.getPrimaryDisplay().workArea,
    screen.getAllDisplays().map(({ workArea }) => workArea),
  );
  const window = new BrowserWindow({
    ...placement.bounds,
    minWidth: SMALLEST.width,
    minHeight: SMALLEST.height,
    backgroundColor: '#15171c',
    webPreferences: {
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      preload: join(INSTALL_ROOT, 'dist', 'main', 'preload.cjs'),
    },
  });
  if (placement.isMaximized) window.maximize();
  rememberPlacement(window, store, placement);
  askBeforeClosing(window, () => events.send({ type: 'command', id: 'file.saveAndQuit' }));

  const { webContents } = window;
  allowManual(window);
  // A page that reloads itself navigates too.
  webContents.on('will-frame-navigate', (event) => {
    if (event.url !== EDITOR_URL) event.preventDefault();
  });
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') void offerReload(window, reason);
  });
  return window;
}
