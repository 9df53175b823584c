import { numbersBetween } from '../../runtime/common/collections.ts';

export interface Leg {
  isFront: boolean;
  /** From the shoulder or hip down to the last joint above the paw. */
  joints: readonly number[];
  /** The paw's own ball, then its toes. */
  paw: readonly number[];
}

/** The groups of balls that an LNZ's extensions stretch, and that turn with the head. */
export interface Anatomy {
  /** The head's own ball comes first. */
  head: readonly number[];
  muzzle: readonly number[];
  mouth: { jaw: number; tongue: readonly number[] } | null;
  /** Each from its root to its tip. */
  ears: readonly (readonly number[])[];
  legs: readonly Leg[];
  trunk: { chest: number; belly: number; rump: number; hindquarters: readonly number[] } | null;
  /** For an LNZ that leaves them to a parent which was not found. */
  whiskers: readonly (readonly [from: number, to: number])[];
}

export const NO_ANATOMY: Anatomy = {
  head: [],
  muzzle: [],
  mouth: null,
  ears: [],
  legs: [],
  trunk: null,
  whiskers: [],
};

const span = numbersBetween;

export const MOUSE_ANATOMY: Anatomy = {
  ...NO_ANATOMY,
  head: [9, 0, 4, 1, 5, 10, 11],
  muzzle: [10, 11],
};

export const CAT_ANATOMY: Anatomy = {
  head: [24, 4, 5, ...span(7, 11), 14, 15, ...span(27, 31), 37, 40, ...span(55, 62)],
  muzzle: [7, 29, 30, 31, 37, 40, ...span(55, 62)],
  mouth: { jaw: 29, tongue: [55, 56] },
  ears: [span(8, 9), span(10, 11)],
  legs: [
    { isFront: true, joints: [38, 12, 63], paw: [22, 16, 17, 18] },
    { isFront: true, joints: [39, 13, 64], paw: [23, 19, 20, 21] },
    { isFront: false, joints: [25, 32, 0, 41], paw: [34, 49, 50, 51] },
    { isFront: false, joints: [26, 33, 1, 42], paw: [35, 52, 53, 54] },
  ],
  trunk: {
    chest: 6,
    belly: 2,
    rump: 3,
    hindquarters: [3, 0, 1, 25, 26, ...span(32, 35), ...span(41, 54)],
  },
  whiskers: span(57, 62).map((tip) => [tip < 60 ? 30 : 31, tip]),
};

/** A dog's right side is numbered like its left, 24 higher. */
const onRight = (balls: readonly number[]): number[] => balls.map((ball) => ball + 24);
const onBothSides = (...balls: number[]): number[] => [...balls, ...onRight(balls)];

const DOG_LEFT_LEGS: readonly Leg[] = [
  { isFront: true, joints: [18, 7, 23], paw: [13, 9, 10, 11] },
  { isFront: false, joints: [19, 16, 0], paw: [12, 20, 21, 22] },
];

const DOG_MUZZLE = [...onBothSides(15, 17), 51, 53, 55, 56, 63, 64];

export const DOG_ANATOMY: Anatomy = {
  head: [52, ...onBothSides(...span(1, 6), 8, 14), ...DOG_MUZZLE],
  muzzle: DOG_MUZZLE,
  mouth: { jaw: 53, tongue: [63, 64] },
  ears: [span(4, 6), span(28, 30)],
  legs: DOG_LEFT_LEGS.flatMap((leg) => [
    leg,
    { ...leg, joints: onRight(leg.joints), paw: onRight(leg.paw) },
  ]),
  trunk: {
    chest: 50,
    belly: 48,
    rump: 49,
    hindquarters: [49, ...onBothSides(0, 12, 16, ...span(19, 22)), ...span(57, 62)],
  },
  whiskers: [],
};
