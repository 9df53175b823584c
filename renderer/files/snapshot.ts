import type { LabelledController } from '../../engine/controller/document.ts';
import { toBase64 } from '../../formats/base64.ts';
import { encodeController, type Encoding } from '../../formats/project/codec.ts';
import type { OpenedFiles } from '../../main/api/file-routes.ts';
import { api } from '../api.ts';

/** What the store keeps of unsaved edits. Later versions of Segue have to go on reading this. */
export interface Snapshot extends Omit<OpenedFiles, 'parent' | 'warnings'> {
  version: 1;
  parentPath: string | null;
}

/** A snapshot but for the controller's own bytes, which are the slow part. */
export interface SnapshotPlan {
  id: string;
  path: string;
  encoding: Encoding;
  rest: Omit<Snapshot, 'base64'>;
}

export interface StoredSnapshot {
  id: string;
  path: string;
  snapshot: string;
}

export function encodeSnapshot(
  document: LabelledController,
  { id, path, encoding, rest }: SnapshotPlan,
): StoredSnapshot {
  const snapshot: Snapshot = { ...rest, base64: toBase64(encodeController(document, encoding)) };
  return { id, path, snapshot: JSON.stringify(snapshot) };
}

/** Runs in a worker too. */
export async function storeSnapshot(
  document: LabelledController,
  plan: SnapshotPlan,
): Promise<void> {
  await api.store.recovery.keep.$post({ json: encodeSnapshot(document, plan) });
}
