/** Draws a number from 0 up to, but not including, 1. */
export type Random = () => number;

export const DEFAULT_SEED = 1;

/** Mulberry32. Stored seeds depend on this exact sequence, so it must never change. */
export function seededRandom(seed: number): Random {
  const kept = Int32Array.of(seed);
  const random = (): number => {
    const state = (kept[0] = ((kept[0] ?? 0) + 0x6d2b79f5) | 0);
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  // In the open, so that the editor can wind a run back.
  return Object.assign(random, { kept });
}

/** A whole number between two bounds, both included, given in either order. */
export function drawBetween(random: Random, one: number, other: number): number {
  return Math.min(one, other) + Math.floor(random() * (Math.abs(other - one) + 1));
}
