import { join } from 'node:path';
import { isInside } from '../files/disk.ts';
import type { GameIndex } from '../files/game/finder.ts';
import { storedIndex } from '../files/game/stored-index.ts';
import { SAMPLES_FOLDER } from '../install.ts';
import { Store } from '../store/store.ts';
import { EventHub } from './events.ts';
import type { NativeHost } from './host.ts';

export interface Services {
  store: Store;
  gameIndex: GameIndex;
  events: EventHub;
  native: NativeHost | null;
  dropFolder: string;
  /** Files named on the command line. */
  startFiles: string[];
  isBorrowed(path: string): boolean;
}

export function createServices(
  dataFolder: string,
  startFiles: string[],
  native: NativeHost | null,
): Services {
  const dropFolder = join(dataFolder, 'dropped');
  const store = new Store(dataFolder);
  return {
    store,
    gameIndex: storedIndex(() => store.gameFolders),
    events: new EventHub(),
    native,
    dropFolder,
    startFiles,
    isBorrowed: (path) => isInside(SAMPLES_FOLDER, path) || isInside(dropFolder, path),
  };
}
