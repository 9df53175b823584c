import { advanced, directionIn, distanceIn, dot, ZERO } from './geometry.ts';
import type { Vector } from './model.ts';
import { distanceTo, pathTo, type Plan, type Situation } from './situation.ts';

/** A chase closes in to this share of the attack reach, which leaves room for the target to dodge. */
const STRIKING_SHARE = 0.75;

/** Plans on half of the acceleration, so that whole time steps do not overshoot. */
function speedToStopIn({ config, observed }: Situation, gap: number): number {
  return gap > 0 ? Math.min(Math.sqrt(config.acceleration * gap), gap / observed.dt) : 0;
}

function recedingSpeed({ config, state, observed }: Situation, plan: Plan, goal: Vector): number {
  if (!state.goal || state.mode !== plan.mode || observed.dt === 0) return 0;
  const ahead = directionIn(config.space, observed.position, goal);
  return Math.max(0, (dot(goal, ahead) - dot(state.goal, ahead)) / observed.dt);
}

function speedFor(situation: Situation, plan: Plan, goal: Vector, distance: number): number {
  const { walkSpeed, runSpeed, attackReach } = situation.config;
  switch (plan.gait) {
    case 'walk':
      return Math.min(walkSpeed, speedToStopIn(situation, distance));
    case 'run':
      return runSpeed;
    case 'chase': {
      const closing = speedToStopIn(situation, distance - attackReach * STRIKING_SHARE);
      return Math.min(runSpeed, closing + recedingSpeed(situation, plan, goal));
    }
  }
}

function accelerateTo({ config, observed }: Situation, wanted: Vector): Vector {
  const { velocity, dt } = observed;
  const change = distanceIn(config.space, velocity, wanted);
  const most = config.acceleration * dt;
  if (change > most) return advanced(velocity, directionIn(config.space, velocity, wanted), most);
  return [wanted[0], config.space === 'free' ? wanted[1] : velocity[1], wanted[2]];
}

export function halt({ config, observed }: Situation): Vector {
  return [0, config.space === 'free' ? 0 : observed.velocity[1], 0];
}

/** The next velocity. The state must still hold the mode and goal of the step before. */
export function steer(situation: Situation, plan: Plan): Vector {
  const { config, observed } = situation;
  const { goal } = plan;
  if (!goal) return accelerateTo(situation, ZERO);
  const path = pathTo(situation, goal);
  if (observed.navigation && !path?.reachable) return halt(situation);

  const waypoint = path?.waypoint ?? goal;
  const distance = distanceTo(situation, waypoint) + distanceIn(config.space, waypoint, goal);
  const heading = directionIn(config.space, observed.position, waypoint);
  return accelerateTo(
    situation,
    advanced(ZERO, heading, speedFor(situation, plan, goal, distance)),
  );
}
