import { join } from 'node:path';
import { isInside } from '../files/disk.ts';
import { isReallyInside } from '../files/folder-bounds.ts';
import type { GameIndex } from '../files/game/finder.ts';
import { storedIndex } from '../files/game/stored-index.ts';
import { SAMPLES_FOLDER } from '../install.ts';
import { Claims } from '../store/claims.ts';
import { Store } from '../store/store.ts';
import { EventHub } from './events.ts';
import type { NativeHost } from './host.ts';

export interface Services {
  store: Store;
  claims: Claims;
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
  const claims = new Claims(join(dataFolder, 'editing'));
  return {
    store,
    claims,
    gameIndex: storedIndex(() => store.gameFolders),
    events: new EventHub(claims),
    native,
    dropFolder,
    startFiles,
    isBorrowed: (path) => isReallyInside(SAMPLES_FOLDER, path) || isInside(dropFolder, path),
  };
}
