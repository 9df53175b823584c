import { stancesOf } from '../../engine/clips/placing.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import { recordTake, type PlacedRun } from '../../engine/clips/take.ts';
import { MARGIN_SECONDS } from '../../engine/controller/scene.ts';
import { playThrough } from '../../engine/controller/timeline.ts';
import { InputError } from '../../engine/errors.ts';
import { placedRun } from '../../engine/sandbox/placed-run.ts';
import { graphRun } from '../../engine/sandbox/simulation.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { writeModelAsGlb } from '../../formats/gltf/write-model.ts';
import { writeTake } from '../../formats/gltf/write-take.ts';
import { modelKindOf } from '../../formats/identify/kind.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { FRAMES_PER_SECOND } from '../../runtime/controller/player.ts';
import type { ExportSource, MakeExport, TakeSubject } from '../exporter.ts';
import { binaryFile } from '../model-copy.ts';
import { controllerErrors } from '../source.ts';

/** Five minutes. Every bone has 60 keys a second, so a longer take runs to hundreds of megabytes. */
const MOST_TICKS = 6000;

function placed(
  { path, document, rule }: ExportSource,
  set: ClipSet,
  subject: TakeSubject,
): PlacedRun & { faults?: string[] } {
  const rig = clipRig(set);
  if ('pushes' in subject) {
    const timeline = playThrough(
      document.controller,
      { ...subject, rule, mostSeconds: MOST_TICKS / FRAMES_PER_SECOND, margin: MARGIN_SECONDS },
      rig,
    );
    return { timeline, stances: stancesOf(timeline, set) };
  }
  const { scenario, guests, ticks } = subject;
  if (!document.behavior)
    throw new InputError(
      path,
      null,
      'it has no behavior to run; build one, or give a route with --from and --push',
    );
  if (!Number.isInteger(ticks) || ticks < 1 || ticks > MOST_TICKS)
    throw new InputError(
      path,
      '--ticks',
      `give the take’s length as a whole number from 1 to ${MOST_TICKS}, at 20 ticks to a second`,
    );
  return placedRun({ ...graphRun(document, rule, rig), scenario, guests }, ticks);
}

/** The model as one .glb, whose only clip is a whole run or route. */
export const exportTake: MakeExport = async (source, options) => {
  const { clips: set, subjectPath } = source;
  if (!set) throw new InputError(source.path, null, 'only a model has clips to bake');
  const errors = controllerErrors(source).map(({ message }) => message);
  if (errors.length > 0) return { files: [], notes: [], errors };
  const run = placed(source, set, await source.takeSubject(options));
  const own = await source.modelFile();
  const isGltf = modelKindOf(own) !== 'bbmodel';
  const file = isGltf
    ? own
    : { name: own.name, bytes: await writeModelAsGlb(set.skeleton, await source.surface()) };
  const bytes = writeTake(file, recordTake(set, run), isGltf ? await source.modelResources() : []);
  return {
    files: [binaryFile({ name: `${stemOf(baseName(subjectPath))}_take.glb`, bytes })],
    notes: run.faults ?? [],
    errors,
  };
};
