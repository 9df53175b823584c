import { luaComment, luaKey } from '../../formats/lua/quote.ts';
import { filledLines, indented, localTable, luaBraces, luaValue } from '../../formats/lua/table.ts';
import { ascending } from '../../runtime/common/collections.ts';
import { allStates } from '../../runtime/controller/model.ts';
import type { Router } from '../../runtime/controller/routes.ts';
import type { ModuleDraft } from '../lua/draft.ts';

/** How routes arrive in one state, as the items of three Lua tables. */
interface Arrivals {
  hops: string[];
  via: string[];
  last: string[];
  latestStop: number;
}

const EXPLANATION = [
  '-- Routes are read backwards from their end. For each state:',
  '--   hops  the action that leads here from each neighbour',
  '--   via   pairs of a start state and the stop before this one (false: no route). A pair holds',
  "--         for all start states up to the next pair's.",
  '--   last  by start state, the stop before this one where a route ends here, if that differs',
];

/**
 * The stop before a state is mostly the same from one start to the next, so runs of starts keep the
 * table near the size of the graph, where a route for every pair would be its square.
 */
function arrivalsByState(router: Router, draft: ModuleDraft): [number, Arrivals][] {
  const links = allStates(router.controller).flatMap((from) =>
    router.linksFrom(from).map((link) => ({ from, ...link })),
  );
  const linked = [...new Set(links.flatMap(({ from, to }) => [from, to]))].sort(ascending);
  const byState = new Map<number, Arrivals>(
    linked.map((state) => [state, { hops: [], via: [], last: [], latestStop: -1 }]),
  );
  for (const { from, to, action } of links)
    byState.get(to)?.hops.push(`${luaKey(from)} = ${luaValue(draft.actionKey(action))}`);
  for (const start of linked) {
    const { previous, lastStop } = router.search(start);
    for (const [state, arrivals] of byState) {
      if (state === start) continue;
      const stop = previous[state] ?? -1;
      if (stop !== arrivals.latestStop) arrivals.via.push(`${start}, ${stop < 0 ? false : stop}`);
      arrivals.latestStop = stop;
      if (lastStop[state] !== stop) arrivals.last.push(`${luaKey(start)} = ${lastStop[state]}`);
    }
  }
  return [...byState];
}

function fieldLines(name: string, items: readonly string[]): string[] {
  const lines = filledLines(items);
  return lines.length > 1
    ? [`${name} = {`, ...indented(lines), '},']
    : [`${name} = ${luaBraces(items)},`];
}

export function routeLines(router: Router, draft: ModuleDraft): string[] {
  const { names } = draft;
  const entries = arrivalsByState(router, draft).flatMap(([state, { hops, via, last }]) => [
    `${luaKey(state)} = { ${luaComment(names.states.nameOf(state) ?? `state ${state}`)}`,
    ...indented([
      ...fieldLines('hops', hops),
      ...fieldLines('via', via),
      ...(last.length > 0 ? fieldLines('last', last) : []),
    ]),
    '},',
  ]);
  return [...EXPLANATION, ...localTable('ROUTES', entries)];
}
