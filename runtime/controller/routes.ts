import { ascending, getOrCreate, memoize } from '../common/collections.ts';
import {
  hasState,
  isOrdinaryState,
  isSpecialState,
  ordinaryStates,
  type Action,
  type Controller,
} from './model.ts';

/** `flagged` links a pair by its first flagged action; `any` by its last action, flagged or not. */
export type Rule = 'flagged' | 'any';

export const RULES = ['flagged', 'any'] as const;

/** The engine that Petz descends from gives up on longer routes. */
export const MOST_HOPS = 5;

export interface Route {
  found: boolean;
  /** The hops. Empty where none is needed, or none was found. */
  actions: number[];
  /** Both ends and every stop between. Empty where no route was found. */
  states: number[];
}

export interface PairRoute {
  from: number;
  to: number;
  actions: number[];
}

export interface Link {
  to: number;
  action: number;
}

/** One breadth-first search. Each array is indexed by state and holds -1 where it has no value. */
export interface Search {
  hops: Int32Array;
  /** The stop before this state when a longer route passes through it. */
  previous: Int32Array;
  /** The stop before this state when a route ends in it. */
  lastStop: Int32Array;
  /** The link from `previous`, and the one from `lastStop`, by their place among all links. */
  previousLink: Int32Array;
  lastLink: Int32Array;
}

/** Searches are kept until their states add up to this. */
const KEPT_SEARCH_STATES = 100_000;

export function isLink(controller: Controller, { from, to }: Action): boolean {
  return from !== to && isOrdinaryState(controller, from) && isOrdinaryState(controller, to);
}

/** BuildTransition: finds the route between two animation states. */
export class Router {
  private readonly actionByPair = new Map<number, Map<number, number>>();
  private readonly links = new Map<number, Link[]>();
  private readonly searches = new Map<number, Search>();
  /** Every link, state after state, for the search to run through. */
  private readonly linkEnds: number[] = [];
  private readonly linkActions: number[] = [];
  private readonly firstLinks: Int32Array;

  constructor(
    readonly controller: Controller,
    readonly rule: Rule,
  ) {
    for (const action of controller.actions) {
      if (!isLink(controller, action) || (rule === 'flagged' && !action.flagged)) continue;
      const targets = getOrCreate(this.actionByPair, action.from, () => new Map<number, number>());
      if (rule === 'any' || !targets.has(action.to)) targets.set(action.to, action.id);
    }
    for (const [from, targets] of this.actionByPair) {
      const links = [...targets].map(([to, action]) => ({ to, action }));
      this.links.set(
        from,
        links.sort((one, other) => ascending(one.to, other.to)),
      );
    }
    this.firstLinks = new Int32Array(controller.stateCount + 1);
    for (let state = 0; state < controller.stateCount; state++) {
      for (const { to, action } of this.linksFrom(state)) {
        this.linkEnds.push(to);
        this.linkActions.push(action);
      }
      this.firstLinks[state + 1] = this.linkEnds.length;
    }
  }

  /** In order of the state that they lead to. */
  linksFrom(state: number): readonly Link[] {
    return this.links.get(state) ?? [];
  }

  linkBetween(from: number, to: number): number | undefined {
    return this.actionByPair.get(from)?.get(to);
  }

  route(from: number, to: number): Route {
    if (from === to || to === this.controller.wildcard) {
      return { found: true, actions: [], states: [from] };
    }
    if (isSpecialState(this.controller, from) || isSpecialState(this.controller, to)) {
      return { found: true, actions: [], states: [from, to] };
    }
    const states = hasState(this.controller, from) ? this.statesTo(to, this.search(from)) : [];
    return { found: states.length > 0, actions: this.actionsAlong(states), states };
  }

  /** The route to every other ordinary state that has one. They are added to `routes`, if given. */
  routesFrom(from: number, routes: PairRoute[] = []): PairRoute[] {
    if (!this.links.has(from)) return routes;
    const search = this.search(from);
    for (let to = 0; to < search.hops.length; to++) {
      const actions = this.hopsTo(to, search);
      if (actions) routes.push({ from, to, actions });
    }
    return routes;
  }

  allRoutes(): PairRoute[] {
    const routes: PairRoute[] = [];
    for (const from of ordinaryStates(this.controller)) this.routesFrom(from, routes);
    return routes;
  }

