import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { configFaults } from '../../engine/behavior/animal/settings.ts';
import { InputError } from '../../engine/errors.ts';
import { presetFileName, writePreset } from '../../formats/animal/presets.ts';
import { clipExport } from '../../formats/clips/export.ts';
import { survivesExport } from '../../formats/clips/write.ts';
import { isBlockbenchName } from '../../formats/project/file-names.ts';
import { decodeText } from '../../formats/text.ts';
import { exportActions } from './export-actions.ts';
import { exportGraph } from './export-graph.ts';
import { asInEditor, clipsOf, load, type ControllerOptions } from './load.ts';
import { writeExport } from './output.ts';
import type { Report } from './report.ts';

export interface ExportOptions extends ControllerOptions {
  out: string;
  force?: boolean;
  actions?: string;
}

export async function exportAnimal(path: string, options: ExportOptions): Promise<Report> {
  const brain = (await load(path, options)).document.behavior?.brain;
  if (brain?.kind !== 'needs')
    throw new InputError(path, null, 'its project has no animal needs to export');
  const [fault] = configFaults(brain.config);
  if (fault) throw new InputError(path, fault.key, fault.message);
  const name = presetFileName(brain.preset);
  const text = decodeText({ name, bytes: writePreset({ id: brain.preset, config: brain.config }) });
  return writeExport(options.out, { files: [{ name, text }], notes: [] });
}

async function exportClips(path: string, options: ExportOptions): Promise<Report> {
  const loaded = asInEditor(await load(path, options));
  if (!loaded.model) return exportActions(loaded, options);
  if (options.actions !== undefined)
    throw new InputError(path, '--actions', 'this is for an SCP; a model’s clips are all exported');
  const { document, encoding, located } = loaded;
  const source = { document, set: clipsOf(loaded), rule: options.rule, sidecar: encoding.sidecar };
  const isOwnFolder =
    (await realpath(options.out).catch(() => null)) ===
    (await realpath(dirname(located.file.name)));
  if (isOwnFolder && !options.force && !survivesExport(encoding.sidecar ?? '', source.set)) {
    throw new InputError(
      located.file.name,
      null,
      'this is the model’s own sidecar, and the export would strip its comments or change its form. Choose another folder, or give --force',
    );
  }
  const { files, notes } = clipExport(located.modelPath ?? path, source);
  const proposed =
    located.isNew && !isBlockbenchName(located.modelPath ?? '')
      ? [
          'The model has no sidecar, so the loop flags are proposed from its clips’ names and poses.',
        ]
      : [];
  return writeExport(options.out, { files, notes: [...proposed, ...notes] });
}

async function exportPet(path: string, options: ExportOptions): Promise<Report> {
  return (await import('./pets.ts')).exportPetFiles(path, options);
}

export const EXPORTS = {
  animal: exportAnimal,
  clips: exportClips,
  graph: exportGraph,
  pet: exportPet,
};
