import type { GameIndex } from '../files/game/finder.ts';
import { storedIndex } from '../files/game/stored-index.ts';
import { dataFolder } from '../install.ts';
import { peekAtDatabase } from '../store/database.ts';
import { GameFolders } from '../store/game-folders.ts';

/** The game folders of the user's store, which is open only while something is looked up. */
export const gameIndex: GameIndex = storedIndex(() => {
  const database = peekAtDatabase(dataFolder());
  queueMicrotask(() => database?.close());
  return database && new GameFolders(database);
});
