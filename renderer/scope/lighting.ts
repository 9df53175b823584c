import { statesBefore } from '../../engine/behavior/reach.ts';
import { pairKey } from '../../engine/controller/route-reasons.ts';
import type { Scene } from '../../engine/controller/scene.ts';
import { hubState } from '../../engine/controller/suggestions.ts';
import { eventsOfKind, playThrough, type Timeline } from '../../engine/controller/timeline.ts';
import type { Behavior } from '../../runtime/behavior/model.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import { findAction, type Controller } from '../../runtime/controller/model.ts';
import { ticksIn } from '../../runtime/controller/player.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';

/** What to light in the animation graph. */
export interface Lit {
  states: ReadonlySet<number>;
  actions: ReadonlySet<number>;
  /** Pairs of states with no route, where the figure jumps. */
  jumps: readonly { from: number; to: number }[];
}

export const NOTHING_LIT: Lit = { states: new Set(), actions: new Set(), jumps: [] };

type Stretch = Pick<Timeline, 'from' | 'plays' | 'events'>;

export function litBy(stretches: readonly Stretch[], controller: Controller): Lit {
  const actions = new Set(
    stretches.flatMap(({ plays }) =>
      plays.flatMap((play) => (play.layer === null ? [play.action] : [])),
    ),
  );
  const jumps = stretches.flatMap((stretch) =>
    eventsOfKind(stretch, 'leg').filter((leg) => !leg.route.found),
  );
  const ends = [...actions]
    .flatMap((id) => findAction(controller, id) ?? [])
    .flatMap(({ from, to }) => [from, to]);
  return {
    states: new Set([
      ...stretches.map(({ from }) => from),
      ...ends,
      ...jumps.map((jump) => jump.to),
    ]),
    actions,
    jumps: [
      ...new Map(jumps.map(({ from, to }) => [pairKey({ from, to }), { from, to }])).values(),
    ],
  };
}

/** The scene's own route, known before it has been played. One layout can then place it with the rest. */
export function litByRoute(controller: Controller, { from, target, rule }: Scene): Lit {
  const pushed = target && 'action' in target && findAction(controller, target.action);
  if (!pushed) return NOTHING_LIT;
  const { states, actions } = routerFor(controller, rule).route(from, pushed.from);
  return { states: new Set(states), actions: new Set([...actions, pushed.id]), jumps: [] };
}

/** The part of a long run that belongs to the push at the playhead: its hops, itself and its calls. */
export function pushAtTick(timeline: Timeline, tick: number): Stretch {
  const pushes = eventsOfKind(timeline, 'leg').filter((leg) => leg.depth === 0);
  const current = pushes.findLast(({ at }) => ticksIn(at) <= tick);
  const until = pushes.find(({ at }) => ticksIn(at) > tick)?.at ?? Infinity;
  const isInside = ({ at }: { at: number }): boolean =>
    at >= (current?.at ?? -Infinity) && at < until;
  return {
    from: current?.from ?? timeline.from,
    plays: timeline.plays.filter(isInside),
    events: timeline.events.filter(isInside),
  };
}

const MOST_ORIGINS = 6;
const MOST_SECONDS = 20;

/** A run of each script of each action that a behavior state pushes, from where the creature can be. */
export function pushesOfNode(
  behavior: Behavior,
  name: string,
  controller: Controller,
  rule: Rule,
): Stretch[] {
  const origins = statesBefore(behavior, controller, name).slice(0, MOST_ORIGINS);
  const actions = nodesOf(behavior).find((node) => node.name === name)?.routed ?? [];
  const pushes = actions.flatMap(
    (action) =>
      findAction(controller, action)?.scripts.map((_, script) => ({ action, script })) ?? [],
  );
  return (origins.length > 0 ? origins : [hubState(controller)]).flatMap((from) =>
    pushes.map((push) =>
      playThrough(controller, {
        from,
        pushes: [push],
        rule,
        seed: DEFAULT_SEED,
        mostSeconds: MOST_SECONDS,
      }),
    ),
  );
}
