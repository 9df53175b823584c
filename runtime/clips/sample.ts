import { sameItems } from '../common/collections.ts';
import { blendChannels, distinctChannels, type Channels } from './channels.ts';
import type { Track } from './model.ts';
import type { Pose } from './pose.ts';

/** The keys of some channels that are keyed at the same times, so that one search serves them all. A key holds them side by side. */
export type Keys = Pick<Track, 'times' | 'interpolation'> & {
  values: Float64Array;
  channels: Channels;
};

/** The last key at or before `time`, or the first key. */
function keyAt(times: Float32Array, time: number): number {
  let low = 0;
  let high = times.length;
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    // Key times are 32-bit, so 0.1 has to count as having reached the key that was typed as 0.1.
    if ((times[middle] ?? 0) <= Math.fround(time)) low = middle;
    else high = middle;
  }
  return low;
}

function readKey(out: Float64Array, values: Float64Array, slots: Int32Array, key: number): void {
  const start = key * slots.length;
  for (let index = 0; index < slots.length; index++)
    out[slots[index] ?? 0] = values[start + index] ?? 0;
}

function hermite(
  out: Float64Array,
  values: Float64Array,
  { slots, turns }: Channels,
  key: number,
  share: number,
  gap: number,
): void {
  const width = slots.length;
  // The last key has none after it to read.
  if (share === 0) readKey(out, values, slots, 3 * key + 1);
  const [square, cube] = [share * share, share * share * share];
  for (let index = 0; share > 0 && index < width; index++) {
    const value = (3 * key + 1) * width + index;
    out[slots[index] ?? 0] =
      (2 * cube - 3 * square + 1) * (values[value] ?? 0) +
      (cube - 2 * square + share) * gap * (values[value + width] ?? 0) +
      (cube - square) * gap * (values[value + 2 * width] ?? 0) +
      (3 * square - 2 * cube) * (values[value + 3 * width] ?? 0);
  }
  for (let index = 0; index < turns; index += 4) {
    const at = slots[index] ?? 0;
    let squared = 0;
    for (let part = at; part < at + 4; part++) squared += (out[part] ?? 0) ** 2;
    for (let part = at; part < at + 4; part++)
      out[part] = (out[part] ?? 0) / Math.sqrt(squared || 1);
  }
}

/** Writes the channels' values at a time. Before the first key and after the last, that key holds. */
export function sampleKeys(
  { times, values, interpolation, channels }: Keys,
  time: number,
  out: Float64Array,
): void {
  const key = keyAt(times, time);
  const start = times[key] ?? 0;
  const gap = key + 1 < times.length ? (times[key + 1] ?? 0) - start : 0;
  const share = gap > 0 && time > start && interpolation !== 'STEP' ? (time - start) / gap : 0;
  if (interpolation === 'CUBICSPLINE') hermite(out, values, channels, key, share, gap);
  else if (share > 0) blendChannels(out, channels, values, values, share, key);
  else readKey(out, values, channels.slots, key);
}

/** Room for two keys of a track, by its width. A rotation's is at 0. */
const pairs: Keys[] = [];

function pairFor(width: number, turns: number): Keys {
  return {
    times: new Float32Array(2),
    interpolation: 'LINEAR',
    values: new Float64Array(6 * width),
    channels: { slots: Int32Array.from({ length: width }, (_, slot) => slot), turns },
  };
}

/** Writes one track's value at a time. Only the two keys around that time are packed. */
export function sampleTrack(
  { times, values, interpolation, path }: Track,
  time: number,
  out: Float64Array,
): void {
  if (out.length === 0) return;
  const turns = path === 'rotation' ? 4 : 0;
  const pair = (pairs[turns ? 0 : out.length] ??= pairFor(out.length, turns));
  const key = keyAt(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const size = out.length * (interpolation === 'CUBICSPLINE' ? 3 : 1);
  pair.interpolation = interpolation;
  pair.times[0] = times[key] ?? 0;
  pair.times[1] = times[next] ?? 0;
  for (let part = 0; part < size; part++) {
    pair.values[part] = values[key * size + part] ?? 0;
    pair.values[size + part] = values[next * size + part] ?? 0;
  }
  sampleKeys(pair, time, out);
}

/** Sets the channels that the tracks key, and leaves the others as they are. */
export function sampleInto(pose: Pose, tracks: readonly Track[], time: number): Pose {
  for (const track of tracks) {
    const channel = pose.nodes[track.node]?.[track.path];
    if (channel) sampleTrack(track, time, channel);
  }
  return pose;
}

/** Packs tracks for sampling into the values of any pose of this one's skeleton. */
export function packedKeys(pose: Pose, tracks: readonly Track[]): Keys[] {
  const groups: [Track, ...Track[]][] = [];
  for (const track of distinctChannels(tracks)) {
    const group = groups.find(
      ([{ times, interpolation }]) =>
        interpolation === track.interpolation && sameItems(times, track.times),
    );
    if (group) group.push(track);
    else groups.push([track]);
  }
  return groups.map((group) => {
    const [{ times, interpolation }] = group;
    const channels = pose.slotsOf(group);
    const rows = times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1);
    const values = new Float64Array(rows * channels.slots.length);
    const widths = pose.channelsOf(group).map((channel) => channel.length);
    for (let row = 0, at = 0; row < rows; row++)
      widths.forEach((width, index) => {
        for (let part = 0; part < width; part++)
          values[at++] = group[index]?.values[row * width + part] ?? 0;
      });
    return { times, values, interpolation, channels };
  });
}
