import { quat } from 'gl-matrix';
import { distinctChannels } from '../../runtime/clips/channels.ts';
import type { Skeleton, Track, Vec3 } from '../../runtime/clips/model.ts';
import type { Pose } from '../../runtime/clips/pose.ts';
import { numbersBetween } from '../../runtime/common/collections.ts';
import { anglesOf } from './angles.ts';

/** Keys a second in a baked clip. */
export const BAKE_RATE = 60;

/** Blockbench keys a rotation as angles from the rest pose, which the pet plugin reads in place of the rotation. */
function anglesIn(values: Float32Array, rest: Readonly<Vec3>): Float32Array {
  const angles = new Float32Array((values.length / 4) * 3);
  for (let key = 0, last = rest; key < values.length / 4; key++) {
    last = anglesOf(values.subarray(4 * key, 4 * key + 4), last);
    angles.set(
      last.map((angle, axis) => angle - (rest[axis] ?? 0)),
      3 * key,
    );
  }
  return angles;
}

/** Ten minutes' worth, which is more than a take has. A file can give a clip any length, and a longer one gets its keys farther apart. */
const MOST_BAKED_KEYS = 600 * BAKE_RATE;

/** Times from 0 to the end, `BAKE_RATE` to a second. */
export function bakeTimes(seconds: number): number[] {
  const rate = Math.min(BAKE_RATE, MOST_BAKED_KEYS / seconds);
  return numbersBetween(0, Math.ceil(seconds * rate - 1e-3)).map((key) =>
    Math.min(key / rate, seconds),
  );
}

/**
 * Keys each channel of `like` with the pose at each time. A channel that never changes keeps one key,
 * so that it still overrides whatever played before.
 */
export function recordTracks(
  { nodes }: Skeleton,
  like: readonly Pick<Track, 'node' | 'path' | 'angles'>[],
  moments: readonly number[],
  poseAt: (time: number) => Pose,
): Track[] {
  const channels = distinctChannels(like);
  const times = Float32Array.from(moments);
  const recorded: Float32Array[] = [];
  moments.forEach((time, key) =>
    poseAt(time)
      .channelsOf(channels)
      .forEach((value, index) => {
        const { length } = value;
        const values = (recorded[index] ??= new Float32Array(length * times.length));
        // A rotation and its negative are the same, but some programs turn the long way between them.
        const flips =
          channels[index]?.path === 'rotation' &&
          key > 0 &&
          quat.dot(value, values.subarray(length * (key - 1))) < 0;
        values.set(flips ? value.map((part) => -part) : value, length * key);
      }),
  );
  const first = times.slice(0, 1);
  return channels.map(({ node, path, angles }, index) => {
    const all = recorded[index] ?? new Float32Array();
    const width = all.length / times.length;
    const isStill = all.every((value, at) => Math.abs(value - (all[at % width] ?? 0)) < 1e-6);
    const values = isStill ? all.slice(0, width) : all;
    return {
      node,
      path,
      interpolation: 'LINEAR',
      times: isStill ? first : times,
      values,
      ...(angles && { angles: anglesIn(values, nodes[node]?.angles ?? [0, 0, 0]) }),
    };
  });
}
