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
  /** On an eye: how far it is shut, from 0 to 1, and the way that its lid comes down. */
  lid?: { shut: number; down: Vector };
}
