import { getOrCreate, memoize } from '../../runtime/common/collections.ts';
import type { JoinMeasure, Rig } from '../../runtime/controller/interpreter.ts';
import type { FrameSpan, Span } from '../../runtime/controller/player.ts';
import { bodyPlanOf } from './body-plan.ts';
import type { FrameSet } from './frames.ts';
import { ballzRig, matchPoses, poseOf, turned, type Pose, type Vector } from './pose.ts';

/** Frames are never blended, so each is a small jump. A join has to be a clearly larger one to show. */
export const UNSEEN = { mismatch: 0.15, timesStep: 2 };

/** The longest side of the box around the standing creature. */
const sizeOf = memoize((frames: FrameSet): number => {
  const balls = (poseOf(frames, frames.standingFrame) ?? []).filter(({ size }) => size > 0);
  const sides = (['x', 'y', 'z'] as const).map(
    (axis) =>
      Math.max(...balls.map((ball) => ball[axis] + ball.size / 2)) -
      Math.min(...balls.map((ball) => ball[axis] - ball.size / 2)),
  );
  return Math.max(...sides, ...frames.ballSizes, 1);
});

/** The farthest that a ball moves, once gluing has taken out the travel and the turn. */
function farthestMove(frames: FrameSet, shown: Pose, next: Pose): number {
  const { glueBall } = bodyPlanOf(frames);
  const { turn } = matchPoses(frames, shown, next);
  const glued = (pose: Pose, { x, y, z }: Vector): Vector => ({
    x: x - (pose[glueBall]?.x ?? 0),
    y,
    z: z - (pose[glueBall]?.z ?? 0),
  });
  return shown.reduce((farthest, ball, index) => {
    const moved = next[index];
    if (!moved || ball.size === 0 || moved.size === 0) return farthest;
    const [from, to] = [glued(shown, ball), turned(glued(next, moved), turn)];
    return Math.max(farthest, Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z));
  }, 0);
}

/** As a share of the creature's size. Null if either frame cannot be read. */
export function mismatchOfFrames(frames: FrameSet, one: number, other: number): number | null {
  const [shown, next] = [poseOf(frames, one), poseOf(frames, other)];
  return shown && next && farthestMove(frames, shown, next) / sizeOf(frames);
}

/** Remembers each pair of frames, as the same few come up again and again. */
function joinMeasurer(frames: FrameSet): (before: Span, after: Span) => JoinMeasure | null {
  const known = new Map<string, number | null>();
  const between = (one: number, other: number): number | null =>
    getOrCreate(known, `${one} ${other}`, () => mismatchOfFrames(frames, one, other));
  const direction = ({ first, last }: FrameSpan): number => Math.sign(last - first);

  return (before, after) => {
    if (before.kind !== 'frames' || after.kind !== 'frames' || !after.glue) return null;
    const mismatch = between(before.last, after.first);
    if (mismatch === null) return null;
    const step = Math.max(
      between(before.last - direction(before), before.last) ?? 0,
      between(after.first, after.first + direction(after)) ?? 0,
    );
    return { mismatch, fade: 0, unseen: Math.max(UNSEEN.mismatch, step * UNSEEN.timesStep) };
  };
}

/** A creature's rig, able to measure its joins too. */
export const measuringRig = memoize((frames: FrameSet): Rig => ({
  ...ballzRig(frames),
  measureJoin: joinMeasurer(frames),
}));
