import type { GameIndex } from '../files/game/finder.ts';
import { storedIndex } from '../files/game/stored-index.ts';
import { dataFolder } from '../install.ts';
import { peekAtDatabase } from '../store/database.ts';
import { GameFolders } from '../store/game-folders.ts';

let opened: GameFolders | null | undefined;

/** The game folders of the user's store, which is opened only if something is looked up. */
export const gameIndex: GameIndex = storedIndex(() => {
  if (opened === undefined) {
    const database = peekAtDatabase(dataFolder());
    opened = database && new GameFolders(database);
  }
  return opened;
});
