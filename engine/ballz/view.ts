import { clamp, memoize, numbersBetween } from '../../runtime/common/collections.ts';
import { FRAMES_PER_SECOND, ticksIn } from '../../runtime/controller/player.ts';
import { bodyPlanOf } from './body-plan.ts';
import type { FrameSet } from './frames.ts';
import { bearingAt, worldPoseAt, type Performance } from './glue.ts';
import type { Bearing } from './look/figure.ts';
import { poseOf, type Pose, type Vector } from './pose.ts';
import { postureOf } from './posture.ts';

export interface View extends Bearing {
  /** The point that the camera follows. */
  focus: Vector;
  /** The second pet of a dialog. */
  other?: View | null;
}

/** The camera follows the body's mean position over this many ticks either way, so that sway shows. */
const CAMERA_SLACK = 6;

/** How far the standing creature reaches from its centre. A frame's stored box is no guide to that. */
export const reachOf = memoize((frames: FrameSet): number => {
  const pose = poseOf(frames, frames.standingFrame) ?? [];
  const centre = pose[bodyPlanOf(frames).glueBall] ?? { x: 0, z: 0 };
  const reaches = pose
    .filter((ball) => ball.size > 0)
    .map(({ x, y, z, size }) => Math.hypot(x - centre.x, y, z - centre.z) + size / 2);
  return Math.max(60, ...reaches);
});

function focusOn(frames: FrameSet, poses: readonly Pose[]): Vector {
  const bodies = poses.flatMap((pose) => pose[bodyPlanOf(frames).glueBall] ?? []);
  const mean = (axis: keyof Vector): number =>
    bodies.reduce((sum, body) => sum + body[axis], 0) / bodies.length;
  const tops = poses.map((pose) =>
    Math.min(0, ...pose.map((ball) => (ball.size > 0 ? ball.y - ball.size / 2 : 0))),
  );
  const top = tops.reduce((sum, y) => sum + y, 0) / tops.length;
  // Midway between the floor and the top, until the creature is too high for both to be seen.
  const y = Math.min(top / 2, top + 0.8 * reachOf(frames), -0.35 * reachOf(frames));
  return { x: mean('x'), y, z: mean('z') };
}

/** Null where the frame is missing. */
export function viewOfPerformance(
  performance: Performance,
  frames: FrameSet,
  tick: number,
): View | null {
  const lastTick = ticksIn(performance.timeline.seconds) - 1;
  const timeOf = (at: number): number => clamp(at, 0, lastTick) / FRAMES_PER_SECOND;
  const bearing = bearingAt(performance, frames, timeOf(tick));
  if (!bearing) return null;
  const poses = numbersBetween(tick - CAMERA_SLACK, tick + CAMERA_SLACK)
    .map((at) => worldPoseAt(performance, frames, timeOf(at)))
    .filter((pose) => pose !== null);
  const { dialog } = performance;
  return {
    ...bearing,
    focus: focusOn(frames, poses),
    ...(dialog && { other: viewOfPerformance(dialog.other, frames, tick) }),
  };
}

export function viewOfFrame(frames: FrameSet, number: number): View | null {
  const [frame, pose] = [frames.frame(number), poseOf(frames, number)];
  return frame && pose && { posture: postureOf(frame), focus: focusOn(frames, [pose]) };
}
