import { clipsOfActions, type ActionClipSource } from '../../engine/controller/action-clips.ts';
import { baseName, sidecarNameOf } from '../project/file-names.ts';
import type { TextFile } from '../text.ts';
import { EMPTY_SIDECAR, writeSidecar } from './write.ts';

/** Clip JSON with the timing of an SCP's actions, for a model that is animated to match. */
export function actionExport(
  scpPath: string,
  source: ActionClipSource,
): { files: TextFile[]; notes: string[] } {
  const { entries, notes } = clipsOfActions(source);
  const text = writeSidecar(EMPTY_SIDECAR, entries);
  return { files: [{ name: sidecarNameOf(baseName(scpPath)), text }], notes };
}
