import { mean, memoize } from '../../runtime/common/collections.ts';
import { bodyPlanOf } from '../ballz/body-plan.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { poseOf, type Pose, type Vector } from '../ballz/pose.ts';
import { dot, lengthOf, minus, unit } from '../ballz/rotation.ts';

export const POSTURES = ['standing', 'sitting', 'lying', 'on back', 'upright', 'other'] as const;

export type PostureName = (typeof POSTURES)[number];

/** The balls that tell how a body stands. Of each pair, the left comes first. */
export interface Landmarks {
  head: number;
  mouth: number;
  chest: number;
  rump: number;
  /** Two balls on either side of the back, which tell which way up it is. */
  sides: readonly [number, number];
  frontPaws: readonly [number, number];
  hindPaws: readonly [number, number];
  tailTip: number;
}

// prettier-ignore
const LANDMARKS: Record<string, Landmarks> = {
  cat: { head: 24, mouth: 29, chest: 6, rump: 3, sides: [38, 39], frontPaws: [22, 23], hindPaws: [34, 35], tailTip: 48 },
  dog: { head: 52, mouth: 53, chest: 50, rump: 49, sides: [18, 42], frontPaws: [13, 37], hindPaws: [12, 36], tailTip: 62 },
  mouse: { head: 9, mouth: 11, chest: 9, rump: 8, sides: [0, 4], frontPaws: [3, 7], hindPaws: [2, 6], tailTip: 15 },
};

/** Undefined for a creature that Segue does not know. */
export function landmarksOf(frames: FrameSet): Landmarks | undefined {
  return LANDMARKS[bodyPlanOf(frames).species ?? ''];
}

/** A pose in a few numbers. Lengths are in standing heights of the chest, and count from the lowest ball. */
export interface Stance {
  /** Of that lowest ball, above the floor. */
  clearance: number;
  head: number;
  chest: number;
  rump: number;
  frontPaws: [number, number];
  hindPaws: [number, number];
  /** Of its tip, above the rump. */
  tail: number;
  /** The sine of the back's slope, upwards to the chest. */
  slope: number;
  /** 1 with the back on top, 0 on its side, and -1 with the belly up. */
  rightWayUp: number;
  /** From the mouth to the nearer front paw, and to the rump. */
  pawToMouth: number;
  mouthToRump: number;
  mouthHeight: number;
  /** The sine of the head's turn to the creature's left. */
  headTurn: number;
}

const NOWHERE: Vector = { x: 0, y: 0, z: 0 };

function measure(pose: Pose, marks: Landmarks, size: number): Stance {
  const at = (ball: number): Vector => pose[ball] ?? NOWHERE;
  const bearers = [marks.chest, marks.rump, marks.head, ...marks.frontPaws, ...marks.hindPaws];
  const floor = Math.max(...bearers.map((ball) => at(ball).y + (pose[ball]?.size ?? 0) / 2));
  const heightOf = (ball: number): number => (floor - at(ball).y) / size;
  const apart = (one: number, other: number): number => lengthOf(minus(at(one), at(other))) / size;
  const ahead = unit(minus(at(marks.chest), at(marks.rump)));
  const left = unit(minus(at(marks.sides[0]), at(marks.sides[1])));
  return {
    clearance: -floor / size,
    head: heightOf(marks.head),
    chest: heightOf(marks.chest),
    rump: heightOf(marks.rump),
    frontPaws: [heightOf(marks.frontPaws[0]), heightOf(marks.frontPaws[1])],
    hindPaws: [heightOf(marks.hindPaws[0]), heightOf(marks.hindPaws[1])],
    tail: heightOf(marks.tailTip) - heightOf(marks.rump),
    slope: -ahead.y,
    rightWayUp: left.z * ahead.x - left.x * ahead.z,
    pawToMouth: Math.min(...marks.frontPaws.map((paw) => apart(paw, marks.mouth))),
    mouthToRump: apart(marks.mouth, marks.rump),
    mouthHeight: heightOf(marks.mouth),
    headTurn: dot(unit(minus(at(marks.mouth), at(marks.head))), left),
  };
}

