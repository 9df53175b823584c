import { join } from 'node:path';
import { configFaults } from '../../engine/behavior/animal/settings.ts';
import { InputError } from '../../engine/errors.ts';
import { presetFileName, writePreset } from '../../formats/animal/presets.ts';
import { makeFolder } from '../files/disk.ts';
import { load, type ControllerOptions } from './load.ts';
import { writeOutput } from './output.ts';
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
