import { countLeading } from '../../runtime/common/collections.ts';

/** +x is the creature's left, +y is down, and it faces -z. Angles are in 256ths of a turn. */
export interface Ball {
  x: number;
  y: number;
  z: number;
  tilt: number;
  turn: number;
  roll: number;
}

export interface Frame {
  flags: number;
  balls: readonly Ball[];
  sizeChanges: readonly { ball: number; change: number }[];
}

export const FRAME_FLAGS = { first: 1, last: 2, standing: 4 } as const;

/** Frames are numbered across all animations. */
export interface FrameIndex {
  /** For each animation, the number after its last frame. */
  animationEnds: readonly number[];
}

/** A creature's frames, decoded on demand. */
export interface FrameSet extends FrameIndex {
  ballSizes: readonly number[];
  standingFrame: number;
  /** Null for a number outside the set, or one whose file is missing or broken. */
  frame(number: number): Frame | null;
}

export function frameCount(index: FrameIndex): number {
  return index.animationEnds.at(-1) ?? 0;
}

export interface AnimationRange {
  animation: number;
  first: number;
  last: number;
}

export function animationAt(index: FrameIndex, frame: number): AnimationRange | null {
  const animation = countLeading(index.animationEnds, (end) => end <= frame);
  const end = index.animationEnds[animation];
  if (frame < 0 || end === undefined) return null;
  return { animation, first: index.animationEnds[animation - 1] ?? 0, last: end - 1 };
}
