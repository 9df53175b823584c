import { join } from 'node:path';
import { isInside } from '../files/disk.ts';
import { isReallyInside } from '../files/folder-bounds.ts';
import type { GameIndex } from '../files/game/finder.ts';
import type { WritingServices } from '../files/saving/save.ts';
import { SAMPLES_FOLDER } from '../install.ts';
import { Claims } from '../store/claims.ts';
import { storedIndex } from '../store/game-index.ts';
import { Store } from '../store/store.ts';
import { EventHub } from './events.ts';
import type { NativeHost } from './host.ts';

export interface Services extends WritingServices {
  store: Store;
  claims: Claims;
  gameIndex: GameIndex;
  events: EventHub;
  native: NativeHost | null;
  dropFolder: string;
  /** Files named on the command line. */
  startFiles: string[];
}

export function createServices(
  dataFolder: string,
  startFiles: string[],
  native: NativeHost | null,
): Services {
  const dropFolder = join(dataFolder, 'dropped');
  const store = new Store(dataFolder, { checksWhole: true });
  const claims = new Claims(join(dataFolder, 'editing'));
  return {
    store,
    ledger: store.history,
    claims,
    gameIndex: storedIndex(() => store.gameFolders),
    events: new EventHub(claims),
    native,
    dropFolder,
    startFiles,
    isBorrowed: (path) => isReallyInside(SAMPLES_FOLDER, path) || isInside(dropFolder, path),
  };
}
