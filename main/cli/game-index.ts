import type { GameIndex } from '../files/game/finder.ts';
import { dataFolder } from '../install.ts';
import { peekAtDatabase } from '../store/database.ts';
import { GameFolders } from '../store/game-folders.ts';
import { storedIndex } from '../store/game-index.ts';

/** The game folders of the user's store, which is open only while something is looked up. */
export const gameIndex: GameIndex = storedIndex(() => {
  const database = peekAtDatabase(dataFolder());
  queueMicrotask(() => database?.close());
  return database && new GameFolders(database);
});
