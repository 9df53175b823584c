import { anglesOf } from '../../engine/clips/angles.ts';
import type { Animation, ModelNode, Skeleton, Track, Vec3 } from '../../runtime/clips/model.ts';
import type { SourceFile } from '../binary.ts';
import { OLD_SIGNS } from './animations.ts';
import type { Channel } from './bake.ts';
import { parseBbmodel, readBbmodelJson } from './document.ts';
import { readOutline } from './outline.ts';
import { Reading } from './reading.ts';
import { isBefore } from './schema.ts';
import { UNITS_PER_BLOCK, byAxis, toModelAngles } from './space.ts';

const CHANNELS = { translation: 'position', rotation: 'rotation', scale: 'scale' } as const;

/** A key as the file spells it. `change` is in Segue's space: degrees or blocks from the rest pose, or a scale. */
export function keyframeOf(
  channel: Channel,
  time: number,
  change: Readonly<Vec3>,
  isOld: boolean,
  interpolation = 'linear',
): object {
  // The half turn between the two spaces is its own inverse.
  const turned = channel === 'scale' ? change : toModelAngles(change);
  const [x, y, z] = turned.map((value, axis) => {
    const sign = isOld ? (OLD_SIGNS[channel][axis] ?? 1) : 1;
    return String(
      Number((value * sign * (channel === 'position' ? UNITS_PER_BLOCK : 1)).toFixed(5)),
    );
  });
  return { channel, time, interpolation, data_points: [{ x, y, z }] };
}

function keyframesOf(
  { path, interpolation, times, values, angles }: Track,
  rest: ModelNode,
  isOld: boolean,
): object[] {
  if (path === 'weights') return [];
  const base: Readonly<Vec3> =
    path === 'translation'
      ? rest.translation
      : path === 'rotation'
        ? (rest.angles ?? [0, 0, 0])
        : [0, 0, 0];
  let last = base;
  return [...times].map((time, key) => {
    const own = byAxis((axis) => (angles ?? values)[3 * key + axis] ?? 0);
    if (!angles)
      last = path === 'rotation' ? anglesOf(values.subarray(4 * key, 4 * key + 4), last) : own;
    const change = angles ? own : byAxis((axis) => last[axis] - base[axis]);
    return keyframeOf(
      CHANNELS[path],
      Number(time.toFixed(5)),
      change,
      isOld,
      interpolation === 'STEP' ? 'step' : 'linear',
    );
  });
}

/** The text of a Blockbench model with further animations. Blockbench gives each an id as it opens the file. */
export function addBbmodelAnimations(
  file: SourceFile,
  { nodes }: Skeleton,
  animations: readonly Animation[],
): string {
  const parsed = parseBbmodel(file);
  const { bones } = readOutline(parsed, new Reading(file.name));
  const added = animations.map(({ name, seconds, loop, tracks, blockbench }) => {
    const animators = bones.flatMap(({ node, uuid, name: bone }) => {
      const rest = nodes[node];
      const keyframes = tracks.flatMap((track) =>
        rest && track.node === node ? keyframesOf(track, rest, isBefore(parsed, 5)) : [],
      );
      return keyframes.length > 0
        ? [[uuid || bone, { name: bone, type: 'bone', keyframes }] as const]
        : [];
    });
    return {
      name,
      loop: loop ? 'loop' : 'once',
      override: blockbench?.overrides ?? true,
      length: seconds,
      animators: Object.fromEntries(animators),
    };
  });
  const model = readBbmodelJson(file) as { animations?: unknown[] };
  return `${JSON.stringify({ ...model, animations: [...(model.animations ?? []), ...added] })}\n`;
}
