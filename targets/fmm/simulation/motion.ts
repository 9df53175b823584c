import type { SandboxWorld } from '../../../engine/sandbox/world.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import { clamp } from '../../../runtime/common/collections.ts';
import type { Species } from './species.ts';
import { GROUND, POND_DEPTH, type Terrain } from './terrain.ts';
import { distanceBetween, type Spot } from './values.ts';

/** Blocks a tick at the body's ordinary pace. The game's depends on the body; this is about a pig's. */
export const WALKING_PACE = 0.14;

const STILL: Spot = { x: 0, y: 0, z: 0 };
const ARRIVED = 0.05;
/** A body that is steered gets somewhere once it has moved this far, and is there once it is this near. */
const PROGRESS = { moved: 0.05, near: 0.5 };
const JUMP = { speed: 0.42, gravity: 0.08 };

/** The share of its ordinary pace at which `steer_to` makes a walker or swimmer go. */
export function paceFor(cruise: number): number {
  return Math.max(0.25, 4 * cruise);
}

/** Moves a pet's hidden body. The sandbox holds where it is on the map; this adds height and speed. */
export class Motion {
  velocity = STILL;
  /** Where a walker or swimmer is heading, until it arrives or is stopped. */
  path: { to: Spot; speed: number } | null = null;
  stuckTicks = 0;
  progress: { tick: number; at: Spot };
  /** In blocks a tick, over the last tick, or 0 once it is stopped. */
  speed = 0;
  /** Across the ground, at any speed, in the last tick. */
  isMoving = false;
  /** Where a flyer has been steered in this tick. */
  private flightGoal: Spot | null = null;
  private height: number;
  private isSteered = false;
  private gaze: Spot | null = null;

  constructor(
    private readonly world: SandboxWorld,
    private readonly terrain: Terrain,
    private readonly species: Species,
  ) {
    this.height = GROUND + (this.flies ? species.hoverHeight : 0);
    if (species.locomotion === 'AQUATIC') this.enterPond();
    this.progress = { tick: 0, at: this.position };
  }

  get flies(): boolean {
    return this.species.locomotion === 'FLYING';
  }

  get isSwimming(): boolean {
    const { locomotion } = this.species;
    const swims = locomotion === 'AQUATIC' || locomotion === 'AMPHIBIOUS';
    return swims && this.terrain.isInWater(this.position);
  }

  get position(): Spot {
    const [x, z] = this.world.creature;
    return { x, y: this.height, z };
  }

  /** One tick's steering. */
  steerTo(to: Spot, cruise: number): boolean {
    if (!this.flies) return cruise > 0 ? this.walkTo(to, paceFor(cruise)) : (this.stop(), false);
    const { position, velocity } = this;
    const distance = distanceBetween(position, to);
    const share = distance <= ARRIVED ? 0 : Math.min(cruise, distance / 4) / distance;
    const change = (axis: keyof Spot): number =>
      (to[axis] - position[axis]) * share - velocity[axis];
    const most = Math.max(0.15 * cruise, 0.005);
    const limit = Math.min(1, most / Math.hypot(change('x'), change('y'), change('z')));
    const next = (axis: keyof Spot): number => velocity[axis] + change(axis) * limit;
    this.flightGoal = to;
    this.fly({ x: next('x'), y: next('y'), z: next('z') });
    return true;
  }

  fly(velocity: Spot): void {
    this.path = null;
    this.velocity = velocity;
    this.isSteered = true;
  }

  /** `pace` is a share of the body's ordinary one. */
  walkTo(to: Spot, pace: number): boolean {
    const { locomotion } = this.species;
    if (
      locomotion === 'STATIONARY' ||
      (locomotion === 'AQUATIC' && !this.terrain.isInWater(this.position))
    )
      return false;
    this.path = { to, speed: pace * WALKING_PACE };
    return true;
  }

  stop(): void {
    this.path = this.flightGoal = null;
    this.velocity = this.flies ? STILL : { ...STILL, y: this.velocity.y };
    this.speed = 0;
    this.stuckTicks = 0;
  }

  jump(): void {
    if (!this.flies && this.height === GROUND) this.velocity = { ...this.velocity, y: JUMP.speed };
  }

  lookAt(spot: Spot): void {
    this.gaze = spot;
  }

  teleport({ x, y, z }: Spot): void {
    this.world.set('creature', [x, z]);
    this.height = y;
    this.stop();
  }

  /** Carries out this tick's steering. */
  advance(tick: number): void {
    const before = this.position;
    const step = this.path ? this.stepAlong(this.path) : this.velocity;
    const next = { x: before.x + step.x, y: before.y + step.y, z: before.z + step.z };
    const { locomotion } = this.species;
    const isWet = this.terrain.isOver('water', next);
    const swims = isWet && (locomotion === 'AQUATIC' || locomotion === 'AMPHIBIOUS');
    if (isWet || locomotion !== 'AQUATIC')
      this.world.moveAt(step.x * TICKS_PER_SECOND, step.z * TICKS_PER_SECOND);

    if (this.flies) this.height = Math.max(next.y, GROUND);
    else if (swims) this.height = clamp(next.y, GROUND - POND_DEPTH, GROUND);
    else if (!this.terrain.isInWater(this.position))
      this.height = Math.max(GROUND, before.y + this.velocity.y);
    this.coast();

    const { position } = this;
    this.speed = distanceBetween(before, position);
    this.isMoving = position.x !== before.x || position.z !== before.z;
    const goal = this.path?.to ?? this.flightGoal;
    const hasAdvanced = distanceBetween(position, this.progress.at) >= PROGRESS.moved;
    if (hasAdvanced) this.progress = { tick, at: position };
    const isStuck = goal && !hasAdvanced && distanceBetween(position, goal) > PROGRESS.near;
    this.stuckTicks = isStuck ? this.stuckTicks + 1 : 0;
    this.flightGoal = null;
    if (this.gaze && !this.world.hasMoved) this.world.face([this.gaze.x, this.gaze.z]);
    this.gaze = null;
  }

  /** The sandbox starts a creature and its home on land, where a swimmer could do nothing. */
  private enterPond(): void {
    const { world, terrain } = this;
    const [pond, home] = [world.places.water, terrain.spotOf('home')];
    if (!pond) return;
    if (!terrain.isOver('water', this.position)) world.set('creature', pond);
    if (home && !terrain.isOver('water', home)) world.set('home', pond);
    this.height = GROUND - 1;
  }

  private stepAlong({ to, speed }: { to: Spot; speed: number }): Spot {
    const { position } = this;
    const rises =
      this.flies ||
      (this.terrain.isOver('water', position) && this.species.locomotion !== 'GROUNDED');
    const goal = { ...to, y: rises ? to.y : position.y };
    const distance = distanceBetween(position, goal);
    const share = Math.min(1, speed / distance);
    if (share === 1) this.path = null;
    return {
      x: (goal.x - position.x) * share,
      y: (goal.y - position.y) * share,
      z: (goal.z - position.z) * share,
    };
  }

  /** What is left of the velocity for the next tick: a flyer drifts to a halt, and a jumper falls. */
  private coast(): void {
    const { x, y, z } = this.velocity;
    const kept = this.isSteered ? 1 : Math.hypot(x, z, this.flies ? y : 0) < 1e-3 ? 0 : 0.8;
    const falling = this.height > GROUND ? y - JUMP.gravity : 0;
    this.velocity = { x: x * kept, y: this.flies ? y * kept : falling, z: z * kept };
    this.isSteered = false;
  }
}
