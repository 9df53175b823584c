import { create } from 'zustand';

/** Lets the frame browser write into whichever script is open. */
export const useActiveEditor = create<{ insertLine: ((text: string) => void) | null }>(() => ({
  insertLine: null,
}));
