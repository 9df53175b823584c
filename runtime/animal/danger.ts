import { advanced, awayFrom, copyOf, directionIn, dot } from './geometry.ts';
import type { Threat } from './inputs.ts';
import type { Vector } from './model.ts';
import {
  attackOn,
  chooseTarget,
  distanceTo,
  hasReached,
  isBlocked,
  move,
  stand,
  type Plan,
  type Situation,
} from './situation.ts';
import { INSTANT, type ThreatMemory } from './state.ts';

/** The cosine of 45°: an escape goal farther than this off the best direction is replaced. */
const STILL_AWAY = Math.SQRT1_2;

function isVisible(threat: Threat): boolean {
  return threat.visible !== false;
}

function agedMemory(situation: Situation, memory: ThreatMemory): ThreatMemory | null {
  const { config, observed } = situation;
  const secondsUnseen = memory.secondsUnseen + observed.dt;
  const inSight = chooseTarget(
    situation,
    observed.threats,
    config.senseRadius,
    isVisible,
    memory.id,
  );
  const isOver =
    inSight?.id === memory.id ||
    secondsUnseen + INSTANT >= config.threatMemory ||
    distanceTo(situation, memory.position) > config.safeRadius;
  return isOver ? null : { id: memory.id, position: memory.position, secondsUnseen };
}

/** The goal holds still while it serves, so that the game has time to find a path to it. */
function escapeGoal(situation: Situation, threat: Vector): Vector {
  const { config, state, observed } = situation;
  const away = awayFrom(config, threat, observed.position);
  const kept = state.escapeGoal;
  const stillServes =
    kept &&
    !hasReached(situation, kept) &&
    dot(directionIn(config.space, observed.position, kept), away) >= STILL_AWAY;
  return stillServes ? kept : advanced(observed.position, away, config.safeRadius);
}

function react(situation: Situation, { id, position }: ThreatMemory, seen: Threat | null): Plan {
  const { config, state, observed } = situation;
  const who = seen ? id : `where ${id} was last seen`;
  const attack = seen && attackOn(situation, seen);
  if (config.temperament === 'aggressive') {
    return move('defend', `Aggressive, so charging at ${who}`, 'chase', position, attack);
  }

  const goal = (state.escapeGoal = escapeGoal(situation, position));
  const isCornered = observed.cornered === true || isBlocked(situation, goal);
  if (config.temperament === 'defensive') {
    if (isCornered) return stand('defend', `Cornered, so facing ${who}`, attack);
    if (seen && distanceTo(situation, position) <= config.defendDistance) {
      return stand('defend', `Fighting back, as ${id} is too close`, attack);
    }
  }
  return isCornered
    ? stand('flee', `Cornered by ${id}, and too timid to fight`)
    : move('flee', `Running from ${who}`, 'run', goal);
}

/** Updates fear and the memory of a threat, and answers the threat if there is one. */
export function planForDanger(situation: Situation): Plan | null {
  const { config, state, observed } = situation;
  const radius = state.threat ? config.safeRadius : config.dangerRadius;
  const seen = chooseTarget(situation, observed.threats, radius, isVisible);
  if (seen) {
    state.fear = 1;
    state.threat = { id: seen.id, position: copyOf(seen.position), secondsUnseen: 0 };
  } else {
    state.fear = Math.max(0, state.fear - config.fearDecay * observed.dt);
    state.threat &&= agedMemory(situation, state.threat);
  }
  if (state.threat) return react(situation, state.threat, seen);
  state.escapeGoal = null;
  return null;
}
