import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { addGltfAnimations } from '../../formats/gltf/add-animations.ts';
import { asOneGlb, extensionsOf } from '../../formats/gltf/one-file.ts';
import { writeModelAsGlb } from '../../formats/gltf/write-model.ts';
import { modelKindOf } from '../../formats/identify/kind.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Track } from '../../runtime/clips/model.ts';
import type { ExportFile, ExportSource, Exported, MakeExport } from '../exporter.ts';
import { controllerErrors } from '../source.ts';
import { creatureFileOf } from './creature-file.ts';

/** What a game can load with no decoder. */
const COMPRESSION = /KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression/;

/** What every engine's export starts from. `stem` names its files. */
interface ShippedCreature extends Awaited<ReturnType<typeof creatureFiles>> {
  stem: string;
  document: ControllerDocument;
  set: ClipSet;
}

/** Makes an engine's exporter from the function that adds that engine's files. */
export function engineExport(
  filesFor: (
    creature: ShippedCreature,
    source: ExportSource,
  ) => Promise<Omit<Exported, 'errors'>> | Omit<Exported, 'errors'>,
): MakeExport {
  return async (given, options) => {
    const errors =
      effectiveController(given.document).actions.length > 0
        ? controllerErrors(given, null, []).map(({ message }) => message)
        : ['It has no controller. Build one first.'];
    if (errors.length > 0) return { files: [], notes: [], errors };
    const { source, set, notes } = given.clips
      ? { source: given, set: given.clips, notes: [] }
      : await (await import('./petz/as-model.ts')).petzAsModel(given, options);
    const shipped = await creatureFiles(source, set);
    const stem = stemOf(shipped.model.name);
    const own = await filesFor({ ...shipped, stem, document: source.document, set }, source);
    return { files: own.files, notes: [...notes, ...shipped.notes, ...own.notes], errors };
  };
}

/** `NAME.glb`, with every clip as it plays in the editor, and `NAME.creature.json`. */
export async function creatureFiles(
  source: ExportSource,
  set: ClipSet,
): Promise<{ model: SourceFile; creature: ExportFile; notes: string[] }> {
  const [own, stem] = [await source.modelFile(), stemOf(baseName(source.subjectPath))];
  const isBlockbench = modelKindOf(own) === 'bbmodel';
  const isRebuilt = isBlockbench || extensionsOf(own).some((name) => COMPRESSION.test(name));
  // A clip with no keys cannot be written, and one that is only a pause needs none.
  const pause: Track = {
    node: 0,
    path: 'scale',
    interpolation: 'STEP',
    times: Float32Array.of(0),
    values: Float32Array.from(set.skeleton.nodes[0]?.scale ?? [1, 1, 1]),
  };
  const added = set.clips.filter(
    ({ animation }) => isRebuilt || (animation.isMade ?? animation.isClosed),
  );
  const kept = isRebuilt ? 0 : set.clips.filter(({ animation }) => !animation.isMade).length;
  const animations = added.map(({ key, animation }) => ({
    ...animation,
    name: animation.isClosed && !animation.isMade && !isRebuilt ? `${key}_closed` : key,
    tracks: animation.tracks.length > 0 ? animation.tracks : [pause],
  }));
  const bare = isRebuilt
    ? await writeModelAsGlb(set.skeleton, await source.surface())
    : asOneGlb(own, await source.modelResources());
  const name = `${stem}.glb`;
  const creature = creatureFileOf(source.document, set, source.rule, name, (clip) =>
    added.includes(clip) ? kept + added.indexOf(clip) : clip.index,
  );
  return {
    model: { name, bytes: addGltfAnimations({ name, bytes: bare }, animations) },
    creature: { name: `${stem}.creature.json`, text: `${JSON.stringify(creature)}\n` },
    notes:
      isRebuilt && !isBlockbench
        ? [
            'The model is written without its compression, so that it needs no decoder. Of its textures, only the colour is kept.',
          ]
        : [],
  };
}
