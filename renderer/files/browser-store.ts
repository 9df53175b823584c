import { create } from 'zustand';
import { api } from '../scope/api.ts';

// While the store cannot be reached, snapshots wait in the browser's own storage.

export interface StoredSnapshot {
  id: string;
  path: string;
  snapshot: string;
}

const PREFIX = 'edits ';

/** The documents whose latest snapshot the browser has refused too, so that their edits are only in this window. */
export const useBrowserStore = create<{ refused: readonly string[] }>(() => ({ refused: [] }));

export function keepInBrowser(snapshot: StoredSnapshot): void {
  const others = useBrowserStore.getState().refused.filter((id) => id !== snapshot.id);
  try {
    localStorage.setItem(PREFIX + snapshot.id, JSON.stringify(snapshot));
    useBrowserStore.setState({ refused: others });
  } catch {
    useBrowserStore.setState({ refused: [...others, snapshot.id] });
  }
}

export function dropFromBrowser(id: string): void {
  localStorage.removeItem(PREFIX + id);
  useBrowserStore.setState(({ refused }) => ({ refused: refused.filter((other) => other !== id) }));
}

/** Moves the waiting snapshots into the store, which offers them like any others. */
export async function handOverSnapshots(): Promise<void> {
  for (const [key, text] of Object.entries<string>(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    await api.store.recovery.keep.$post({ json: JSON.parse(text) as StoredSnapshot });
    localStorage.removeItem(key);
  }
}
