import { join } from 'node:path';
import { Menu, app, dialog, type BrowserWindow } from 'electron';
import type { NativeHost } from '../api/host.ts';
import { menuTemplate } from './menu-template.ts';

export function nativeHost(
  currentWindow: () => BrowserWindow | null,
  runCommand: (id: string) => void,
): NativeHost {
  function runForEditor(id: string, isByKey: boolean): void {
    // On macOS the menu's keys work in every window, and ⌘Z in the manual must not undo an edit unseen.
    if (!isByKey || currentWindow()?.isFocused()) runCommand(id);
  }
  return {
    async pick({ mode, title, extensions, folder, suggestedName = '' }) {
      const window = currentWindow();
      if (!window) return null;
      const options = {
        title,
        defaultPath: join(folder ?? app.getPath('documents'), suggestedName),
        filters: [
          // A filter can only match the part after the last dot.
          {
            name: 'Segue files',
            extensions: extensions.map((extension) => extension.replace(/.*\./, '')),
          },
          { name: 'All files', extensions: ['*'] },
        ].filter((filter) => filter.extensions.length > 0),
      };
      if (mode === 'save') {
        const { canceled, filePath } = await dialog.showSaveDialog(window, {
          ...options,
          properties: ['createDirectory', 'showOverwriteConfirmation'],
        });
        return canceled ? null : filePath;
      }
      const { filePaths } = await dialog.showOpenDialog(
        window,
        mode === 'folder'
          ? { ...options, filters: [], properties: ['openDirectory', 'createDirectory'] }
          : { ...options, properties: ['openFile'] },
      );
      return filePaths[0] ?? null;
    },
    setMenus(menus) {
      Menu.setApplicationMenu(
        Menu.buildFromTemplate(menuTemplate(menus, process.platform, runForEditor)),
      );
    },
    addRecentFile: (path) => app.addRecentDocument(path),
  };
}