/** A creature's own measure: how high its chest stands, in units of the frames, and its stance then. */
export const standardOf = memoize((frames: FrameSet): { size: number; standing: Stance } | null => {
  const [marks, pose] = [landmarksOf(frames), poseOf(frames, frames.standingFrame)];
  if (!marks || !pose) return null;
  const size = measure(pose, marks, 1).chest;
  return size > 0 ? { size, standing: measure(pose, marks, size) } : null;
});

/** Null for an unknown creature, and for one that is out of sight. */
export function stanceOf(frames: FrameSet, pose: Pose | null): Stance | null {
  const [marks, standard] = [landmarksOf(frames), standardOf(frames)];
  return marks && standard && pose?.[marks.head]?.size && pose[marks.rump]?.size
    ? measure(pose, marks, standard.size)
    : null;
}

/** A paw is off the ground once it is this much higher than when standing. */
const LIFTED = 0.22;
const AIRBORNE = 0.35;

/** The thresholds were set by eye on the game's cat. They are shares of the standing pose, so they carry over to other builds. */
export function postureFrom(stance: Stance | null, standing: Stance | undefined): PostureName {
  if (!stance || !standing || stance.clearance > AIRBORNE) return 'other';
  const { chest, slope, rightWayUp } = stance;
  const rump = stance.rump / standing.rump;
  const areFrontPawsUp = Math.min(...stance.frontPaws) > mean(standing.frontPaws) + LIFTED;
  if (slope > 0.7 && areFrontPawsUp) return 'upright';
  if (slope < -0.75) return 'other';
  if (rightWayUp < -0.35) return 'on back';
  if (rump < 0.72) return slope > standing.slope + 0.4 && chest > 0.75 ? 'sitting' : 'lying';
  if (Math.abs(rightWayUp) < 0.4) return chest < 0.8 ? 'lying' : 'other';
  return areFrontPawsUp && slope > standing.slope + 0.5 ? 'upright' : 'standing';
}

/** Each is how far a stance goes that way, where 1 is enough to be worth a word. */
const TRAITS: Record<string, (stance: Stance, usual: Stance) => number> = {
  'in the air': ({ clearance }) => (2 * clearance) / AIRBORNE - 1,
  'on its side': ({ rightWayUp, slope }, usual) =>
    Math.abs(slope) < 0.6 && usual.rightWayUp > 0 ? 3 - 4 * Math.abs(rightWayUp) : 0,
  'curled up': ({ mouthToRump }, usual) => (1 - mouthToRump / usual.mouthToRump) / 0.3,
  'paw to mouth': ({ pawToMouth, frontPaws }) =>
    Math.max(...frontPaws) > 0.45 ? (0.7 - pawToMouth) / 0.2 : 0,
  'left paw raised': ({ frontPaws: [left, right] }) => (left - right) / LIFTED,
  'right paw raised': ({ frontPaws: [left, right] }) => (right - left) / LIFTED,
  'hind leg raised': ({ hindPaws: [left, right] }) => Math.abs(left - right) / 0.35,
  'head low': (stance, usual) => (usual.head - usual.chest - (stance.head - stance.chest)) / 0.25,
  'head high': (stance, usual) => (stance.head - stance.chest - (usual.head - usual.chest)) / 0.2,
  'looking left': ({ headTurn }, usual) => (headTurn - usual.headTurn) / 0.4,
  'looking right': ({ headTurn }, usual) => (usual.headTurn - headTurn) / 0.4,
  'front low': (stance, usual) => (usual.slope - stance.slope) / 0.3,
  crouching: (stance, usual) =>
    (1 - (stance.chest + stance.rump) / (usual.chest + usual.rump)) / 0.15,
  stretched: ({ mouthToRump }, usual) => (mouthToRump / usual.mouthToRump - 1) / 0.2,
  'tail up': ({ tail }, usual) => (tail - usual.tail) / 0.6,
  'tail down': ({ tail }, usual) => (usual.tail - tail) / 0.6,
};

/** What sets a stance apart from the usual one of its posture, the most marked first. */
export function traitsOf(stance: Stance, usual: Stance): string[] {
  return Object.entries(TRAITS)
    .map(([words, amount]) => ({ words, amount: amount(stance, usual) }))
    .filter(({ amount }) => amount >= 1)
    .sort((one, other) => other.amount - one.amount)
    .map(({ words }) => words);
}
