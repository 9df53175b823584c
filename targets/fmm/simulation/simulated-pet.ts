import type { ProblemCode } from '../../../engine/checks/problem.ts';
import { ARENA, type SandboxWorld } from '../../../engine/sandbox/world.ts';
import type { Body } from '../../../runtime/behavior/brain.ts';
import { PetAnimation } from './animation.ts';
import type { Control } from './module.ts';
import { Motion } from './motion.ts';
import { OwnerPace } from './owner-pace.ts';
import type { PetModel } from './pet-model.ts';
import type { Species } from './species.ts';
import { GROUND, Terrain } from './terrain.ts';
import { distanceBetween, type Spot } from './values.ts';
import { LuaRaise } from './vm.ts';

/** The switches of a pet's sandbox, beside night and rain. */
export const PET_VARIABLES = {
  staying: false,
  wild: false,
  baby: false,
  migrating: false,
  ridden: false,
};

/** The callback that is running. */
export interface Caller {
  /** Such as "fmm:pet/drift.tick". */
  label: string;
  /** Null outside a behavior's start, tick and stop. */
  controls: readonly Control[] | null;
  isSensor: boolean;
}

/** What is read once a tick, so that every callback of that tick sees the same. */
export interface Facts {
  position: Spot;
  owner: Spot | null;
  home: Spot | null;
  ownerDistance: number;
}

export const ROUTE = { cruise: 0.2, height: 8 };
/** A player or mob this near to the body touches the model. */
const TOUCH = 1;
const RAIN_CHECK_TICKS = 10;

/** A pet apart from its mind: where it is, what it shows, and what is true of it. */
export class SimulatedPet {
  readonly terrain: Terrain;
  readonly motion: Motion;
  readonly animation: PetAnimation;
  facts: Facts;
  tick = 0;
  caller: Caller = { label: '', controls: null, isSensor: false };
  stayAnchor: Spot | null = null;
  isRaining = false;
  /** The way that the owner last moved, in radians from +x towards +z. */
  ownerHeading = Math.PI;
  /** Times its base size. */
  swell = 1;
  glow: number | null = null;
  isRemoved = false;
  /** When the player last touched it while it was wild. */
  touchedAt = -Infinity;
  readonly ownerPace = new OwnerPace();
  private rainCheckedAt = -Infinity;
  private routeProgress = 0;

  constructor(
    readonly body: Body,
    readonly world: SandboxWorld,
    readonly species: Species,
    /** The id of its variant's model. */
    readonly modelName: string,
    readonly model: PetModel | null,
    /** Reports, once, something that the plugin passes over, at the line that is running. */
    readonly warn: (code: ProblemCode, text: string) => void,
  ) {
    this.terrain = new Terrain(world, species);
    this.motion = new Motion(world, this.terrain, species);
    this.animation = new PetAnimation(
      (...entry) => body.log(...entry),
      model,
      species,
      world.random,
    );
    this.facts = this.readFacts();
  }

  is(name: keyof typeof PET_VARIABLES | 'night' | 'rain'): boolean {
    return this.body.senses.world.values[name] === true;
  }

  get isStaying(): boolean {
    return this.is('staying') && !this.is('wild') && this.species.follow.stay;
  }

  /** Only an owned adult of a species with a `riding` section carries its owner. */
  get isRidden(): boolean {
    return this.is('ridden') && !this.is('baby') && !!this.species.riding && !!this.facts.owner;
  }

  /** Times the model's own. */
  get size(): number {
    return this.species.scale * (this.is('baby') ? this.species.babyScale : 1) * this.swell;
  }

  /** From the model's edge to the nearest point of a body that is two blocks tall. */
  reaches(thing: 'owner' | 'threat', reach: number): boolean {
    const [{ position }, feet] = [this.facts, this.terrain.spotOf(thing)];
    return (
      distanceBetween(
        position,
        feet && { ...feet, y: Math.min(Math.max(position.y, feet.y), feet.y + 2) },
      ) <=
      TOUCH + reach
    );
  }

  get anchor(): Spot | null {
    return this.is('wild') ? (this.facts.home ?? this.facts.position) : this.facts.owner;
  }

  /** The route runs along the sandbox, high up, and ends at its far edge. */
  get routeTarget(): Spot | null {
    const x = this.routeProgress - ARENA.x;
    return this.is('migrating') && x <= ARENA.x ? { x, y: GROUND + ROUTE.height, z: 0 } : null;
  }

  startTick(tick: number): void {
    const before = this.facts.owner;
    this.tick = tick;
    this.refresh();
    const { owner, position } = this.facts;
    if (before && owner && distanceBetween(before, owner) > 0)
      this.ownerHeading = Math.atan2(owner.z - before.z, owner.x - before.x);
    this.ownerPace.watch(tick, owner);
    if (this.is('wild') && this.reaches('owner', 0)) this.touchedAt = tick;
    this.stayAnchor = this.isStaying ? (this.stayAnchor ?? position) : null;
    this.routeProgress = this.is('migrating') ? this.routeProgress + ROUTE.cruise : 0;
  }

  /** Moves the body as it was steered, and then the model. */
  endTick(): void {
    const { motion, isRidden, facts } = this;
    // The rider steers, so the pet goes wherever the sandbox's owner is put.
    if (isRidden && facts.owner) motion.walkTo(facts.owner, 1);
    motion.advance(this.tick);
    this.animation.advance({ isMoving: motion.isMoving, isSwimming: motion.isSwimming, isRidden });
  }

  refresh(): void {
    this.facts = this.readFacts();
  }

  raining(): boolean {
    if (this.tick - this.rainCheckedAt >= RAIN_CHECK_TICKS) {
      const { position } = this.facts;
      this.rainCheckedAt = this.tick;
      this.isRaining =
        this.is('rain') &&
        (!this.terrain.isOver('leaves', position) || this.terrain.topBelow(position) > GROUND);
    }
    return this.isRaining;
  }

  require(...needed: Control[]): void {
    const { controls, isSensor } = this.caller;
    if (!controls)
      throw new LuaRaise(
        `it belongs in a behavior’s start, tick or stop, not in ${isSensor ? 'a sensor' : 'can_start or can_continue'}`,
      );
    const missing = needed.filter((control) => !controls.includes(control));
    if (missing.length > 0)
      throw new LuaRaise(
        `the behavior has to list ${missing.map((control) => `ai.controls.${control}`).join(' and ')} in its controls`,
      );
  }

  effect(name: string, detail?: string): void {
    this.body.log('effect', name, detail ?? `by ${this.caller.label}`);
  }

  notSimulated(name: string): undefined {
    this.warn(
      'not-simulated',
      `Segue does not simulate ${name}, and gives an empty answer for it.`,
    );
    return undefined;
  }

  private readFacts(): Facts {
    const { position } = this.motion;
    const owner = this.is('wild') ? null : this.terrain.spotOf('owner');
    const home = this.is('wild') ? this.terrain.spotOf('home') : null;
    return { position, owner, home, ownerDistance: distanceBetween(position, owner) };
  }
}
