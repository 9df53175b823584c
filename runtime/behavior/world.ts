export type Point = readonly [x: number, y: number];

export const TICKS_PER_SECOND = 20;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
/** A threat this near is `danger`. */
export const DANGER_DISTANCE = 5;
/** This near to a thing is `at` it. */
export const ARRIVAL_DISTANCE = 0.6;

export const LEVELS = ['hunger', 'thirst', 'fatigue'] as const;

/** The senses that can be set, with their first values. */
export const FIRST_SENSES: Readonly<Record<string, Value>> = {
  night: false,
  rain: false,
  pickedUp: false,
  hunger: 0,
  thirst: 0,
  fatigue: 0,
};

export const THINGS = ['owner', 'threat', 'prey', 'food', 'water', 'herd', 'home'] as const;

export type Thing = (typeof THINGS)[number];

export type Value = number | boolean;

/** Speeds are in the sandbox's units a second. No movement means staying put. */
export type Movement = Readonly<
  { kind: 'wander'; speed: number } | { kind: 'goTo' | 'fleeFrom'; thing: Thing; speed: number }
>;

/** Where the things are that a brain knows of. One that is not there is null. */
export type ThingPlaces = Readonly<Record<Thing, Point | null>>;

/** Another creature, by what it is to this one. */
export type Neighbour = Readonly<{
  id: string;
  at: Point;
  is: 'kin' | 'threat' | 'prey' | 'meat' | 'stranger';
}>;

/** What a creature needs of the place where it lives. The editor's sandbox is one, and a game is another. */
export interface World {
  readonly creature: Point;
  /** Another object whenever a thing has moved, so that a brain can keep what it has worked out. */
  readonly places: ThingPlaces;
  /** The senses and the variables, by name. */
  readonly values: Readonly<Record<string, Value>>;
  /** How far the world reaches from its middle, if it has an edge. */
  readonly bounds?: Readonly<{ x: number; y: number }>;
  /** For animal needs: the other creatures that are near, and what to do when one of them is bitten. */
  readonly neighbours?: readonly Neighbour[];
  bite?(id: string, damage: number): void;
  /** Sets a sense or a variable, or moves a thing. Null takes the thing away. */
  set(name: string, to: Value | Point | null): void;
  /** Moves the creature for one tick, as a behavior asks. */
  follow(movement: Movement): void;
  /** Moves the creature for one tick, at a velocity in units a second. */
  moveAt(velocityX: number, velocityY: number): void;
}

/** Infinite for a thing that is not there. */
export function distanceTo({ places, creature }: World, thing: Thing): number {
  const place = places[thing];
  return place ? Math.hypot(place[0] - creature[0], place[1] - creature[1]) : Infinity;
}