  /** Null for the search's own start, and for a state that it did not reach. */
  hopsTo(end: number, search: Search): number[] | null {
    const length = end < search.hops.length ? (search.hops[end] ?? 0) : 0;
    if (length <= 0) return null;
    const actions = new Array<number>(length);
    actions[length - 1] = this.linkActions[search.lastLink[end] ?? 0] ?? -1;
    for (let stop = search.lastStop[end] ?? 0, hop = length - 2; hop >= 0; hop--) {
      actions[hop] = this.linkActions[search.previousLink[stop] ?? 0] ?? -1;
      stop = search.previous[stop] ?? 0;
    }
    return actions;
  }

  /** Whether `hopsTo` would give the same here as in another router, without making either list. */
  hasSameHopsTo(end: number, search: Search, other: Router, otherSearch: Search): boolean {
    const length = Math.max(0, search.hops[end] ?? 0);
    if (length !== Math.max(0, otherSearch.hops[end] ?? 0)) return false;
    let { lastStop: stops, lastLink: links } = search;
    let { lastStop: otherStops, lastLink: otherLinks } = otherSearch;
    for (let hop = 0, stop = end, otherStop = end; hop < length; hop++) {
      if (this.linkActions[links[stop] ?? 0] !== other.linkActions[otherLinks[otherStop] ?? 0])
        return false;
      stop = stops[stop] ?? 0;
      otherStop = otherStops[otherStop] ?? 0;
      stops = search.previous;
      links = search.previousLink;
      otherStops = otherSearch.previous;
      otherLinks = otherSearch.previousLink;
    }
    return true;
  }

  actionsAlong(states: readonly number[]): number[] {
    const actions: number[] = [];
    for (let stop = 1; stop < states.length; stop++) {
      actions.push(this.linkBetween(states[stop - 1] ?? -1, states[stop] ?? -1) ?? -1);
    }
    return actions;
  }

  search(from: number): Search {
    const isFull = this.searches.size * this.controller.stateCount >= KEPT_SEARCH_STATES;
    if (isFull && !this.searches.has(from)) this.searches.clear();
    return getOrCreate(this.searches, from, () => this.searchFrom(from));
  }

  /**
   * Ties go to the lowest first stop, then the lowest last stop, then the stops between in order.
   * Visiting links in order makes `previous` spell the lowest sequence of stops to each state, which
   * settles the first and third rule; only the last stop has to be chosen separately.
   */
  private searchFrom(start: number): Search {
    const { firstLinks, linkEnds } = this;
    const size = this.controller.stateCount;
    const all = new Int32Array(size * 7).fill(-1);
    const part = (index: number): Int32Array => all.subarray(index * size, (index + 1) * size);
    const [hops, previous, lastStop, previousLink, lastLink] = [
      part(0),
      part(1),
      part(2),
      part(3),
      part(4),
    ];
    const [firstStop, queue] = [part(5), part(6)];
    hops[start] = 0;
    queue[0] = start;
    for (let next = 0, queued = hasState(this.controller, start) ? 1 : 0; next < queued; next++) {
      const state = queue[next] ?? 0;
      const nextHops = (hops[state] ?? 0) + 1;
      const end = firstLinks[state + 1] ?? 0;
      for (let link = firstLinks[state] ?? 0; link < end; link++) {
        const to = linkEnds[link] ?? 0;
        if (hops[to] === -1) {
          hops[to] = nextHops;
          previous[to] = lastStop[to] = state;
          previousLink[to] = lastLink[to] = link;
          firstStop[to] = state === start ? to : (firstStop[state] ?? -1);
          queue[queued++] = to;
        } else if (
          hops[to] === nextHops &&
          firstStop[to] === firstStop[state] &&
          state < (lastStop[to] ?? -1)
        ) {
          lastStop[to] = state;
          lastLink[to] = link;
        }
      }
    }
    return { hops, previous, lastStop, previousLink, lastLink };
  }

  private statesTo(end: number, { previous, lastStop }: Search): number[] {
    const states = [end];
    for (let stop = lastStop[end] ?? -1; stop >= 0; stop = previous[stop] ?? -1) states.push(stop);
    return states.length > 1 ? states.reverse() : [];
  }
}

const routersOf = memoize<Controller, Map<Rule, Router>>(() => new Map());

/** The one router for a controller and rule, so that its searches are shared. */
export function routerFor(controller: Controller, rule: Rule): Router {
  return getOrCreate(routersOf(controller), rule, () => new Router(controller, rule));
}

export function otherRule(rule: Rule): Rule {
  return rule === 'flagged' ? 'any' : 'flagged';
}
