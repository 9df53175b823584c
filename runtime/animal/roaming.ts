import { advanced, awayFrom, drawOffset } from './geometry.ts';
import type { HerdMember } from './inputs.ts';
import type { Vector } from './model.ts';
import {
  chooseTarget,
  distanceTo,
  hasReached,
  isBlocked,
  move,
  stand,
  type Plan,
  type Situation,
} from './situation.ts';
import { INSTANT, draw } from './state.ts';

function wanderGoal(situation: Situation): Vector | null {
  const { config, state, observed } = situation;
  if (config.wanderRadius === 0) return null;
  if (state.secondsToWander <= INSTANT) {
    const offset = drawOffset(config.space, () => draw(state));
    state.wanderGoal = advanced(state.home ?? observed.position, offset, config.wanderRadius);
    state.secondsToWander = config.wanderInterval;
  }
  const goal = state.wanderGoal;
  if (goal && (hasReached(situation, goal) || isBlocked(situation, goal))) state.wanderGoal = null;
  return state.wanderGoal;
}

/** A search is a wander without the pauses. */
export function searchGoal(situation: Situation): Vector | null {
  if (!situation.state.wanderGoal) situation.state.secondsToWander = 0;
  return wanderGoal(situation);
}

function isCompanion({ id, species }: HerdMember, { config }: Situation): boolean {
  return id !== config.animalId && (species ?? config.species) === config.species;
}

function middleOfHerd(situation: Situation, herd: readonly HerdMember[]): Vector | null {
  let x = 0;
  let y = 0;
  let z = 0;
  let size = 0;
  for (const member of herd) {
    const { position } = member;
    if (!isCompanion(member, situation)) continue;
    if (distanceTo(situation, position) > situation.config.herdRadius) continue;
    x += position[0];
    y += position[1];
    z += position[2];
    size++;
  }
  return size === 0 ? null : [x / size, y / size, z / size];
}

function keepApart(situation: Situation, herd: readonly HerdMember[]): Plan | null {
  const { config, observed } = situation;
  const near = chooseTarget(situation, herd, config.separationDistance - INSTANT, isCompanion);
  if (!near) return null;
  const away = awayFrom(config, near.position, observed.position);
  const goal = advanced(near.position, away, config.separationDistance + config.arrivalRadius);
  return isBlocked(situation, goal)
    ? null
    : move('wander', `Making room for ${near.id}`, 'walk', goal);
}

function rejoin(situation: Situation, herd: readonly HerdMember[]): Plan | null {
  const { followDistance, separationDistance } = situation.config;
  const middle = middleOfHerd(situation, herd);
  // Stopping right on the line would make it start and stop on every step of a moving herd.
  const allowed = situation.state.rejoining
    ? (followDistance + separationDistance) / 2
    : followDistance;
  if (!middle || distanceTo(situation, middle) <= allowed) return null;
  if (hasReached(situation, middle) || isBlocked(situation, middle)) return null;
  return move('wander', 'Too far from the herd, so rejoining it', 'walk', middle);
}

function planForHerd(situation: Situation): Plan | null {
  const { herd } = situation.observed;
  const apart = herd ? keepApart(situation, herd) : null;
  const rejoining = herd && !apart ? rejoin(situation, herd) : null;
  situation.state.rejoining = rejoining !== null;
  return apart ?? rejoining;
}

/** What it does with no threat and no need that it can see to. */
export function planForLeisure(situation: Situation): Plan {
  const { state } = situation;
  const withHerd = planForHerd(situation);
  if (withHerd) {
    // The stroll that led it astray would only do so again.
    state.wanderGoal = null;
    return withHerd;
  }
  const mood = state.pressing.fatigue ? 'Tired but unable to rest here' : 'Content';
  const goal = wanderGoal(situation);
  return goal
    ? move('wander', `${mood}, so strolling near home`, 'walk', goal)
    : stand('idle', `${mood}, with nowhere to go`);
}
