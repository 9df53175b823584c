import type { Frame, FrameSet } from '../../engine/ballz/frames.ts';
import type { FrameLibrary } from '../../samples/mouse/source/write-frames.ts';

/** Body, head and tail. The body is the largest ball, so joins keep it in place. */
const BALL_SIZES = [40, 20, 10];

interface Stance {
  x?: number;
  z?: number;
  /** Height above the floor. */
  up?: number;
  /** In quarters of a turn. */
  quarters?: number;
  /** How far the head is raised, which makes it another pose. */
  nod?: number;
  flags?: number;
}

/** One frame of a creature with three balls. */
export function stick({
  x = 0,
  z = 0,
  up = 0,
  quarters = 0,
  nod = 0,
  flags = 0,
}: Stance = {}): Frame {
  const angle = (quarters * Math.PI) / 2;
  const balls = [0, -100, 80].map((along, ball) => ({
    x: Math.round(x + Math.sin(angle) * along) || 0,
    y: -20 - up - (ball === 1 ? nod : 0),
    z: Math.round(z + Math.cos(angle) * along) || 0,
    tilt: 0,
    turn: 0,
    roll: 0,
  }));
  return { flags, balls, sizeChanges: [] };
}

export function libraryOf(...animations: Frame[][]): FrameLibrary {
  return { ballSizes: BALL_SIZES, standingFrame: 0, animations };
}

export function frameSetOf(...animations: Frame[][]): FrameSet {
  const all = animations.flat();
  const animationEnds = animations.map((_, index) => animations.slice(0, index + 1).flat().length);
  return {
    ballSizes: BALL_SIZES,
    standingFrame: 0,
    animationEnds,
    frame: (number) => all[number] ?? null,
  };
}
