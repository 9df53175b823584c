import { FlatWorld, USUAL_BOUNDS, inside } from '../../runtime/behavior/flat-world.ts';
import type { Change } from '../../runtime/behavior/model.ts';
import { FIRST_SENSES, type Point, type Thing, type Value } from '../../runtime/behavior/world.ts';
import type { Random } from '../../runtime/common/random.ts';

/** The sandbox reaches this far from its middle. */
export const ARENA = USUAL_BOUNDS;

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

export function insideArena(point: Point): Point {
  return inside(point, ARENA);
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

/** The editor's world, which starts with some things in it. */
export class SandboxWorld extends FlatWorld<Places> {
  constructor(variables: Readonly<Record<string, Value>>, random: Random) {
    super(variables, random, FIRST_PLACES);
  }
}

/** Only a Lua pet knows of these. */
export const PET_THINGS = ['campfire', 'leaves', 'crop'] as const;

export type SandboxThing = Thing | (typeof PET_THINGS)[number];
