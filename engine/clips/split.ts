import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { numbersBetween } from '../../runtime/common/collections.ts';
import { frameRateOf, roundedTime } from './frames.ts';
import { mismatchOf, shapeAt } from './mismatch.ts';

/** A stretch of a take, in seconds. */
export type Stretch = readonly [start: number, end: number];

const MOST_FRAMES = 6000;
const SHORTEST_SECONDS = 0.3;
/** A frame that moves this many times as far as those around it, and visibly, is the start of another clip. */
const JUMP = { times: 3, least: 0.01 };
/** By the mean distance of the surface, as shares of the model's size: in the opening pose, and well out of it. */
const HOME = 0.004;
const AWAY = 0.012;

/**
 * Where the clips of a long take seem to lie. One ends where the pose jumps, as it does between
 * clips that were laid end to end, or where the creature comes back to the pose that it started in.
 */
export function proposeCuts(set: ClipSet, { key, animation }: Clip): Stretch[] {
  const clip = set.find(key);
  const { seconds } = animation;
  if (!clip || seconds === 0) return [];
  const rate = Math.min(frameRateOf(set.skeleton), MOST_FRAMES / seconds);
  const timeOf = (frame: number): number => roundedTime(Math.min(frame / rate, seconds));
  const shapes = numbersBetween(0, Math.round(seconds * rate)).map((frame) =>
    shapeAt(set, clip, Math.min(frame / rate, seconds)),
  );
  const apart = (one: number, other: number): number => {
    const [first, second] = [shapes[one], shapes[other]];
    return first && second ? mismatchOf(set, first, second).mean : 0;
  };
  const moves = shapes.map((_, frame) => apart(frame, frame + 1));
  const stretches: Stretch[] = [];
  let [start, hasLeft] = [0, false];
  moves.forEach((move, frame) => {
    const jumps =
      move >
      Math.max(JUMP.least, JUMP.times * Math.max(moves[frame - 1] ?? 0, moves[frame + 1] ?? 0));
    const distance = apart(start, frame);
    hasLeft ||= distance > AWAY;
    const isHome = hasLeft && distance < HOME && distance <= apart(start, frame + 1);
    const isLong = frame - start >= SHORTEST_SECONDS * rate;
    if (!(jumps || (isHome && isLong) || frame === moves.length - 1)) return;
    if (isLong) stretches.push([timeOf(start), timeOf(frame)]);
    [start, hasLeft] = [jumps ? frame + 1 : frame, false];
  });
  return stretches;
}
