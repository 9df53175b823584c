import type { Vector } from './vector.ts';

/** Diameters, in the order of the ball numbers. */
export const BALL_SIZES = {
  leftEar: 46,
  leftEye: 12,
  leftFoot: 22,
  leftPaw: 16,
  rightEar: 46,
  rightEye: 12,
  rightFoot: 22,
  rightPaw: 16,
  body: 76,
  head: 58,
  nose: 13,
  snout: 28,
  tailBase: 11,
  tailLower: 9,
  tailUpper: 8,
  tailTip: 6,
} as const;

export type BallName = keyof typeof BALL_SIZES;
export const BALL_NAMES = Object.keys(BALL_SIZES) as readonly BallName[];

/** Paws are in front, feet behind. */
export const LIMBS = ['leftPaw', 'rightPaw', 'leftFoot', 'rightFoot'] as const;
export type Limb = (typeof LIMBS)[number];

export interface Sphere {
  centre: Vector;
  size: number;
}

export type Figure = Record<BallName, Sphere>;

export function mapFigure(
  figure: Figure,
  change: (sphere: Sphere, name: BallName) => Sphere,
): Figure {
  return Object.fromEntries(BALL_NAMES.map((name) => [name, change(figure[name], name)])) as Figure;
}
