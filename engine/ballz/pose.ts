import { getOrCreate } from '../../runtime/common/collections.ts';
import type { Rig } from '../../runtime/controller/interpreter.ts';
import { bodyPlanOf } from './body-plan.ts';
import { FRAME_FLAGS, animationAt, type Frame, type FrameSet } from './frames.ts';

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** A ball that is not to be drawn has size 0. */
export interface PosedBall extends Vector {
  size: number;
}

export type Pose = readonly PosedBall[];

export function poseOf(frames: FrameSet, number: number): Pose | null {
  const frame = frames.frame(number);
  return frame && poseOfFrame(frames, frame);
}

export function poseOfFrame(frames: FrameSet, frame: Frame): Pose {
  const { roles } = bodyPlanOf(frames);
  const sizes = [...frames.ballSizes];
  for (const { ball, change } of frame.sizeChanges) {
    if (ball in sizes) sizes[ball] = (sizes[ball] ?? 0) + change;
  }
  return frame.balls.map(({ x, y, z }, ball) => {
    const size = roles[ball] === 'hidden' ? 0 : Math.max(0, sizes[ball] ?? 0);
    return { x, y, z, size };
  });
}

/** Turns about the vertical axis, the way that a ball's own `turn` angle does. */
export function turned({ x, y, z }: Vector, radians: number): Vector {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return { x: sin * z + cos * x, y, z: cos * z - sin * x };
}

export interface PoseMatch {
  /** The turn, in radians, that best lays the second pose over the first. */
  turn: number;
  /** The mean distance left between matching balls, after that turn and a shift. */
  mismatch: number;
}

/**
 * A least-squares fit over the whole body. The direction from rump to chest would be simpler, but
 * says nothing about a creature that is sitting upright.
 */
export function matchPoses(frames: FrameSet, shown: Pose, next: Pose): PoseMatch {
  const { glueBall, roles } = bodyPlanOf(frames);
  const fromGlueBall = (pose: Pose): Vector[] => {
    const centre = pose[glueBall] ?? { x: 0, y: 0, z: 0 };
    return pose
      .filter((_, ball) => roles[ball] !== 'hidden')
      .map(({ x, y, z }) => ({ x: x - centre.x, y, z: z - centre.z }));
  };
  const targets = fromGlueBall(shown);
  const pairs = fromGlueBall(next).map((ball, index) => [targets[index] ?? ball, ball] as const);

  let [sin, cos] = [0, 0];
  for (const [target, ball] of pairs) {
    sin += target.x * ball.z - target.z * ball.x;
    cos += target.x * ball.x + target.z * ball.z;
  }
  const turn = Math.atan2(sin, cos);
  let distance = 0;
  for (const [target, ball] of pairs) {
    const { x, y, z } = turned(ball, turn);
    distance += Math.hypot(x - target.x, y - target.y, z - target.z);
  }
  return { turn, mismatch: distance / pairs.length };
}

/** Coordinates are whole numbers, so a pose that was moved and turned differs by its rounding. */
export const SAME_POSE = 1.5;

export function ballzRig(frames: FrameSet): Rig {
  // A creature makes the same few joins over and over.
  const repeats = new Map<string, boolean>();
  return {
    edgeFrom(frame, edge) {
      const animation = animationAt(frames, frame);
      if (!animation) return frame;
      const [direction, flag, bound] =
        edge === 'end'
          ? [1, FRAME_FLAGS.last, animation.last]
          : [-1, FRAME_FLAGS.first, animation.first];
      let number = frame;
      while (number !== bound && !((frames.frame(number)?.flags ?? 0) & flag)) number += direction;
      return number;
    },
    repeatsPose(shown, next) {
      if (shown === next) return true;
      return getOrCreate(repeats, `${shown} ${next}`, () => {
        const [one, other] = [poseOf(frames, shown), poseOf(frames, next)];
        return (
          one !== null && other !== null && matchPoses(frames, one, other).mismatch <= SAME_POSE
        );
      });
    },
  };
}
