import { create } from 'zustand';
import { messageOf } from '../../engine/errors.ts';
import type { IndexingEvent } from '../../main/api/game-routes.ts';
import type { ScanProgress } from '../../main/files/game/scan.ts';
import type { GameFolder } from '../../main/store/game-folders.ts';
import { answerForWindow, api } from './api.ts';
import { jsonLines } from './json-lines.ts';

interface FoldersState {
  folders: GameFolder[];
  /** Null unless a folder is being indexed. */
  progress: ScanProgress | null;
  skipped: string[];
  fault: string | null;
}

export const useGameFolders = create<FoldersState>(() => ({
  folders: [],
  progress: null,
  skipped: [],
  fault: null,
}));

let indexing: AbortController | null = null;

export async function loadGameFolders(): Promise<void> {
  useGameFolders.setState({ folders: await answerForWindow(api.game.folders.$post()) });
}

export function forgetOutcome(): void {
  useGameFolders.setState({ skipped: [], fault: null });
}

export async function removeGameFolder(path: string): Promise<void> {
  forgetOutcome();
  useGameFolders.setState({
    folders: await answerForWindow(api.game.remove.$post({ json: { path } })),
  });
}

export function cancelIndexing(): void {
  indexing?.abort();
  useGameFolders.setState({ progress: null });
}

/** False if it failed or was cancelled, which leaves the index as it was. */
export async function indexGameFolder(path: string): Promise<boolean> {
  cancelIndexing();
  forgetOutcome();
  const { signal } = (indexing = new AbortController());
  useGameFolders.setState({ progress: { done: 0, total: null, path } });
  try {
    const response = await api.game.add.$post({ json: { path } }, { init: { signal } });
    for await (const event of jsonLines<IndexingEvent>(response)) {
      signal.throwIfAborted();
      if (event.type === 'failed') throw new Error(event.message);
      if (event.type === 'progress') useGameFolders.setState({ progress: event });
      if (event.type !== 'done') continue;
      await loadGameFolders();
      useGameFolders.setState({ progress: null, skipped: event.skipped });
      return true;
    }
    throw new Error(`${path}: the indexing was cut short`);
  } catch (error) {
    if (!signal.aborted) useGameFolders.setState({ progress: null, fault: messageOf(error) });
    return false;
  }
}
