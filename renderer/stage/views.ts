import { bodyPlanOf } from '../../engine/ballz/body-plan.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import { worldPoseAt, type Performance } from '../../engine/ballz/glue.ts';
import { poseOf, type Pose, type Vector } from '../../engine/ballz/pose.ts';
import { clamp, numbersBetween } from '../../engine/collections.ts';
import { lastTick, secondsAt } from '../state/playback.ts';
import { reachOf } from './draw.ts';

export interface View {
  pose: Pose;
  focus: Vector;
}

/** The camera follows the body's mean position over this many ticks either way, so that sway shows. */
const CAMERA_SLACK = 6;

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
  const poseAt = (at: number): Pose | null =>
    worldPoseAt(performance, frames, secondsAt(clamp(at, 0, lastTick(performance))));
  const pose = poseAt(tick);
  return (
    pose && {
      pose,
      focus: focusOn(
        frames,
        numbersBetween(tick - CAMERA_SLACK, tick + CAMERA_SLACK).flatMap((at) => [
          poseAt(at) ?? pose,
        ]),
      ),
    }
  );
}

export function viewOfFrame(frames: FrameSet, frame: number): View | null {
  const pose = poseOf(frames, frame);
  return pose && { pose, focus: focusOn(frames, [pose]) };
}
