import { Vector3 } from 'three';

export type Triple = readonly [number, number, number];

export const TURN = 2 * Math.PI;

export const vector = ([x, y, z]: Triple): Vector3 => new Vector3(x, y, z);

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export const clamp = (value: number, low = 0, high = 1): number =>
  Math.min(high, Math.max(low, value));

/** 0 at `from`, 1 at `to` and level at both. `to` may be the lower of the two. */
export function ease(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** Rises from 0 to 1 and falls back between `from` and `to`. */
export const pulse = (from: number, to: number, value: number): number =>
  Math.sin(Math.PI * clamp((value - from) / (to - from))) ** 2;

export const wave = (turns: number): number => Math.sin(TURN * turns);

export const range = (count: number): number[] => [...Array(count).keys()];

/** Drops the last bits of sin and pow, which differ between Node versions, and the sign of -0. */
export const round = (value: number): number => Math.round(value * 1e5 + 1e-4) / 1e5 + 0;

export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index}`);
  return item;
}
