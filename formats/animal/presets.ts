import { z } from 'zod';
import { DEFAULT_CONFIG, type AnimalConfig, type Preset } from '../../runtime/animal/config.ts';
import { completeConfig, configFaults } from '../../runtime/animal/settings.ts';
import { isRecord } from '../../runtime/common/collections.ts';
import type { SourceFile } from '../binary.ts';
import { printJson, readJson } from '../json.ts';
import { encodeText } from '../text.ts';

export type { Preset };

const COLLECTION = 'animal_behavior_presets';
const NEEDS_NAME = 'a preset needs a name, as text';

const settings = z
  .custom<Partial<AnimalConfig>>(isRecord, 'a preset needs an object of settings')
  .superRefine((config, context) => {
    for (const { key, message } of configFaults(config)) {
      context.addIssue({ code: 'custom', path: [key], message });
    }
  })
  .transform((config) => ({ ...config }));

const preset = z.object(
  { id: z.string(NEEDS_NAME).regex(/\S/, NEEDS_NAME), config: settings },
  'expected a preset: { "id": …, "config": { … } }',
);

const presetList = z.array(preset, 'expected a list of presets').superRefine((presets, context) => {
  const taken = new Set<string>();
  for (const [index, { id }] of presets.entries()) {
    if (taken.has(id)) {
      context.addIssue({ code: 'custom', path: [index, 'id'], message: `"${id}" is used twice` });
    }
    taken.add(id);
  }
});

const onePreset = preset.transform((only) => [only]);
const collection = z.object({ [COLLECTION]: presetList }).transform((data) => data[COLLECTION]);

function layoutOf(value: unknown): z.ZodType<Preset[]> {
  if (Array.isArray(value)) return presetList;
  return isRecord(value) && COLLECTION in value ? collection : onePreset;
}

// A union would only report that no layout fits, and lose the line of the real fault.
const presetFile = z.unknown().transform((value, context) => {
  const result = layoutOf(value).safeParse(value);
  if (result.success) return result.data;
  for (const { path, message } of result.error.issues) {
    context.addIssue({ code: 'custom', path, message });
  }
  return z.NEVER;
});

/** Reads one preset, a list of them, or project data that holds their collection. */
export function readPresets(file: SourceFile): Preset[] {
  return readJson(file, presetFile);
}

/** Writes only what differs from the defaults. Throws on settings that could not be read back. */
export function writePreset({ id, config }: Preset): Uint8Array {
  const changed = Object.entries(completeConfig(config)).filter(
    ([key, value]) => value !== DEFAULT_CONFIG[key as keyof AnimalConfig],
  );
  return encodeText(`${printJson({ id, config: Object.fromEntries(changed) }, 2)}\n`);
}

/** A preset's id is the user's text, and must not be able to name another folder. */
export function presetFileName(id: string): string {
  return `${id.replace(/[^\p{L}\p{N}_-]+/gu, '_').slice(0, 100)}.animal.json`;
}
