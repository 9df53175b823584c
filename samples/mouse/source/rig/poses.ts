import { earsDroop, feet, limb, paws, STAND, type Pose } from './controls.ts';

export { STAND };

export const SIT: Pose = {
  ...STAND,
  ...paws({ out: 12, up: 44, ahead: 30 }),
  bodyUp: 1,
  bodyAhead: -20,
  headUp: 54,
  headAhead: 14,
  tailLift: -30,
  tailCurl: 36,
};

export const PAW: Pose = {
  ...STAND,
  ...limb('leftPaw', { out: 14, up: 34, ahead: 58 }),
  ...earsDroop(-6),
  bodyUp: 11,
  bodyLeft: -2,
  headUp: 38,
  headAhead: 35,
  headTilt: 8,
  eyeSwell: 1,
  tailLift: 20,
  tailCurl: 22,
};

export const SNIFF: Pose = {
  ...STAND,
  bodyUp: 12,
  bodyAhead: 4,
  headUp: -7,
  headAhead: 50,
  headTilt: -24,
  earsBack: 8,
  tailLift: 24,
  tailCurl: 26,
};

/** Mid-stride, as the left paw and the right foot touch down. */
export const WALK: Pose = {
  ...STAND,
  leftPawAhead: STAND.leftPawAhead + 12,
  rightFootAhead: STAND.rightFootAhead + 12,
  rightPawAhead: STAND.rightPawAhead - 12,
  leftFootAhead: STAND.leftFootAhead - 12,
  headUp: 20,
  headAhead: 45,
  earsBack: 6,
  tailLift: 2,
  tailCurl: 22,
};

/** Gathered, as the hind feet touch down. */
export const RUN: Pose = {
  ...STAND,
  ...paws({ up: 10, ahead: 30 }),
  ...feet({ ahead: 6 }),
  bodyUp: 4,
  bodySwell: 2,
  headUp: 10,
  headAhead: 43,
  earsBack: 16,
  tailLift: 26,
  tailCurl: 4,
};

export const PEEK: Pose = {
  ...STAND,
  ...paws({ out: 25, ahead: 24 }),
  rearScale: 0,
  bodyUp: 0,
  headUp: 31,
  headAhead: 0,
  headTilt: 6,
};

export const HOLE: Pose = { ...PEEK, frontScale: 0, headUp: 0 };

export const DANGLE: Pose = {
  ...STAND,
  ...paws({ out: 24, up: -2, ahead: 34 }),
  ...feet({ out: 32, up: -2, ahead: -12 }),
  ...earsDroop(20),
  heldByTail: 1,
  limbsFollowBody: 1,
  bodyUp: 70,
  bodyTilt: -82,
  headUp: 27,
  headAhead: 42,
  headTilt: -22,
  eyeSwell: 1,
  tailLift: 4,
  tailCurl: 2,
};

export const BURST: Pose = { ...STAND, scatter: 1, eyeSwell: 4 };
