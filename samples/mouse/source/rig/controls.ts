import type { Limb } from './anatomy.ts';

/** Every control of the rig at its standing value. Angles are in degrees. */
const STANDING_CONTROLS = {
  /** Ground covered. Everything else is measured from the point reached. */
  travel: 0,

  /** The gap under the body, so that a shrinking body squashes towards the floor. */
  bodyUp: 8,
  bodyAhead: 0,
  bodyLeft: 0,
  bodyTilt: 0,
  bodyTurn: 0,
  bodyRoll: 0,
  bodySwell: 0,

  /** The head's position follows the body's angles; its own angles do not. */
  headUp: 19,
  headAhead: 43,
  headLeft: 0,
  headTilt: 0,
  headTurn: 0,
  headRoll: 0,
  headSwell: 0,

  eyeSwell: 0,
  snoutSwell: 0,
  noseSwell: 0,
  noseUp: 0,
  earsBack: 0,
  earSwell: 0,
  leftEarDroop: 0,
  rightEarDroop: 0,

  /** Lift and swing aim the first segment; curl and hook are added at each joint after it. */
  tailLift: -14,
  tailCurl: 30,
  tailSwing: 0,
  tailHook: 0,

  leftPawOut: 16,
  leftPawUp: 0,
  leftPawAhead: 32,
  rightPawOut: 16,
  rightPawUp: 0,
  rightPawAhead: 32,
  leftFootOut: 30,
  leftFootUp: 0,
  leftFootAhead: -10,
  rightFootOut: 30,
  rightFootUp: 0,
  rightFootAhead: -10,

  /** The rest run from 0 to 1. */
  frontScale: 1,
  rearScale: 1,
  limbsFollowBody: 0,
  heldByTail: 0,
  scatter: 0,
  scatterPhase: 0,
};

export type Control = keyof typeof STANDING_CONTROLS;
export type Pose = Readonly<Record<Control, number>>;
export type Settings = Partial<Pose>;

export const CONTROLS = Object.keys(STANDING_CONTROLS) as readonly Control[];
export const STAND: Pose = STANDING_CONTROLS;
export const EYES_SHUT = -8;

interface Reach {
  out?: number;
  up?: number;
  ahead?: number;
}

export function limb(name: Limb, { out, up, ahead }: Reach): Settings {
  return {
    ...(out !== undefined && { [`${name}Out`]: out }),
    ...(up !== undefined && { [`${name}Up`]: up }),
    ...(ahead !== undefined && { [`${name}Ahead`]: ahead }),
  };
}

export function paws(reach: Reach): Settings {
  return { ...limb('leftPaw', reach), ...limb('rightPaw', reach) };
}

export function feet(reach: Reach): Settings {
  return { ...limb('leftFoot', reach), ...limb('rightFoot', reach) };
}

export function earsDroop(degrees: number): Settings {
  return { leftEarDroop: degrees, rightEarDroop: degrees };
}
