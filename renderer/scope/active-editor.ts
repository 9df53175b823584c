import { scopedStore } from './scope.ts';

/** Lets the frame browser write into whichever script is open. */
export const useActiveEditor = scopedStore<{ insertLine: ((text: string) => void) | null }>(() => ({
  insertLine: null,
}));
