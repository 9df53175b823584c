import { InputError } from '../../engine/errors.ts';
import { count } from '../../runtime/common/prose.ts';
import type { ScanProgress } from '../files/game/scan.ts';
import { dataFolder } from '../install.ts';
import { addGameFolder, canonicalFolder } from '../store/add-game-folder.ts';
import type { GameFolders } from '../store/game-folders.ts';
import { Store } from '../store/store.ts';
import type { Report } from './report.ts';

/** Only on a terminal, where the line can be written over. */
function showProgress(progress: ScanProgress | null): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  if (progress?.total)
    process.stderr.write(`Reading file ${progress.done + 1} of ${progress.total}`);
  else if (progress) process.stderr.write(`Found ${count(progress.done, 'file')}`);
  process.stderr.clearLine(1);
}

/** Makes a change, which returns what it skipped, and reports the folders as they then are. */
async function afterChange(change: (folders: GameFolders) => Promise<string[]>): Promise<Report> {
  const store = new Store(dataFolder());
  try {
    const skipped = await change(store.gameFolders);
    const folders = store.gameFolders.list();
    const lines = folders.map(
      ({ path, entries, files }) =>
        `${path}: ${count(entries, 'resource')} in ${count(files, 'file')}`,
    );
    return {
      json: { folders, skipped },
      lines: () => [
        ...skipped.map((message) => `Skipped ${message}`),
        ...(lines.length > 0 ? lines : ['No game folders. Add one with "segue games add DIR".']),
      ],
    };
  } finally {
    showProgress(null);
    store.close();
  }
}

export function listGames(): Promise<Report> {
  return afterChange(() => Promise.resolve([]));
}

export function addGame(path: string): Promise<Report> {
  return afterChange((folders) => addGameFolder(folders, path, { onProgress: showProgress }));
}

export function removeGame(path: string): Promise<Report> {
  return afterChange(async (folders) => {
    if (folders.remove(await canonicalFolder(path))) return [];
    throw new InputError(path, null, 'this is not one of the game folders');
  });
}
