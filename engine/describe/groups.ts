import { groupBy } from '../../runtime/common/collections.ts';
import { isOrdinaryState, type Controller } from '../../runtime/controller/model.ts';
import { topologyOf } from '../graph/topology.ts';
import type { Description } from './description.ts';
import { POSTURES, type PostureName } from './stance.ts';

export interface PostureGroup {
  posture: PostureName;
  /** The best connected first. */
  states: number[];
  /** Each state is with the hub that it is fewest links from. Those that reach no hub come last, with none. */
  clusters: { hub: number | null; members: number[] }[];
  /** How many links lead to each other posture, the most first. */
  leadsTo: [PostureName, number][];
}

const FEWEST_NEIGHBOURS_OF_HUB = 5;

export function postureGroups(
  controller: Controller,
  described: readonly Description[],
): PostureGroup[] {
  const { neighbours, edges } = topologyOf(controller);
  const degree = (state: number): number => neighbours.get(state)?.length ?? 0;
  const postures = new Map(described.map(({ id, posture }) => [id, posture]));
  return POSTURES.flatMap((posture): PostureGroup[] => {
    const states = [...postures.keys()]
      .filter((state) => postures.get(state) === posture && isOrdinaryState(controller, state))
      .sort((one, other) => degree(other) - degree(one));
    if (states.length === 0) return [];
    const hubs = states.filter(
      (state, rank) => rank === 0 || degree(state) >= FEWEST_NEIGHBOURS_OF_HUB,
    );
    // The lesser hubs spread first, or the greatest would take every state that it shares with them.
    const hubOf = new Map(hubs.toReversed().map((hub) => [hub, hub]));
    for (const [state, hub] of hubOf)
      for (const next of neighbours.get(state) ?? []) if (!hubOf.has(next)) hubOf.set(next, hub);
    const clusters = [...hubs, null]
      .map((hub) => ({
        hub,
        members: states.filter((state) => state !== hub && (hubOf.get(state) ?? null) === hub),
      }))
      .filter(({ hub, members }) => hub !== null || members.length > 0);
    const leaving = [...edges.values()].filter(({ from }) => states.includes(from));
    const leadsTo = [...groupBy(leaving, ({ to }) => postures.get(to) ?? posture)]
      .filter(([other]) => other !== posture)
      .map(([other, links]): [PostureName, number] => [other, links.length])
      .sort((one, other) => other[1] - one[1]);
    return [{ posture, states, clusters, leadsTo }];
  });
}
