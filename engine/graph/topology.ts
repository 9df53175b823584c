import { getOrCreate } from '../collections.ts';
import { carriedOverEdits, hasSameEnds, withReplacement } from '../controller/carry-over.ts';
import { shapeOf, type Action, type Controller } from '../controller/model.ts';
import { pairKey } from '../controller/route-reasons.ts';

export interface Topology {
  /** Parallel actions share an edge. */
  edges: Map<string, { from: number; to: number; actions: Action[] }>;
  loops: Map<number, Action[]>;
  /** Each state's neighbours in either direction, the best connected first. */
  neighbours: Map<number, number[]>;
}

function findTopology(controller: Controller): Topology {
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
}

export const topologyOf = carriedOverEdits(findTopology, (topology, replacement) => {
  if (!hasSameEnds(replacement)) return null;
  const { edges, loops } = topology;
  const { from, to } = replacement.after;
  const key = pairKey({ from, to });
  const [parallel, looping] = [edges.get(key)?.actions, from === to && loops.get(from)];
  if (looping)
    return { ...topology, loops: new Map(loops).set(from, withReplacement(looping, replacement)) };
  if (!parallel) return topology;
  const actions = withReplacement(parallel, replacement);
  return { ...topology, edges: new Map(edges).set(key, { from, to, actions }) };
});
