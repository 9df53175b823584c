import { blendsOf } from '../../engine/clips/blend-edits.ts';
import { shortName } from '../../engine/controller/names.ts';
import { baseName } from '../../formats/file-names.ts';
import { withAnimationNames } from '../../formats/gltf/one-file.ts';
import { ascending } from '../../runtime/common/collections.ts';
import { blendOf } from '../../runtime/controller/playable.ts';
import { engineExport } from '../creature/files.ts';
import { binaryFile } from '../model-copy.ts';
import { IMPORT_SETTINGS, creatureScene, demoScene, projectSettings } from './scenes.ts';

const ADDON = import.meta.glob<string>('./addon/*.gd', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const PROJECT = 'project.godot';

/** The addon finds a clip by the number in front. The word behind keeps the importer from reading "loop" as a hint. */
function importedName(index: number, name: string): string {
  return `${index}_${shortName({ key: name }).replace(/\W+/g, '_')}_clip`;
}

/** A Godot 4 project that plays the creature, or the files that add it to one. */
export const exportGodot = engineExport(({ stem, document, set, model, creature }) => {
  const speeds = blendsOf(document.controller)
    .flatMap(({ step }) => blendOf(step).points.map(({ at }) => at.at(-1) ?? 0))
    .filter((speed) => speed > 0)
    .sort(ascending);
  const lacksBrain = document.behavior?.brain.kind === 'needs';
  return {
    files: [
      { name: `${stem}.tscn`, text: creatureScene(stem, set), merges: 'scene' },
      {
        name: `${stem}_demo.tscn`,
        text: demoScene(stem, set, [speeds[0] ?? 1, speeds.at(-1) ?? 1]),
        merges: 'scene',
      },
      binaryFile({ name: model.name, bytes: withAnimationNames(model, importedName) }),
      { name: `${model.name}.import`, text: IMPORT_SETTINGS, merges: 'import settings' },
      creature,
      { name: PROJECT, text: projectSettings(stem), merges: 'theirs', goesBeside: PROJECT },
      ...Object.entries(ADDON).map(([path, text]) => ({
        name: `addons/segue/${baseName(path)}`,
        text,
        goesBeside: PROJECT,
      })),
    ],
    notes: lacksBrain
      ? [
          'Godot’s addon has no animal needs, so this creature has no behavior there. Push its actions from your own script.',
        ]
      : [],
  };
});
