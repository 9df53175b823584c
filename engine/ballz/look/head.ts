import { clamp } from '../../../runtime/common/collections.ts';
import type { Aim, Gaze } from '../gaze.ts';
import type { Vector } from '../pose.ts';
import {
  RADIANS_PER_STEP,
  along,
  compose,
  lengthOf,
  mapAxes,
  minus,
  plus,
  rotate,
  rotationOf,
  unrotate,
  type Angles,
  type Rotation,
} from '../rotation.ts';
import type { Look } from './look.ts';
import type { Part } from './part.ts';

/** Within this angle of straight behind, the look fades, or it would flip from shoulder to shoulder. */
const BLIND_SPOT = 32;

function anglesFor(aim: Aim, toViewer: Vector, limits: Look['headLimits']): Angles {
  const turn = Math.atan2(-toViewer.x, -toViewer.z) / RADIANS_PER_STEP;
  const tilt = Math.asin(clamp(-toViewer.y, -1, 1)) / RADIANS_PER_STEP;
  const share = aim.atViewer * Math.min(1, (128 - Math.abs(turn)) / BLIND_SPOT);
  return {
    turn: clamp(aim.turn + clamp(turn, ...limits.turn) * share, ...limits.turn),
    tilt: clamp(aim.tilt + clamp(tilt, ...limits.tilt) * share, ...limits.tilt),
    roll: aim.roll,
  };
}

/** Turns a vector in the world as a head with these axes turns: cocked, then nodding, then to the side. */
function turning(axes: Rotation, { tilt, turn, roll }: Angles): (vector: Vector) => Vector {
  const turned = compose(axes, compose(rotationOf({ turn }), rotationOf({ tilt, roll })));
  return (vector) => rotate(turned, unrotate(axes, vector));
}

/** Turns the head's balls about the first of them, and the irises in their eyes, in place. Lowers the lids. */
export function turnHead(
  parts: readonly Part[],
  headBalls: readonly number[],
  { eyes, headLimits }: Look,
  gaze: Gaze,
  toViewer: Vector,
): void {
  const head = parts[headBalls[0] ?? -1];
  if (!head) return;
  const pivot = head.centre;
  const turn = turning(head.axes, anglesFor(gaze.head, unrotate(head.axes, toViewer), headLimits));
  for (const part of headBalls.flatMap((ball) => parts[ball] ?? [])) {
    part.centre = plus(pivot, turn(minus(part.centre, pivot)));
    part.axes = mapAxes(part.axes, turn);
  }

  const glance = turning(head.axes, gaze.eyes);
  for (const [side, pair] of eyes.entries()) {
    const [eye, iris] = [parts[pair.eye], parts[pair.iris]];
    if (!eye || !iris) continue;
    const shut = gaze.lids[side] ?? 0;
    if (shut > 0) eye.lid = { shut, down: head.axes.y };
    const offset = glance(minus(iris.centre, eye.centre));
    const facing = plus(eye.centre, toViewer, lengthOf(offset));
    iris.centre = along(plus(eye.centre, offset), facing, gaze.eyes.atViewer);
  }
}
