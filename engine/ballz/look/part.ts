import type { Vector } from '../pose.ts';
import type { Rotation } from '../rotation.ts';

/** One of a look's balls, in the world. */
export interface Part {
  centre: Vector;
  axes: Rotation;
  /** A diameter. */
  size: number;
  /** The frame has shrunk it, or the ball that carries it, to nothing: a tongue that is in, say. */
  isGone: boolean;
}
