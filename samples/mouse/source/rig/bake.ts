import type { Ball, Frame } from '../../../../engine/ballz/frames.ts';
import { BALL_NAMES, BALL_SIZES, mapFigure } from './anatomy.ts';
import type { BallName, Figure, Sphere } from './anatomy.ts';
import type { Pose } from './controls.ts';
import { scatter } from './scatter.ts';
import { assemble, bodyOrientation, headOrientation } from './skeleton.ts';
import { add, leftUpAhead, scale, subtract, type Orientation } from './vector.ts';

const TAIL_GRIP = leftUpAhead(0, 204, -8);
/** The LNZ paints on these and hangs whiskers from them, so they have to turn with the head. */
const HEAD_BALLS: readonly BallName[] = [
  'head',
  'leftEar',
  'rightEar',
  'leftEye',
  'rightEye',
  'nose',
  'snout',
];
const UNTURNED: Orientation = { tilt: 0, turn: 0, roll: 0 };

/** With the tip pinned, any bend of the tail or body swings the whole mouse. */
function hangFromGrip(figure: Figure, pose: Pose): Figure {
  const pull = scale(subtract(TAIL_GRIP, figure.tailTip.centre), pose.heldByTail);
  return mapFigure(figure, ({ centre, size }) => ({ centre: add(centre, pull), size }));
}

/** Adding zero turns -0 into 0, which is what reading the frame back from a file gives. */
function toInteger(value: number): number {
  return Math.round(value) + 0;
}

function toAngleByte(degrees: number): number {
  return (Math.round((degrees * 256) / 360) << 24) >> 24;
}

function orientationOf(name: BallName, pose: Pose): Orientation {
  if (HEAD_BALLS.includes(name)) return headOrientation(pose);
  return name === 'body' ? bodyOrientation(pose) : UNTURNED;
}

function toBall({ centre, size }: Sphere, angles: Orientation, travel: number): Ball {
  const restingOnFloor = -Math.ceil(Math.round(size) / 2);
  return {
    x: toInteger(centre.x),
    y: toInteger(Math.min(centre.y, restingOnFloor)),
    z: toInteger(centre.z - travel),
    tilt: toAngleByte(angles.tilt),
    turn: toAngleByte(angles.turn),
    roll: toAngleByte(angles.roll),
  };
}

export function bake(pose: Pose): Omit<Frame, 'flags'> {
  const figure = scatter(hangFromGrip(assemble(pose), pose), pose);
  return {
    balls: BALL_NAMES.map((name) => toBall(figure[name], orientationOf(name, pose), pose.travel)),
    sizeChanges: BALL_NAMES.map((name, ball) => ({
      ball,
      change: Math.round(figure[name].size) - BALL_SIZES[name],
    })).filter(({ change }) => change !== 0),
  };
}
