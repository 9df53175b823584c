import { clipsOfActions } from '../../engine/controller/action-clips.ts';
import { actionsArgument } from '../../engine/controller/arguments.ts';
import { effectiveController } from '../../engine/controller/document.ts';
import { SIDECAR_SUFFIX, baseName, stemOf } from '../../formats/file-names.ts';
import { EMPTY_SIDECAR, exportSidecar, writeSidecar } from '../../formats/sidecar/write.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { actionsById } from '../../runtime/controller/model.ts';
import { assemble } from '../baked/assemble.ts';
import {
  textOption,
  type ExportFile,
  type ExportSource,
  type Exported,
  type MakeExport,
  type OptionValues,
} from '../exporter.ts';
import { modelCopy } from '../model-copy.ts';
import { controllerErrors, stemFor } from '../source.ts';
import { controllerModule } from './controller-module.ts';

/** Clip JSON with the timing of an SCP's actions, for a model that is animated to match. */
async function exportActions(source: ExportSource, options: OptionValues): Promise<Exported> {
  const { document, rule } = source;
  const chosen = textOption(options, 'actions');
  const actions =
    chosen === undefined
      ? [...actionsById(effectiveController(document)).values()]
      : actionsArgument(source, '--actions', chosen);
  const [rig, soundNames] = [await source.rig(), await source.soundNames()];
  const { entries, notes } = clipsOfActions({ document, actions, rule, rig, soundNames });
  const name = stemFor(source.subjectPath, options) + SIDECAR_SUFFIX;
  return {
    files: [{ name, text: writeSidecar(EMPTY_SIDECAR, entries), merges: 'sidecar' }],
    notes,
    part: chosen && actions.map(({ id }) => id).join(),
    errors: controllerErrors(source).map(({ message }) => message),
  };
}

function notesOnModel({ hasProposedLoops, findings }: ExportSource, set: ClipSet): string[] {
  const proposed =
    'The model has no sidecar, so the loop flags are proposed from its clips’ names and poses.';
  return [
    ...(hasProposedLoops ? [proposed] : []),
    // These are mended in the program that made the model, and leave the exported files right.
    ...findings.filter(({ severity }) => severity === 'error').map(({ message }) => message),
    ...set.clips
      .filter((clip) => !clip.isAddressable)
      .map(
        ({ index, key }) =>
          `Clip ${index} has no name of its own. It is listed as ${key}, which the runtime may not know.`,
      ),
  ];
}

/** A model's sidecar as plain JSON, and its creature as a Lua module. Clips that the model lacks need a new model too. */
async function exportModel(source: ExportSource, set: ClipSet): Promise<Exported> {
  const { document, rule, subjectPath } = source;
  const own = baseName(subjectPath);
  const module =
    document.controller.actions.length > 0 ? controllerModule(own, document, set, rule) : null;
  const { added, whole } = module ?? assemble(set, []);
  const name = added.length > 0 ? `${stemOf(own)}_assembled${own.slice(stemOf(own).length)}` : own;
  const sidecarOf = (model: string, clips: ClipSet): ExportFile => ({
    name: stemOf(model) + SIDECAR_SUFFIX,
    text: exportSidecar(document.sidecar ?? source.sidecar ?? EMPTY_SIDECAR, clips),
    merges: 'sidecar',
  });
  const assembled = `The model’s own file lacks ${listOf(added.map((clip) => `"${clip.name}"`))}, so use ${name}, which has every clip.`;
  return {
    files: [
      sidecarOf(own, set),
      ...(module ? [{ name: `${stemOf(own)}_controller.lua`, text: module.text }] : []),
      ...(added.length > 0
        ? [sidecarOf(name, whole), ...(await modelCopy(source, set.skeleton, added, name))]
        : []),
    ],
    notes: [
      ...(added.length > 0 ? [assembled] : []),
      ...notesOnModel(source, set),
      ...(module?.notes ?? []),
    ],
    errors: controllerErrors(source).map(({ message }) => message),
  };
}

export const exportClips: MakeExport = (source, options) =>
  source.clips ? exportModel(source, source.clips) : exportActions(source, options);
