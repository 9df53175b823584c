import { join } from 'node:path';
import { configFaults } from '../../engine/behavior/animal/settings.ts';
import { InputError } from '../../engine/errors.ts';
import { presetFileName, writePreset } from '../../formats/animal/presets.ts';
import { clipExport } from '../../formats/clips/export.ts';
import { makeFolder } from '../files/disk.ts';
import { clipsOf, load, type ControllerOptions } from './load.ts';
import { writeExport, writeOutput } from './output.ts';
import type { Report } from './report.ts';

export interface ExportOptions extends ControllerOptions {
  out: string;
}

export async function exportAnimal(path: string, options: ExportOptions): Promise<Report> {
  const brain = (await load(path, options)).document.behavior?.brain;
  if (brain?.kind !== 'needs')
    throw new InputError(path, null, 'its project has no animal needs to export');
  const [fault] = configFaults(brain.config);
  if (fault) throw new InputError(path, fault.key, fault.message);
  await makeFolder(options.out);
  return writeOutput(
    join(options.out, presetFileName(brain.preset)),
    writePreset({ id: brain.preset, config: brain.config }),
  );
}

async function exportClips(path: string, options: ExportOptions): Promise<Report> {
  const loaded = await load(path, options);
  const { document, encoding, located } = loaded;
  const source = { document, set: clipsOf(loaded), rule: options.rule, sidecar: encoding.sidecar };
  return writeExport(options.out, clipExport(located.modelPath ?? path, source));
}

export const EXPORTS = { animal: exportAnimal, clips: exportClips };
