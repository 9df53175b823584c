import { create } from 'zustand';
import { api } from '../scope/api.ts';

// While the store cannot be reached, snapshots wait in the browser's own storage.

export interface StoredSnapshot {
  id: string;
  path: string;
  snapshot: string;
}

const PREFIX = 'edits ';

/** The browser has refused the latest snapshot too, so the edits are only in this window. */
export const useBrowserStore = create<{ isFull: boolean }>(() => ({ isFull: false }));

export function keepInBrowser(snapshot: StoredSnapshot): void {
  try {
    localStorage.setItem(PREFIX + snapshot.id, JSON.stringify(snapshot));
    useBrowserStore.setState({ isFull: false });
  } catch {
    useBrowserStore.setState({ isFull: true });
  }
}

export function dropFromBrowser(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Moves the waiting snapshots into the store, which offers them like any others. */
export async function handOverSnapshots(): Promise<void> {
  for (const [key, text] of Object.entries<string>(localStorage)) {
    if (!key.startsWith(PREFIX)) continue;
    await api.store.recovery.keep.$post({ json: JSON.parse(text) as StoredSnapshot });
    localStorage.removeItem(key);
  }
}
