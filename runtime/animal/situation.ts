import type { AnimalConfig } from './config.ts';
import { distanceIn } from './geometry.ts';
import type { Observation, Path } from './inputs.ts';
import type { Mode, PendingAction, Sighting, Vector } from './model.ts';
import type { AnimalState } from './state.ts';

/** What one step decides from. */
export interface Situation {
  config: AnimalConfig;
  state: AnimalState;
  observed: Observation;
  pending: PendingAction | null;
}

/** A walk ends at its goal, a run does not slow down, and a chase keeps pace within reach. */
export type Gait = 'walk' | 'run' | 'chase';

export type Deed = Omit<PendingAction, 'token'>;

/** What one step decides. */
export interface Plan {
  mode: Mode;
  reason: string;
  goal: Vector | null;
  gait: Gait;
  deed: Deed | null;
}

export function stand(mode: Mode, reason: string, deed: Deed | null = null): Plan {
  return { mode, reason, goal: null, gait: 'walk', deed };
}

export function move(
  mode: Mode,
  reason: string,
  gait: Gait,
  goal: Vector,
  deed: Deed | null = null,
): Plan {
  return { mode, reason, goal, gait, deed };
}

export function distanceTo({ config, observed }: Situation, point: Vector): number {
  return distanceIn(config.space, observed.position, point);
}

export function hasReached(situation: Situation, point: Vector): boolean {
  return distanceTo(situation, point) <= situation.config.arrivalRadius;
}

/** The listed path that ends nearest to a goal, if any ends within the arrival radius. */
export function pathTo({ config, observed }: Situation, goal: Vector): Path | null {
  if (!observed.navigation) return null;
  let found: Path | null = null;
  let limit = config.arrivalRadius;
  for (const path of observed.navigation) {
    const distance = distanceIn(config.space, path.goal, goal);
    if (distance > limit) continue;
    found = path;
    limit = distance;
  }
  return found;
}

export function isBlocked(situation: Situation, goal: Vector): boolean {
  return pathTo(situation, goal)?.reachable === false;
}

/** The nearest that suits, never the animal itself. One with the `preferred` id wins if it suits. */
export function chooseTarget<Item extends Sighting>(
  situation: Situation,
  items: readonly Item[] | undefined,
  radius: number,
  suits: (item: Item, situation: Situation) => boolean,
  preferred?: string,
): Item | null {
  if (!items) return null;
  let found: Item | null = null;
  let least = Infinity;
  for (const item of items) {
    if (item.id === situation.config.animalId) continue;
    const distance = distanceTo(situation, item.position);
    if (distance > radius || !suits(item, situation)) continue;
    if (item.id === preferred) return item;
    if (distance >= least) continue;
    found = item;
    least = distance;
  }
  return found;
}

export function attackOn(
  situation: Situation,
  target: Sighting & { lineClear?: boolean },
): Deed | null {
  const { attackReach, attackDamage } = situation.config;
  if (target.lineClear === false || distanceTo(situation, target.position) > attackReach)
    return null;
  return { kind: 'attack', target: target.id, amount: attackDamage };
}
