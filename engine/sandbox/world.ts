import type { Change } from '../../runtime/behavior/model.ts';
import {
  ARRIVAL_DISTANCE,
  FIRST_SENSES,
  TICK_SECONDS,
  type Movement,
  type Point,
  type Thing,
  type Value,
  type World,
} from '../../runtime/behavior/world.ts';
import { clamp } from '../../runtime/common/collections.ts';
import type { Random } from '../../runtime/common/random.ts';

/** The sandbox reaches this far from its middle. */
export const ARENA = { x: 18, y: 8 };

export type Places = Readonly<Record<SandboxThing, Point | null>>;

export const FIRST_PLACES: Places = {
  owner: [13, -4],
  threat: null,
  prey: null,
  food: [3, 4],
  water: [-4, -5],
  herd: null,
  home: [-11, 2],
  campfire: null,
  leaves: null,
  crop: null,
};

export function isThing(name: string): name is SandboxThing {
  return Object.hasOwn(FIRST_PLACES, name);
}

export function insideArena([x, y]: Point): Point {
  return [clamp(x, -ARENA.x, ARENA.x), clamp(y, -ARENA.y, ARENA.y)];
}

/** Why a change cannot be made in a world with these variables, or null. */
export function changeFault(
  { set, to }: Omit<Change, 'tick'>,
  variables: Readonly<Record<string, Value>>,
): string | null {
  if (set === 'creature') return Array.isArray(to) ? null : 'creature takes a position, x and y';
  if (isThing(set) && !Object.hasOwn(variables, set))
    return to === null || Array.isArray(to) ? null : `${set} takes a position, x and y, or none`;
  const known = { ...variables, ...FIRST_SENSES };
  if (!Object.hasOwn(known, set)) return `there is no sense, thing or variable "${set}"`;
  if (typeof known[set] === 'boolean')
    return typeof to === 'boolean' ? null : `${set} takes true or false`;
  if (typeof to !== 'number' || !Number.isFinite(to)) return `${set} takes a number`;
  return Object.hasOwn(FIRST_SENSES, set) && (to < 0 || to > 1) ? `${set} goes from 0 to 1` : null;
}

/** A flat field with a few things in it. Its records are replaced, never changed, so a recording can share them. */
export class SandboxWorld implements World {
  readonly bounds = ARENA;
  creature: Point = FIRST_PLACES.home ?? [0, 0];
  /** The way that it last moved, in radians from +x towards +y. */
  heading = 0;
  hasMoved = false;
  places = FIRST_PLACES;
  values: Readonly<Record<string, Value>>;
  private wanderGoal: Point | null = null;

  constructor(
    variables: Readonly<Record<string, Value>>,
    readonly random: Random,
  ) {
    this.values = { ...variables, ...FIRST_SENSES, fear: 0 };
  }

  set(name: string, to: Change['to']): void {
    if (to !== null && typeof to !== 'object') {
      if (this.values[name] !== to) this.values = { ...this.values, [name]: to };
    } else if (isThing(name)) {
      this.places = { ...this.places, [name]: to && insideArena(to) };
    } else if (to) {
      this.creature = insideArena(to);
    }
  }

  /** Moves the creature for one tick, unless it is being held. */
  moveAt(velocityX: number, velocityY: number, crossesEdge = false): void {
    if (this.values.pickedUp || Math.hypot(velocityX, velocityY) < 1e-6) return;
    const [x, y] = this.creature;
    const next: Point = [x + velocityX * TICK_SECONDS, y + velocityY * TICK_SECONDS];
    this.creature = crossesEdge ? next : insideArena(next);
    this.heading = Math.atan2(velocityY, velocityX);
    this.hasMoved = true;
  }

  /** Turns on the spot. */
  face([x, y]: Point): void {
    this.heading = Math.atan2(y - this.creature[1], x - this.creature[0]);
    this.hasMoved = true;
  }

  follow(movement: Movement): void {
    const goal = movement.kind === 'wander' ? this.nextWanderGoal() : this.places[movement.thing];
    if (!goal) return;
    const [dx, dy] = [goal[0] - this.creature[0], goal[1] - this.creature[1]];
    const distance = Math.hypot(dx, dy);
    if (distance === 0) return this.moveAt(movement.kind === 'fleeFrom' ? movement.speed : 0, 0);
    const speed =
      movement.kind === 'fleeFrom'
        ? -movement.speed
        : Math.min(movement.speed, distance / TICK_SECONDS);
    this.moveAt((dx / distance) * speed, (dy / distance) * speed);
  }

  private nextWanderGoal(): Point {
    const goal = this.wanderGoal;
    if (
      goal &&
      Math.hypot(goal[0] - this.creature[0], goal[1] - this.creature[1]) > ARRIVAL_DISTANCE
    )
      return goal;
    const anywhere = (reach: number): number => (this.random() * 2 - 1) * (reach - 1);
    return (this.wanderGoal = [anywhere(ARENA.x), anywhere(ARENA.y)]);
  }
}

/** Only a Lua pet knows of these. */
export const PET_THINGS = ['campfire', 'leaves', 'crop'] as const;

export type SandboxThing = Thing | (typeof PET_THINGS)[number];
