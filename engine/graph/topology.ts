import { getOrCreate, memoize } from '../../runtime/common/collections.ts';
import { shapeOf, type Action, type Controller } from '../../runtime/controller/model.ts';
import { pairKey } from '../controller/route-reasons.ts';

export interface Topology {
  /** Parallel actions share an edge. */
  edges: Map<string, { from: number; to: number; actions: Action[] }>;
  loops: Map<number, Action[]>;
  /** Each state's neighbours in either direction, the best connected first. */
  neighbours: Map<number, number[]>;
}

/** A model's graph shows it. An SCP, which is known by its neutral state, has hundreds of containers there. */
export function showsAnyState({ neutral }: Controller): boolean {
  return neutral === null;
}

function findTopology(controller: Controller): Topology {
  const edges: Topology['edges'] = new Map();
  const loops: Topology['loops'] = new Map();
  const adjacent = new Map<number, Set<number>>();
  for (const action of controller.actions) {
    const { from, to } = action;
    const shape = shapeOf(controller, action);
    if (from === to && (shape === 'loop' || showsAnyState(controller)))
      getOrCreate(loops, from, () => []).push(action);
    if (shape !== 'link' && !(showsAnyState(controller) && from !== to)) continue;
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
}

export const topologyOf = memoize(findTopology);

/** What a special state is called while it has no name. */
export function roleOfState(controller: Controller, state: number): string | undefined {
  if (state === controller.wildcard) return showsAnyState(controller) ? 'Any state' : 'wildcard';
  return state === controller.neutral ? 'neutral' : undefined;
}
