import { WouldLose } from '../../../engine/errors.ts';
import { readSidecar } from '../../../formats/sidecar/read.ts';
import type { MergeKind } from '../../../targets/exporter.ts';
import { IMPORT_SETTINGS } from '../../../targets/godot/scenes.ts';
import { mergeExport } from '../../../targets/merges.ts';
import { mutateJson } from '../mutations/json.ts';
import { mutateText } from '../mutations/text.ts';
import { readBack, texts, type Mutation, type Target } from '../target.ts';
import { YAML_WORDS } from './pets.ts';

/** The case is the file on disk: `earlier` as its user has edited it since it was exported. */
function merging(
  merges: MergeKind,
  [earlier, text]: string[],
  mutate: Mutation,
  read?: (file) => unknown,
): Target {
  return {
    seeds: texts(earlier),
    mutate,
    run(file) {
      try {
        const merged = mergeExport({ name: file.name, merges, text }, file, earlier);
        readBack(() => read?.({ name: 'merged', bytes: Buffer.from(merged) }));
      } catch (error) {
        if (error instanceof WouldLose) return false;
        throw error;
      }
    },
  };
}

const sidecar = (time) =>
  `{"clips": {"walk": {"loop": true, "events": {"left": ${time}, "right": 0.7}}, "sit": {"loop": false}}}`;
const species = (locomotion, module) =>
  `model: fox # Ours\nscale: 2\nlocomotion: ${locomotion}\nbehaviors:\n  - stay\n  - ${module}\n`;
const SPECIES = [species('GROUNDED', 'fox: {speed: 2}'), species('FLYING', 'vixen')];
const GODOT_WORDS = [
  '[params]',
  '[node name="A"]',
  '_subresources={',
  '}',
  '=',
  'animation/fps=30',
];

export const MERGE_TARGETS: Record<string, Target> = {
  'merge-sidecar': merging(
    'sidecar',
    [sidecar(0.2), sidecar(0.3)],
    mutateJson(['walk', 'seconds', 'loop', 'events', 'clips', '/* */', '//']),
    readSidecar,
  ),
  'merge-species': merging('species', SPECIES, mutateText(YAML_WORDS)),
  'merge-graph-species': merging('graph species', SPECIES, mutateText(YAML_WORDS)),
  'merge-scene': merging(
    'scene',
    [1, 2].map((speed) => `[gd_scene format=3]\n\n[node name="A"]\nspeed = ${speed}\n`),
    mutateText(GODOT_WORDS),
  ),
  'merge-import': merging(
    'import settings',
    [IMPORT_SETTINGS, IMPORT_SETTINGS],
    mutateText(GODOT_WORDS),
  ),
};
