import { DEFAULT_CONFIG } from '../../runtime/animal/config.ts';
import { NOTHING, bestBy, mean } from '../../runtime/common/collections.ts';
import { FlatWorld, USUAL_BOUNDS, inside } from '../../runtime/behavior/flat-world.ts';
import type { AnimalNeeds, Change } from '../../runtime/behavior/model.ts';
import {
  FIRST_SENSES,
  TICK_SECONDS,
  type Neighbour,
  type Point,
  type Thing,
  type Value,
} from '../../runtime/behavior/world.ts';
import type { Random } from '../../runtime/common/random.ts';

/** The sandbox reaches this far from its middle. */
export const ARENA = USUAL_BOUNDS;

const WIDEST = 1000;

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

export type Bounds = typeof ARENA;

/** What a scenario sets to drive the creature or its owner: a velocity, or null to let go. */
export const DRIVES = ['creatureMoves', 'ownerMoves'] as const;

/** An animal needs room to get out of a threat's sight, and a crowd room to spread. */
export function boundsFor(brain: unknown, count = 1): Bounds {
  const { kind, config } = brain as Partial<AnimalNeeds>;
  const room = Math.max(
    kind === 'needs' ? Math.min(config?.safeRadius ?? DEFAULT_CONFIG.safeRadius, WIDEST) : 0,
    1.4 * Math.sqrt(count),
  );
  return { x: Math.max(ARENA.x, Math.ceil(2 * room)), y: Math.max(ARENA.y, Math.ceil(1.5 * room)) };
}

export function isForEveryone({ set, to }: Pick<Change, 'set' | 'to'>): boolean {
  return (
    set === 'night' ||
    set === 'rain' ||
    set === 'ownerMoves' ||
    (isThing(set) && typeof to === 'object')
  );
}

/** Why a change cannot be made in a world with these variables, or null. */
export function changeFault(
  { set, to }: Omit<Change, 'tick'>,
  variables: Readonly<Record<string, Value>>,
): string | null {
  if (set === 'creature') return Array.isArray(to) ? null : 'creature takes a position, x and y';
  if ((isThing(set) || DRIVES.some((drive) => drive === set)) && !Object.hasOwn(variables, set))
    return to === null || Array.isArray(to) ? null : `${set} takes a position, x and y, or none`;
  const known = { ...variables, ...FIRST_SENSES };
  if (!Object.hasOwn(known, set)) return `there is no sense, thing or variable "${set}"`;
  if (typeof known[set] === 'boolean')
    return typeof to === 'boolean' ? null : `${set} takes true or false`;
  if (typeof to !== 'number' || !Number.isFinite(to)) return `${set} takes a number`;
  return Object.hasOwn(FIRST_SENSES, set) && (to < 0 || to > 1) ? `${set} goes from 0 to 1` : null;
}

/** The editor's world as one creature has it. */
export class SandboxWorld extends FlatWorld<Places> {
  /** As they were put there. `places` is what this creature makes of them, and of its neighbours. */
  things = FIRST_PLACES;
  neighbours: readonly Neighbour[] = NOTHING;
  drives: Readonly<Record<string, Point | null>> = {};
  /** It has been brought down by a hunter. */
  isFallen = false;
  bite?: (id: string, damage: number) => void;
  /** Where all of its kind are, itself included. */
  kin = (): Point[] => [this.creature];
  /** How it makes `places`, among other creatures. */
  private sense: ((things: Places) => Places) | null = null;

  constructor(variables: Readonly<Record<string, Value>>, random: Random, bounds = ARENA) {
    super(variables, random, FIRST_PLACES);
    this.bounds = bounds;
  }

  override set(name: string, to: Value | Point | null): void {
    const isPlace = to === null || typeof to === 'object';
    if (isPlace && DRIVES.some((drive) => drive === name))
      this.drives = { ...this.drives, [name]: to };
    else if (!isPlace || !isThing(name)) super.set(name, to);
    else {
      this.things = { ...this.things, [name]: to && inside(to, this.bounds) };
      this.places = this.sense?.(this.things) ?? this.things;
    }
  }

  override moveAt(velocityX: number, velocityY: number): void {
    if (!this.isFallen) super.moveAt(velocityX, velocityY);
  }

  moveOwner(): void {
    const [{ owner }, { ownerMoves }] = [this.things, this.drives];
    if (owner && ownerMoves)
      this.set('owner', [
        owner[0] + ownerMoves[0] * TICK_SECONDS,
        owner[1] + ownerMoves[1] * TICK_SECONDS,
      ]);
  }

  /** Makes it one of several, each with its own `spot` beside food, water and home, and a share of that beside the owner. A hunter lives on what it catches. */
  settle(spot: Point, shareByOwner: number, homeShift: Point, hunts: boolean): void {
    const moved = ([x, y]: Point, [right, down]: Point): Point =>
      inside([x + right, y + down], this.bounds);
    this.sense = (things) => {
      const [food, water, home] = [things.food, things.water, things.home].map(
        (place) => place && moved(place, spot),
      );
      return {
        ...things,
        owner:
          things.owner && moved(things.owner, [spot[0] * shareByOwner, spot[1] * shareByOwner]),
        food: hunts ? null : (food ?? null),
        water: water ?? null,
        home: home ? moved(home, homeShift) : null,
      };
    };
    this.places = this.sense(this.things);
    this.creature = this.places.home ?? this.creature;
  }

  /** A graph knows one herd, one threat and one prey, so it is given the middle of the first and the nearest of the others. */
  seeAsThings(): void {
    const { things, creature, neighbours } = this;
    const all = (kind: Neighbour['is']): Point[] =>
      neighbours.filter(({ is }) => is === kind).map(({ at }) => at);
    const nearest = (thing: 'threat' | 'prey'): Point | null =>
      bestBy(
        [...all(thing), ...(things[thing] ? [things[thing]] : [])],
        ([x, y]) => -Math.hypot(x - creature[0], y - creature[1]),
      ) ?? null;
    const kin = all('kin');
    const herd =
      kin.length > 0
        ? ([mean(kin.map(([x]) => x)), mean(kin.map(([, y]) => y))] as const)
        : things.herd;
    this.places = { ...this.places, herd, threat: nearest('threat'), prey: nearest('prey') };
  }
}

/** Only a Lua pet knows of these. */
export const PET_THINGS = ['campfire', 'leaves', 'crop'] as const;

export type SandboxThing = Thing | (typeof PET_THINGS)[number];
