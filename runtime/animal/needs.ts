import type { AnimalConfig } from './config.ts';
import { ZERO, copyOf, distanceIn } from './geometry.ts';
import type { Prey, Resource } from './inputs.ts';
import { NEEDS, type Need } from './model.ts';
import { searchGoal } from './roaming.ts';
import {
  attackOn,
  chooseTarget,
  hasReached,
  isBlocked,
  move,
  stand,
  type Plan,
  type Situation,
} from './situation.ts';
import type { AnimalState } from './state.ts';

const TOO_AFRAID_TO_REST = 0.5;

const APPETITES = {
  hunger: {
    feeling: 'Hungry',
    search: 'search_food',
    kind: 'eat',
    what: 'food',
    portion: 'biteAmount',
  },
  thirst: {
    feeling: 'Thirsty',
    search: 'search_water',
    kind: 'drink',
    what: 'water',
    portion: 'sipAmount',
  },
} as const;

type Appetite = keyof typeof APPETITES;

function presses(config: AnimalConfig, value: number, didPress: boolean): boolean {
  return didPress ? value > config.satisfiedThreshold : value >= config.needThreshold;
}

export function growNeeds({ config, state, observed }: Situation): void {
  const { needs, pressing } = state;
  const speed = distanceIn(config.space, ZERO, observed.velocity);
  const effort = speed > 0 ? Math.min(1, speed / config.runSpeed) : 0;
  needs.hunger = Math.min(1, needs.hunger + config.hungerRate * observed.dt);
  needs.thirst = Math.min(1, needs.thirst + config.thirstRate * observed.dt);
  needs.fatigue = Math.min(1, needs.fatigue + config.fatigueRate * effort * observed.dt);
  pressing.hunger = presses(config, needs.hunger, pressing.hunger);
  pressing.thirst = presses(config, needs.thirst, pressing.thirst);
  pressing.fatigue = presses(config, needs.fatigue, pressing.fatigue);
}

/** Settles a satisfied need at once, before the next step can nudge it back over the line. */
export function setNeed(config: AnimalConfig, state: AnimalState, need: Need, value: number): void {
  state.needs[need] = value;
  if (value <= config.satisfiedThreshold) state.pressing[need] = false;
}

export function relieve(
  config: AnimalConfig,
  state: AnimalState,
  need: Need,
  amount: number,
): void {
  // Without the rounding, 0.8 - 0.1 is 0.7000000000000001.
  setNeed(config, state, need, Math.max(0, Math.round((state.needs[need] - amount) * 1e12) / 1e12));
}

function isAvailable({ accessible, position }: Resource, situation: Situation): boolean {
  return accessible && (hasReached(situation, position) || !isBlocked(situation, position));
}

function isWater(resource: Resource, situation: Situation): boolean {
  return resource.kind === 'water' && isAvailable(resource, situation);
}

function isFood(resource: Resource, situation: Situation): boolean {
  const shuns = resource.kind === 'plant' ? 'carnivore' : 'herbivore';
  return (
    resource.kind !== 'water' && situation.config.diet !== shuns && isAvailable(resource, situation)
  );
}

function isCatchable(prey: Prey, situation: Situation): boolean {
  return !isBlocked(situation, prey.position) || attackOn(situation, prey) !== null;
}

function consume(situation: Situation, need: Appetite): Plan | null {
  const { config, state, observed, pending } = situation;
  const suits = need === 'hunger' ? isFood : isWater;
  const found = chooseTarget(
    situation,
    observed.resources,
    config.senseRadius,
    suits,
    pending?.target,
  );
  if (!found) return null;
  const { feeling, search, kind, portion } = APPETITES[need];
  if (!hasReached(situation, found.position)) {
    return move(search, `${feeling}, so heading for ${found.id}`, 'walk', copyOf(found.position));
  }
  const amount = Math.min(config[portion], state.needs[need]);
  return stand(kind, `${feeling}, and ${found.id} is within reach`, {
    kind,
    target: found.id,
    amount,
  });
}

function hunt(situation: Situation): Plan | null {
  const { config, observed, pending } = situation;
  if (config.diet === 'herbivore') return null;
  const prey = chooseTarget(
    situation,
    observed.prey,
    config.senseRadius,
    isCatchable,
    pending?.target,
  );
  if (!prey) return null;
  const reason = `Hungry with no food in sight, so hunting ${prey.id}`;
  return move('hunt', reason, 'chase', copyOf(prey.position), attackOn(situation, prey));
}

function rest({ state, observed }: Situation): Plan | null {
  const mayRest = observed.canRest !== false && state.fear < TOO_AFRAID_TO_REST;
  return mayRest ? stand('rest', 'Tired, and it is safe to rest here') : null;
}

function planToMeet(situation: Situation, need: Need): Plan | null {
  if (need === 'fatigue') return rest(situation);
  return consume(situation, need) ?? (need === 'hunger' ? hunt(situation) : null);
}

function search(situation: Situation, need: Appetite): Plan {
  const { feeling, search: mode, what } = APPETITES[need];
  const reason = `${feeling}, with no ${what} to be had in sight`;
  const goal = searchGoal(situation);
  return goal ? move(mode, reason, 'walk', goal) : stand(mode, reason);
}

/** Sees to the need in hand, else to the greatest that can be met, else goes looking. */
export function planForNeeds(situation: Situation): Plan | null {
  const { state } = situation;
  const { needs, pressing, serving } = state;
  state.serving = null;
  if (!pressing.hunger && !pressing.thirst && !pressing.fatigue) return null;

  let best: Plan | null = null;
  let greatest = -1;
  for (const need of NEEDS) {
    const urgency = need === serving ? Infinity : needs[need];
    const plan = pressing[need] && urgency > greatest ? planToMeet(situation, need) : null;
    if (!plan) continue;
    best = plan;
    greatest = urgency;
    state.serving = need;
  }
  if (best) return best;
  if (pressing.hunger && (!pressing.thirst || needs.hunger > needs.thirst))
    return search(situation, 'hunger');
  return pressing.thirst ? search(situation, 'thirst') : null;
}
