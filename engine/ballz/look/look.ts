import type { Vector } from '../pose.ts';
import type { Palette } from './palette.ts';

/** Palette indices, from the top row down. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** What fills a ball or a line. */
export interface Coat {
  colour: number;
  /** Already in the colour that it is to show in. What is behind it shows through its `CLEAR` texels. */
  texture: Picture | null;
  /** Runs through the colour's ramp from a highlight, as plain balls do. */
  isShaded?: boolean;
}

/** The values of `outline` that are no ring. From 2 up, it is a ring's thickness. */
export const OUTLINE = { right: -2, none: -1, left: 0, sides: 1 } as const;

export interface Skin {
  coat: Coat;
  outline: number;
  outlineColour: number;
  fuzz: number;
}

/** A spot on a ball's surface. */
export interface Paint extends Skin {
  /** Its diameter over the ball's. */
  share: number;
  /** From the ball's centre, in the ball's own axes and in radii. */
  place: Vector;
}

export interface LookBall extends Skin {
  /** For one of the frames' balls, what is added to its diameter; for an added ball, the diameter. */
  size: number;
  isOmitted: boolean;
  paint: readonly Paint[];
  /** Null for one of the frames' balls. With `sizeOf`, that ball's diameter is added to `size`. */
  attachment: { base: number; offset: Vector; sizeOf: number | null } | null;
}

export interface Line {
  from: number;
  to: number;
  coat: Coat;
  fuzz: number;
  leftEdge: number | null;
  rightEdge: number | null;
  /** The line's width at each end, over that ball's diameter. */
  fromShare: number;
  toShare: number;
}

/** How much larger a part's balls are, and how much further apart. */
export interface Enlargement {
  size: number;
  spread: number;
}

export interface Build {
  /** Pixels of the game's screen to a unit of the frames, for positions and for diameters. */
  positionScale: number;
  ballScale: number;
  head: Enlargement;
  feet: Enlargement;
  /** A factor. The other extensions are distances. */
  ears: number;
  face: number;
  body: number;
  frontLegs: number;
  hindLegs: number;
}

export type Limits = readonly [lowest: number, highest: number];

/** How a pet looks on its species' frames. Every ball number in it is that of one of its `balls`. */
export interface Look {
  palette: Palette;
  build: Build;
  /** The frames' balls, then the added ones, each of which is attached to an earlier ball. */
  balls: readonly LookBall[];
  lines: readonly Line[];
  moves: readonly { ball: number; offset: Vector; turnsWith: number }[];
  projections: readonly { anchor: number; ball: number; share: number }[];
  eyes: readonly { eye: number; iris: number }[];
  lidColour: number;
  whiskers: readonly { from: number; to: number }[];
  headLimits: { turn: Limits; tilt: Limits };
}

export const USUAL_BUILD: Build = {
  positionScale: 0.5,
  ballScale: 0.5,
  head: { size: 1, spread: 1 },
  feet: { size: 1, spread: 1 },
  ears: 1,
  face: 0,
  body: 0,
  frontLegs: 0,
  hindLegs: 0,
};

export const USUAL_HEAD_LIMITS: Look['headLimits'] = { turn: [-50, 50], tilt: [-40, 40] };
