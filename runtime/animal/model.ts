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
export type Need = (typeof NEEDS)[number];

/** Each runs from 0, satisfied, to 1. */
export type Needs = Record<Need, number>;

/** Y is up. */
export type Vector = readonly [x: number, y: number, z: number];

export interface Sighting {
  id: string;
  position: Vector;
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

export interface Outcome extends Status {
  success: boolean;
  /** The amount that counted. */
  amount: number;
}

/** A refused setting, command or save. The message says why. */
export class AnimalError extends Error {
  override readonly name = 'AnimalError';
}
