import type { Triple } from '../../pup/source/numbers.ts';
import { even, EYES_SHUT, STILL, type Channel, type Pose } from './poses.ts';

export type Interpolation = 'linear' | 'catmullrom' | 'bezier' | 'step';

/** Text is Molang. */
export type Point = readonly [number | string, number | string, number | string];

export interface Key {
  time: number;
  interpolation: Interpolation;
  /** A second is where the bone jumps to. */
  points: Point[];
}

export type Keys = Record<Channel, Key[]>;

export interface Clip {
  name: string;
  length: number;
  loop: 'loop' | 'once';
  overrides?: boolean;
  keys: Keys;
  sounds?: [time: number, effect: string][];
}

export function keys(
  interpolation: Interpolation,
  ...list: [time: number, ...points: Point[]][]
): Key[] {
  return list.map(([time, ...points]) => ({ time, interpolation, points }));
}

/** Keys every channel that any of the poses moves, but not in the middle of a stretch where it is still. */
export function through(
  interpolation: Interpolation,
  ...poses: [time: number, pose: Pose][]
): Keys {
  const channels = new Set(poses.flatMap(([, pose]) => Object.keys(pose) as Channel[]));
  return Object.fromEntries(
    [...channels].map((channel) => {
      const rest = even(channel.endsWith('.scale') ? 1 : 0);
      const all = poses.map(([time, pose]): [number, Triple] => [time, pose[channel] ?? rest]);
      const needed = all.filter(([, point], index) =>
        [all[index - 1], all[index + 1]].some((next) => next && String(next[1]) !== String(point)),
      );
      return [channel, keys(interpolation, ...(needed.length > 0 ? needed : all.slice(0, 1)))];
    }),
  );
}

export const holding = (pose: Pose): Keys => through('linear', [0, pose]);

/** The eyes start open or shut, and change at each of the times. */
export function eyes(start: 'open' | 'shut', ...times: number[]): Keys {
  const poses = [0, ...times].map((time, index): [number, Pose] => [
    time,
    (index % 2 === 0) === (start === 'shut') ? EYES_SHUT : {},
  ]);
  return through('step', ...poses);
}

/** From one point to another and back, `times` over, starting at `from` seconds. */
export function swing(rest: Point, far: Point, from: number, period: number, times = 1): Key[] {
  return Array.from({ length: 2 * times + 1 }, (_, index) => ({
    time: from + (index * period) / 2,
    interpolation: 'bezier',
    points: [index % 2 === 0 ? rest : far],
  }));
}

export const twitch = (from: number, times: number): Key[] =>
  swing(STILL, [14, 0, 0], from, 0.2, times);
