export const MODES = [
  'idle',
  'wander',
  'search_food',
  'eat',
  'search_water',
  'drink',
  'rest',
  'flee',
  'defend',
  'hunt',
] as const;
export const ACTION_KINDS = ['eat', 'drink', 'attack'] as const;
export const RESOURCE_KINDS = ['plant', 'meat', 'water'] as const;
/** In the order that breaks a tie. */
export const NEEDS = ['thirst', 'hunger', 'fatigue'] as const;

export const MAX_STEP_SECONDS = 0.5;

export type Mode = (typeof MODES)[number];
export type ActionKind = (typeof ACTION_KINDS)[number];
export type ResourceKind = (typeof RESOURCE_KINDS)[number];
export type Need = (typeof NEEDS)[number];

/** Each runs from 0, satisfied, to 1. */
export type Needs = Record<Need, number>;

/** Y is up. */
export type Vector = readonly [x: number, y: number, z: number];

export interface Sighting {
  id: string;
  position: Vector;
}

export interface Resource extends Sighting {
  kind: ResourceKind;
  accessible: boolean;
}

export interface Prey extends Sighting {
  /** Nothing stands in the way of an attack. */
  lineClear: boolean;
}

export interface Threat extends Sighting {
  /** True if left out. */
  visible?: boolean;
  /** True if left out. */
  lineClear?: boolean;
}

export interface HerdMember extends Sighting {
  /** The animal's own if left out. */
  species?: string;
}

/** The game's verdict on a goal from an earlier answer. */
export interface Path {
  goal: Vector;
  reachable: boolean;
  /** The next corner to head for. The goal itself if left out. */
  waypoint?: Vector;
}

export interface Observation {
  dt: number;
  position: Vector;
  velocity: Vector;
  alive: boolean;
  resources?: readonly Resource[];
  prey?: readonly Prey[];
  threats?: readonly Threat[];
  herd?: readonly HerdMember[];
  /** If left out, every straight line is a valid path. If given, only the listed paths are. */
  navigation?: readonly Path[];
  /** The game approves of resting here. True if left out. */
  canRest?: boolean;
  /** There is no way to flee. */
  cornered?: boolean;
  /** Moves the middle of the wander area, which starts at the first observed position. */
  home?: Vector;
}

export interface PendingAction {
  readonly kind: ActionKind;
  readonly token: number;
  readonly target: string;
  /** The relief or damage that is asked for. */
  readonly amount: number;
}

export interface Status {
  mode: Mode;
  /** Why this mode was chosen, in plain words. */
  reason: string;
  needs: Needs;
  fear: number;
  goal: Vector | null;
  action: PendingAction | null;
}

export interface StepAnswer extends Status {
  /** For the game to apply, and to report back in the next observation. */
  velocity: Vector;
}

export interface Resolution {
  token: number;
  success: boolean;
  /** What really happened, up to the amount asked for, which is the default. */
  amount?: number;
}

export interface Outcome extends Status {
  success: boolean;
  /** The amount that counted. */
  amount: number;
}

/** A refused setting, command or save. The message says why. */
export class AnimalError extends Error {
  override readonly name = 'AnimalError';
}
