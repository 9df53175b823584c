import { getOrCreate, memoize } from '../../engine/collections.ts';
import {
  findAction,
  shapeOf,
  type Action,
  type Controller,
} from '../../engine/controller/model.ts';
import { pairKey } from '../../engine/controller/route-reasons.ts';
import { eventsOfKind, type Timeline } from '../../engine/controller/timeline.ts';

export interface Topology {
  /** Parallel actions share an edge. */
  edges: Map<string, { from: number; to: number; actions: Action[] }>;
  loops: Map<number, Action[]>;
  /** Each state's neighbours in either direction, the best connected first. */
  neighbours: Map<number, number[]>;
}

export const topologyOf = memoize((controller: Controller): Topology => {
  const edges: Topology['edges'] = new Map();
  const loops: Topology['loops'] = new Map();
  const adjacent = new Map<number, Set<number>>();
  for (const action of controller.actions) {
    const { from, to } = action;
    const shape = shapeOf(controller, action);
    if (shape === 'loop') getOrCreate(loops, from, () => []).push(action);
    if (shape !== 'link') continue;
    getOrCreate(edges, pairKey(action), () => ({ from, to, actions: [] })).actions.push(action);
    getOrCreate(adjacent, from, () => new Set()).add(to);
    getOrCreate(adjacent, to, () => new Set()).add(from);
  }
  const degree = (state: number): number => adjacent.get(state)?.size ?? 0;
  const neighbours = new Map(
    [...adjacent].map(([state, others]) => [
      state,
      [...others].sort((one, other) => degree(other) - degree(one) || one - other),
    ]),
  );
  return { edges, loops, neighbours };
});

/** What to light in the graph. */
export interface Lit {
  states: ReadonlySet<number>;
  actions: ReadonlySet<number>;
  /** Pairs of states with no route, where the figure jumps. */
  jumps: readonly { from: number; to: number }[];
}

export const NOTHING_LIT: Lit = { states: new Set(), actions: new Set(), jumps: [] };

export function litBy(timeline: Timeline, controller: Controller): Lit {
  const actions = new Set(
    timeline.plays.flatMap((play) => (play.layer === null ? [play.action] : [])),
  );
  const jumps = eventsOfKind(timeline, 'leg').filter((leg) => !leg.route.found);
  const ends = [...actions]
    .flatMap((id) => findAction(controller, id) ?? [])
    .flatMap(({ from, to }) => [from, to]);
  return {
    states: new Set([timeline.from, ...ends, ...jumps.map((jump) => jump.to)]),
    actions,
    jumps: [
      ...new Map(jumps.map(({ from, to }) => [pairKey({ from, to }), { from, to }])).values(),
    ],
  };
}
