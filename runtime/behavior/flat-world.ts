import { clamp } from '../common/collections.ts';
import { seededRandom, type Random } from '../common/random.ts';
import {
  ARRIVAL_DISTANCE,
  FIRST_SENSES,
  TICK_SECONDS,
  type Movement,
  type Point,
  type ThingPlaces,
  type Value,
  type World,
} from './world.ts';

/** A creature wanders no farther than this from the middle, unless its world says otherwise. */
export const USUAL_BOUNDS = { x: 18, y: 8 };

export function inside([x, y]: Point, bounds: Readonly<{ x: number; y: number }>): Point {
  return [clamp(x, -bounds.x, bounds.x), clamp(y, -bounds.y, bounds.y)];
}

/** A field with no obstacles and a few things in it. Its records are replaced, never changed, so a recording can share them. */
export class FlatWorld<Places extends ThingPlaces = ThingPlaces> implements World {
  bounds = USUAL_BOUNDS;
  creature: Point;
  /** The way that it last moved, in radians from +x towards +y. */
  heading = 0;
  hasMoved = false;
  values: Readonly<Record<string, Value>>;
  private wanderGoal: Point | null = null;

  constructor(
    variables: Readonly<Record<string, Value>>,
    readonly random: Random,
    public places: Places,
  ) {
    this.creature = places.home ?? [0, 0];
    this.values = { ...variables, ...FIRST_SENSES, fear: 0 };
  }

  set(name: string, to: Value | Point | null): void {
    if (to !== null && typeof to !== 'object') {
      if (this.values[name] !== to) this.values = { ...this.values, [name]: to };
    } else if (Object.hasOwn(this.places, name)) {
      this.places = { ...this.places, [name]: to && inside(to, this.bounds) };
    } else if (to) {
      this.creature = inside(to, this.bounds);
    }
  }

  /** Moves the creature for one tick, unless it is being held. */
  moveAt(velocityX: number, velocityY: number): void {
    if (this.values.pickedUp || Math.hypot(velocityX, velocityY) < 1e-6) return;
    const [x, y] = this.creature;
    const next: Point = [x + velocityX * TICK_SECONDS, y + velocityY * TICK_SECONDS];
    this.creature = inside(next, this.bounds);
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
    return (this.wanderGoal = this.somewhere());
  }

  protected somewhere({ x, y } = this.bounds): Point {
    return [(this.random() * 2 - 1) * (x - 1), (this.random() * 2 - 1) * (y - 1)];
  }
}

/** A game's default: a field with no edge, in which a creature wanders around its home. */
export class OpenWorld extends FlatWorld {
  override bounds = { x: Infinity, y: Infinity };

  protected override somewhere(): Point {
    const [[x, y], [homeX, homeY]] = [super.somewhere(USUAL_BOUNDS), this.places.home ?? [0, 0]];
    return [homeX + x, homeY + y];
  }
}

/** The world draws from a stream of its own, as the brain and the player do. */
export function worldRandom(seed: number): Random {
  return seededRandom(seed ^ 0x1b873593);
}
