import type { Track } from './model.ts';

/** Places in a list of numbers. The first `turns` of them hold rotations, four to each. */
export interface Channels {
  slots: Int32Array;
  turns: number;
}

/** A track for each channel that any of these keys, with the rotations first. Of two for one channel, the later counts. */
export function distinctChannels<Keyed extends Pick<Track, 'node' | 'path'>>(
  tracks: readonly Keyed[],
): Keyed[] {
  return [...new Map(tracks.map((track) => [`${track.node} ${track.path}`, track])).values()].sort(
    (one, other) => Number(other.path === 'rotation') - Number(one.path === 'rotation'),
  );
}

/** Rotations are near if one minus their dot product is under this, which is about 36° apart. */
const NEAR = 0.05;

/**
 * sin(share × angle) / (share × sin(angle)), from the square of the share and 1 - cos(angle). Between near
 * rotations, as most are, these terms give it to seven places with no trigonometry (Eberly, 2011).
 */
function sineSeries(squared: number, gap: number): number {
  const tail = 1 + (9 - squared) * (1 / 21) * gap * (1 + (16 - squared) * (1 / 36) * gap);
  return 1 + (1 - squared) * (1 / 3) * gap * (1 + (4 - squared) * (1 / 10) * gap * tail);
}

/**
 * Sets each channel to this share of the way between two values. A rotation turns the short way, at an even rate.
 *
 * The two lists are laid out as `out` is. With a `key`, they are both one list of keys instead, each of
 * which holds the channels side by side, and the way leads from that key to the next.
 */
export function blendChannels(
  out: Float64Array,
  { slots, turns }: Channels,
  values: Float64Array,
  targets: Float64Array,
  share: number,
  key = -1,
): void {
  const row = key * slots.length;
  const ahead = key < 0 ? 0 : slots.length;
  const rest = 1 - share;
  const restSquared = rest * rest;
  const shareSquared = share * share;
  for (let index = 0; index < turns; index += 4) {
    const slot = slots[index] ?? 0;
    const at = key < 0 ? slot : row + index;
    const x = values[at] ?? 0;
    const y = values[at + 1] ?? 0;
    const z = values[at + 2] ?? 0;
    const w = values[at + 3] ?? 0;
    const toX = targets[at + ahead] ?? 0;
    const toY = targets[at + ahead + 1] ?? 0;
    const toZ = targets[at + ahead + 2] ?? 0;
    const toW = targets[at + ahead + 3] ?? 0;
    const dot = x * toX + y * toY + z * toZ + w * toW;
    const gap = Math.max(0, 1 - Math.abs(dot));
    let kept = rest * sineSeries(restSquared, gap);
    let taken = share * sineSeries(shareSquared, gap);
    if (gap > NEAR) {
      const angle = Math.acos(1 - gap);
      const sine = Math.sqrt(gap * (2 - gap));
      kept = Math.sin(rest * angle) / sine;
      taken = Math.sin(share * angle) / sine;
    }
    if (dot < 0) taken = -taken;
    out[slot] = kept * x + taken * toX;
    out[slot + 1] = kept * y + taken * toY;
    out[slot + 2] = kept * z + taken * toZ;
    out[slot + 3] = kept * w + taken * toW;
  }
  for (let index = turns; index < slots.length; index++) {
    const slot = slots[index] ?? 0;
    const at = key < 0 ? slot : row + index;
    const from = values[at] ?? 0;
    out[slot] = from + ((targets[at + ahead] ?? 0) - from) * share;
  }
}
