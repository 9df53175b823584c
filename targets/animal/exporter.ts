import { InputError } from '../../engine/errors.ts';
import { presetFileName, writePreset } from '../../formats/animal/presets.ts';
import { decodeText } from '../../formats/text.ts';
import { configFaults } from '../../runtime/animal/settings.ts';
import type { MakeExport } from '../exporter.ts';

export const exportAnimal: MakeExport = ({ path, document }) => {
  const brain = document.behavior?.brain;
  if (brain?.kind !== 'needs')
    throw new InputError(path, null, 'its project has no animal needs to export');
  const [fault] = configFaults(brain.config);
  if (fault) throw new InputError(path, fault.key, fault.message);
  const name = presetFileName(brain.preset);
  const text = decodeText({ name, bytes: writePreset({ id: brain.preset, config: brain.config }) });
  return { files: [{ name, text }], notes: [], errors: [] };
};
