import { groupBy, memoize, sameItems } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import type { Action, Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import {
  MOST_HOPS,
  isLink,
  otherRule,
  routerFor,
  type Route,
  type Router,
  type Rule,
} from '../../runtime/controller/routes.ts';

export interface HopReason {
  action: number;
  from: number;
  to: number;
  why: string;
  /** Other actions between the same two states. */
  parallel: { action: number; why: string }[];
}

export interface RouteReasons {
  route: Route;
  summary: string;
  hops: HopReason[];
  /** Routes that are just as short. At most `LISTED_TIES` of `tieCount` are listed. */
  ties: { states: number[]; actions: number[]; why: string }[];
  tieCount: number;
  /** With no route: the fewest unflagged actions that would give one if they were flagged. */
  wouldConnect: number[];
  /** What the other rule gives, where that differs. */
  otherRule: Route | null;
  warning: string | null;
}

const LISTED_TIES = 8;

export function pairKey({ from, to }: { from: number; to: number }): string {
  return `${from}>${to}`;
}

export const actionsByPair = memoize((controller: Controller) =>
  groupBy(controller.actions, pairKey),
);

/** A route, with why each hop won and each alternative lost. */
export function explainRoute(router: Router, from: number, to: number, names: Names): RouteReasons {
  const route = router.route(from, to);
  const other = routerFor(router.controller, otherRule(router.rule)).route(from, to);
  const shortest = route.actions.length > 1 ? shortestPaths(router, from, to) : null;
  const tieCount = shortest ? shortest.total - 1 : 0;
  const wouldConnect = route.found ? [] : fewestToFlag(router, from, to);
  return {
    route,
    summary: route.found
      ? summarise(router.controller, route, to, tieCount, names)
      : summariseJump(router, from, to, wouldConnect, names),
    hops: route.actions.map((action, hop) =>
      explainHop(router, action, route.states[hop] ?? from, route.states[hop + 1] ?? to),
    ),
    ties: (shortest?.paths ?? [])
      .filter((states) => !sameItems(states, route.states))
      .slice(0, LISTED_TIES)
      .map((states) => ({
        states,
        actions: router.actionsAlong(states),
        why: whyTieLost(states, route.states),
      })),
    tieCount,
    wouldConnect,
    otherRule:
      other.found === route.found && sameItems(other.actions, route.actions) ? null : other,
    warning:
      route.actions.length > MOST_HOPS && !names.hasModel
        ? `The game may give up on this route: the engine that Petz descends from stops at ${MOST_HOPS} hops.`
        : null,
  };
}

function summarise(
  controller: Controller,
  route: Route,
  to: number,
  tieCount: number,
  names: Names,
): string {
  const hops = count(route.actions.length, 'hop');
  if (tieCount > 0)
    return `${hops}, the fewest possible; it beats ${count(tieCount, 'tied route')}.`;
  if (route.actions.length > 0) return `${hops}; no other way is as short.`;
  if (to === controller.wildcard) return 'No route is needed: it starts from any state.';
  if (route.states.length === 1) return `No route is needed: already in ${names.state(to)}.`;
  return 'No route is built to or from the neutral state.';
}

function summariseJump(
  router: Router,
  from: number,
  to: number,
  wouldConnect: readonly number[],
  names: Names,
): string {
  const jump = `No route from ${names.state(from)} to ${names.state(to)}, so the figure jumps.`;
  if (wouldConnect.length > 0) {
    const missing = wouldConnect.map((action) => names.action(action)).join(' and ');
    return names.hasModel
      ? `${jump} Routes may not use ${missing}, which would give one.`
      : `${jump} The transition flag on ${missing} would give one.`;
  }
  const links = router.controller.actions.filter((action) => isLink(router.controller, action));
  if (!links.some((link) => link.from === from)) return `${jump} No action leaves the first.`;
  if (!links.some((link) => link.to === to)) return `${jump} No action enters the second.`;
  return `${jump} No chain of actions joins them${names.hasModel ? '' : ', flagged or not'}.`;
}

function explainHop(router: Router, winner: number, from: number, to: number): HopReason {
  const candidates = actionsByPair(router.controller).get(pairKey({ from, to })) ?? [];
  const rivals = candidates.filter((action) => action.id !== winner);
  return {
    action: winner,
    from,
    to,
    why: whyHopWon(router.rule, rivals),
    parallel: rivals.map((rival) => ({ action: rival.id, why: whyRivalLost(router.rule, rival) })),
  };
}

function whyHopWon(rule: Rule, rivals: readonly Action[]): string {
  if (rivals.length === 0) return 'the only action between these states';
  if (rule === 'any') return 'the last action in the file between these states';
  const which = rivals.some((rival) => rival.flagged) ? 'first' : 'only';
  return `the ${which} flagged action between these states`;
}

function whyRivalLost(rule: Rule, rival: Action): string {
  if (rule === 'any') return 'earlier in the file';
  return rival.flagged ? 'flagged too, but later in the file' : 'no transition flag';
}

function whyTieLost(loser: readonly number[], winner: readonly number[]): string {
  const firstDifference = loser.findIndex((state, stop) => state !== winner[stop]);
  const last = loser.length - 2;
  const stop = firstDifference > 1 && loser[last] !== winner[last] ? last : firstDifference;
  const which = stop === 1 ? 'first stop' : stop === last ? 'last stop' : `stop ${stop}`;
  return `its ${which}, ${loser[stop]}, is higher than ${winner[stop]}`;
}

/** Counts every shortest path, and lists the first few. */
function shortestPaths(
  router: Router,
  from: number,
  to: number,
): { total: number; paths: number[][] } {
  const { hops } = router.search(from);
  const onward = (state: number): number[] =>
    router
      .linksFrom(state)
      .map((link) => link.to)
      .filter((next) => hops[next] === (hops[state] ?? 0) + 1);

  const ways = new Map([[to, 1]]);
  const nearer = [...hops.keys()]
    .filter((state) => hops[state] !== -1 && (hops[state] ?? 0) < (hops[to] ?? 0))
    .sort((one, other) => (hops[other] ?? 0) - (hops[one] ?? 0));
  for (const state of nearer) {
    ways.set(
      state,
      onward(state).reduce((sum, next) => sum + (ways.get(next) ?? 0), 0),
    );
  }

  let paths = [[from]];
  for (let hop = 0; hop < (hops[to] ?? 0); hop++) {
    paths = paths
      .flatMap((path) =>
        onward(path.at(-1) ?? from).flatMap((next) => (ways.get(next) ? [[...path, next]] : [])),
      )
      .slice(0, LISTED_TIES + 1);
  }
  return { total: ways.get(from) ?? 1, paths };
}

/** Searches outwards one flag at a time: existing links are free, and each unflagged one costs one. */
function fewestToFlag(router: Router, from: number, to: number): number[] {
  const everyLink = routerFor(router.controller, 'any');
  const needed = new Map<number, number[]>([[from, []]]);
  for (let frontier = [from]; frontier.length > 0 && !needed.has(to);) {
    for (const state of frontier) {
      for (const link of router.linksFrom(state)) {
        if (needed.has(link.to)) continue;
        needed.set(link.to, needed.get(state) ?? []);
        frontier.push(link.to);
      }
    }
    frontier = frontier.flatMap((state) =>
      everyLink.linksFrom(state).flatMap((link) => {
        if (needed.has(link.to)) return [];
        needed.set(link.to, [...(needed.get(state) ?? []), link.action]);
        return [link.to];
      }),
    );
  }
  return needed.get(to) ?? [];
}
