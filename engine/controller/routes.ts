import { ascending, getOrCreate, memoize } from '../collections.ts';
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
}

const KEPT_SEARCHES = 256;

export function isLink(controller: Controller, { from, to }: Action): boolean {
  return from !== to && isOrdinaryState(controller, from) && isOrdinaryState(controller, to);
}

/** BuildTransition: finds the route between two animation states. */
export class Router {
  private readonly actionByPair = new Map<number, Map<number, number>>();
  private readonly links = new Map<number, Link[]>();
  private readonly searches = new Map<number, Search>();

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

  /** The route to every other ordinary state that has one. */
  routesFrom(from: number): PairRoute[] {
    if (!this.links.has(from)) return [];
    const search = this.search(from);
    const routes: PairRoute[] = [];
    search.hops.forEach((hops, to) => {
      if (hops > 0)
        routes.push({ from, to, actions: this.actionsAlong(this.statesTo(to, search)) });
    });
    return routes;
  }

  allRoutes(): PairRoute[] {
    return ordinaryStates(this.controller).flatMap((from) => this.routesFrom(from));
  }

  actionsAlong(states: readonly number[]): number[] {
    const actions: number[] = [];
    for (let stop = 1; stop < states.length; stop++) {
      actions.push(this.linkBetween(states[stop - 1] ?? -1, states[stop] ?? -1) ?? -1);
    }
    return actions;
  }

  search(from: number): Search {
    if (this.searches.size >= KEPT_SEARCHES && !this.searches.has(from)) this.searches.clear();
    return getOrCreate(this.searches, from, () => this.searchFrom(from));
  }

  /**
   * Ties go to the lowest first stop, then the lowest last stop, then the stops between in order.
   * Visiting links in order makes `previous` spell the lowest sequence of stops to each state, which
   * settles the first and third rule; only the last stop has to be chosen separately.
   */
  private searchFrom(start: number): Search {
    const blank = (): Int32Array => new Int32Array(this.controller.stateCount).fill(-1);
    const [hops, previous, lastStop, firstStop] = [blank(), blank(), blank(), blank()];
    hops[start] = 0;
    const queue = [start];
    for (const state of queue) {
      const nextHops = (hops[state] ?? 0) + 1;
      for (const { to } of this.linksFrom(state)) {
        if (hops[to] === -1) {
          hops[to] = nextHops;
          previous[to] = lastStop[to] = state;
          firstStop[to] = state === start ? to : (firstStop[state] ?? -1);
          queue.push(to);
        } else if (
          hops[to] === nextHops &&
          firstStop[to] === firstStop[state] &&
          state < (lastStop[to] ?? -1)
        ) {
          lastStop[to] = state;
        }
      }
    }
    return { hops, previous, lastStop };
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
