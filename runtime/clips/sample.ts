import { quat } from 'gl-matrix';
import type { Track } from './model.ts';
import type { Pose } from './pose.ts';

const nextRotation = new Float64Array(4);
let lastKey = 0;

/** The last key at or before `time`, or the first key. */
function keyAt(times: Float32Array, time: number): number {
  // A clip's tracks mostly have the same key times, and time mostly moves on by less than a key.
  if (
    lastKey + 1 < times.length &&
    (times[lastKey] ?? 0) <= time &&
    time < (times[lastKey + 1] ?? 0)
  )
    return lastKey;
  let low = 0;
  let high = times.length;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if ((times[middle] ?? 0) <= time) low = middle;
    else high = middle;
  }
  if (times.length > 2) lastKey = low;
  return low;
}

function readKey(out: Float64Array, values: Float32Array, start: number): void {
  for (let index = 0; index < out.length; index++) out[index] = values[start + index] ?? 0;
}

function hermite(
  out: Float64Array,
  values: Float32Array,
  key: number,
  share: number,
  gap: number,
): void {
  const width = out.length;
  const [square, cube] = [share * share, share * share * share];
  for (let index = 0; index < width; index++) {
    const value = (3 * key + 1) * width + index;
    out[index] =
      (2 * cube - 3 * square + 1) * (values[value] ?? 0) +
      (cube - 2 * square + share) * gap * (values[value + width] ?? 0) +
      (cube - square) * gap * (values[value + 2 * width] ?? 0) +
      (3 * square - 2 * cube) * (values[value + 3 * width] ?? 0);
  }
}

/** Writes a track's value at a time. Before its first key and after its last, that key holds. */
export function sampleTrack(track: Track, time: number, out: Float64Array): void {
  const { times, values, interpolation } = track;
  const width = out.length;
  // Key times are 32-bit, so 0.1 has to count as having reached the key that was typed as 0.1.
  const key = keyAt(times, Math.fround(time));
  const start = times[key] ?? 0;
  const gap = key + 1 < times.length ? (times[key + 1] ?? 0) - start : 0;
  const share = gap > 0 && time > start && interpolation !== 'STEP' ? (time - start) / gap : 0;

  if (interpolation === 'CUBICSPLINE') {
    if (share > 0) hermite(out, values, key, share, gap);
    else readKey(out, values, (3 * key + 1) * width);
    if (track.path === 'rotation') quat.normalize(out, out);
    return;
  }
  readKey(out, values, key * width);
  if (share === 0) return;
  if (track.path === 'rotation') {
    readKey(nextRotation, values, (key + 1) * 4);
    quat.slerp(out, out, nextRotation, share);
    return;
  }
  for (let index = 0; index < width; index++) {
    const from = out[index] ?? 0;
    out[index] = from + ((values[(key + 1) * width + index] ?? 0) - from) * share;
  }
}

/** Sets the channels that the tracks key, and leaves the others as they are. */
export function sampleInto(pose: Pose, tracks: readonly Track[], time: number): Pose {
  for (const track of tracks) {
    const channel = pose.nodes[track.node]?.[track.path];
    if (channel) sampleTrack(track, time, channel);
  }
  return pose;
}
