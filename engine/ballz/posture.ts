import type { Frame } from './frames.ts';
import type { Vector } from './pose.ts';
import { rotationOf, type Rotation } from './rotation.ts';

/** One of a frame's balls, with all that an LNZ needs in order to build on it. */
export interface Joint {
  centre: Vector;
  axes: Rotation;
  /** This frame's change to the diameter. */
  swell: number;
}

export type Posture = readonly Joint[];

export function postureOf({ balls, sizeChanges }: Frame): Posture {
  const joints = balls.map((ball) => ({
    centre: { x: ball.x, y: ball.y, z: ball.z },
    axes: rotationOf(ball),
    swell: 0,
  }));
  for (const { ball, change } of sizeChanges) {
    const joint = joints[ball];
    if (joint) joint.swell += change;
  }
  return joints;
}

/** Adds to a frame how far a layer has come from its first frame. */
export function withLayer(frame: Frame, opening: Frame, layered: Frame): Frame {
  const balls = frame.balls.map((ball, index) => {
    const moved = (key: keyof typeof ball): number =>
      ball[key] + (layered.balls[index]?.[key] ?? 0) - (opening.balls[index]?.[key] ?? 0);
    const angles = { tilt: moved('tilt'), turn: moved('turn'), roll: moved('roll') };
    return { x: moved('x'), y: moved('y'), z: moved('z'), ...angles };
  });
  const undone = opening.sizeChanges.map(({ ball, change }) => ({ ball, change: -change }));
  return {
    ...frame,
    balls,
    sizeChanges: [...frame.sizeChanges, ...layered.sizeChanges, ...undone],
  };
}
