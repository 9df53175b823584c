import { BALL_SIZES, type Figure, type Limb, type Sphere } from './anatomy.ts';
import { STAND, type Pose } from './controls.ts';
import { add, leftUpAhead, mix, rotate, scale, subtract } from './vector.ts';
import type { Orientation, Vector } from './vector.ts';

const LEFT = 1;
const RIGHT = -1;
const EAR_DISTANCE = 45;
const TAIL_SEGMENT = 21;

export function headOrientation(pose: Pose): Orientation {
  return { tilt: pose.headTilt, turn: pose.headTurn, roll: pose.headRoll };
}

export function bodyOrientation(pose: Pose): Orientation {
  return { tilt: pose.bodyTilt, turn: pose.bodyTurn, roll: pose.bodyRoll };
}

function placeBody(pose: Pose): Sphere {
  const size = (BALL_SIZES.body + pose.bodySwell) * pose.rearScale;
  return { centre: leftUpAhead(pose.bodyLeft, pose.bodyUp + size / 2, pose.bodyAhead), size };
}

export function placeHead(pose: Pose): Sphere {
  const neck = leftUpAhead(pose.headLeft, pose.headUp, pose.headAhead);
  return {
    centre: add(placeBody(pose).centre, rotate(neck, bodyOrientation(pose))),
    size: (BALL_SIZES.head + pose.headSwell) * pose.frontScale,
  };
}

function placeOnHead(pose: Pose, offset: Vector, size: number): Sphere {
  const head = placeHead(pose);
  const swollen = scale(offset, head.size / BALL_SIZES.head);
  return {
    centre: add(head.centre, rotate(swollen, headOrientation(pose))),
    size: size * pose.frontScale,
  };
}

function placeEar(pose: Pose, side: number, droop: number): Sphere {
  const upright = leftUpAhead(0, EAR_DISTANCE + pose.earSwell / 2, 0);
  const offset = rotate(upright, { tilt: 14 + pose.earsBack, turn: 0, roll: -side * (38 + droop) });
  return placeOnHead(pose, offset, BALL_SIZES.leftEar + pose.earSwell);
}

function placeEye(pose: Pose, side: number): Sphere {
  return placeOnHead(pose, leftUpAhead(side * 12, 9, 20), BALL_SIZES.leftEye + pose.eyeSwell);
}

function placeLimb(pose: Pose, name: Limb, side: number): Sphere {
  const size = BALL_SIZES[name];
  const up = pose[`${name}Up`] + size / 2;
  const overFloor = leftUpAhead(side * pose[`${name}Out`], up, pose[`${name}Ahead`]);
  const body = placeBody(pose).centre;
  const fromBody = rotate(subtract(overFloor, placeBody(STAND).centre), bodyOrientation(pose));
  const centre = mix(overFloor, add(body, fromBody), pose.limbsFollowBody);
  return name.endsWith('Paw')
    ? { centre: mix(placeHead(pose).centre, centre, pose.frontScale), size: size * pose.frontScale }
    : { centre: mix(body, centre, pose.rearScale), size: size * pose.rearScale };
}

function placeTailJoint(pose: Pose, joint: number, size: number): Sphere {
  let offset = leftUpAhead(0, -8, -(BALL_SIZES.body + pose.bodySwell) / 2 - 2);
  for (let segment = 0; segment < joint; segment++) {
    const tilt = -(pose.tailLift + pose.tailCurl * segment);
    const turn = pose.tailSwing + pose.tailHook * segment;
    offset = add(offset, rotate(leftUpAhead(0, 0, -TAIL_SEGMENT), { tilt, turn, roll: 0 }));
  }
  const fromBody = scale(rotate(offset, bodyOrientation(pose)), pose.rearScale);
  return { centre: add(placeBody(pose).centre, fromBody), size: size * pose.rearScale };
}

export function assemble(pose: Pose): Figure {
  const snout = leftUpAhead(0, -9 + pose.noseUp / 2, 26);
  const nose = leftUpAhead(0, -6 + pose.noseUp, 41 + pose.snoutSwell / 2);
  return {
    leftEar: placeEar(pose, LEFT, pose.leftEarDroop),
    leftEye: placeEye(pose, LEFT),
    leftFoot: placeLimb(pose, 'leftFoot', LEFT),
    leftPaw: placeLimb(pose, 'leftPaw', LEFT),
    rightEar: placeEar(pose, RIGHT, pose.rightEarDroop),
    rightEye: placeEye(pose, RIGHT),
    rightFoot: placeLimb(pose, 'rightFoot', RIGHT),
    rightPaw: placeLimb(pose, 'rightPaw', RIGHT),
    body: placeBody(pose),
    head: placeHead(pose),
    nose: placeOnHead(pose, nose, BALL_SIZES.nose + pose.noseSwell),
    snout: placeOnHead(pose, snout, BALL_SIZES.snout + pose.snoutSwell),
    tailBase: placeTailJoint(pose, 0, BALL_SIZES.tailBase),
    tailLower: placeTailJoint(pose, 1, BALL_SIZES.tailLower),
    tailUpper: placeTailJoint(pose, 2, BALL_SIZES.tailUpper),
    tailTip: placeTailJoint(pose, 3, BALL_SIZES.tailTip),
  };
}
