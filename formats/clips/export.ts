import type { ClipSet } from '../../engine/clips/clip-set.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import type { Rule } from '../../engine/controller/routes.ts';
import { baseName, sidecarNameOf, stemOf } from '../project/file-names.ts';
import type { TextFile } from '../text.ts';
import { controllerModule } from './controller-module.ts';
import { EMPTY_SIDECAR, exportSidecar } from './write.ts';

export interface ClipSource {
  document: ControllerDocument;
  set: ClipSet;
  rule: Rule;
  /** The sidecar's text on disk, for its unknown keys and its layout. */
  sidecar?: string | undefined;
}

/** The files for a mod, and notes on whatever they cannot carry. */
export function clipExport(
  modelPath: string,
  { document, set, rule, sidecar = EMPTY_SIDECAR }: ClipSource,
): { files: TextFile[]; notes: string[] } {
  const name = baseName(modelPath);
  const files = [
    { name: sidecarNameOf(name), text: exportSidecar(document.sidecar ?? sidecar, set) },
  ];
  const notes = set.clips
    .filter((clip) => !clip.isAddressable)
    .map(
      ({ index, key }) =>
        `Clip ${index} has no name of its own. It is listed as ${key}, which the runtime may not know.`,
    );
  if (document.controller.actions.length === 0) return { files, notes };
  const module = controllerModule(name, document, set, rule);
  return {
    files: [...files, { name: `${stemOf(name)}_controller.lua`, text: module.text }],
    notes: [...notes, ...module.notes],
  };
}
