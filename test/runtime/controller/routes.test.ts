import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { explainRoute } from '../../../engine/controller/route-reasons.ts';
import type { Action, Controller } from '../../../runtime/controller/model.ts';
import { RULES, routerFor, type Rule } from '../../../runtime/controller/routes.ts';
import {
  NEUTRAL,
  NO_NAMES,
  WILDCARD,
  action,
  controllerOf,
  link,
} from '../../support/controllers.ts';

const hops = (controller: Controller, from: number, to: number, rule: Rule = 'flagged') =>
  routerFor(controller, rule).route(from, to).actions;

/** Flagged links along each path. Their ids count down, so that file order cannot settle a tie. */
function paths(...stops: number[][]): Controller {
  const pairs = stops.flatMap((path) =>
    path.slice(1).map((to, index) => [path[index] ?? 0, to] as const),
  );
  return {
    ...controllerOf(...pairs.map(([from, to], index) => link(99 - index, from, to))),
    stateCount: 20,
  };
}

describe('links', () => {
  const parallel = controllerOf(action(5, 1, 2), link(8, 1, 2), link(3, 1, 2), action(4, 1, 2));

  it('takes the first flagged action in file order under "flagged"', () => {
    expect(hops(parallel, 1, 2)).toEqual([8]);
  });

  it('takes the last action in file order under "any"', () => {
    expect(hops(parallel, 1, 2, 'any')).toEqual([4]);
  });

  it('finds nothing over an unflagged action, or against an arrow', () => {
    const router = routerFor(controllerOf(action(0, 1, 2), link(1, 2, 3)), 'flagged');
    expect(router.route(1, 2)).toEqual({ found: false, actions: [], states: [] });
    expect(router.route(3, 2).found).toBe(false);
  });

  it('ignores a link to a state that the file lacks', () => {
    const router = routerFor(controllerOf(link(0, 1, 50), link(1, 50, 2)), 'flagged');
    expect([
      router.route(1, 2).found,
      router.route(1, 50).found,
      router.route(50, 2).found,
    ]).toEqual([false, false, false]);
  });
});

describe('special states', () => {
  it.each([
    [1, 1],
    [1, WILDCARD],
    [1, NEUTRAL],
    [NEUTRAL, 1],
  ])('needs no hops from %i to %i', (from, to) => {
    const router = routerFor(controllerOf(link(0, 1, NEUTRAL), link(1, NEUTRAL, 1)), 'flagged');
    expect(router.route(from, to)).toMatchObject({ found: true, actions: [] });
  });

  it.each([NEUTRAL, WILDCARD])('never stops in state %i', (special) => {
    const controller = controllerOf(link(0, 1, special), link(1, special, 2));
    expect(routerFor(controller, 'any').route(1, 2).found).toBe(false);
  });

  it('routes through state 0 when the wildcard is another', () => {
    expect(hops({ ...controllerOf(link(0, 2, 0), link(1, 0, 3)), wildcard: 1 }, 2, 3)).toEqual([
      0, 1,
    ]);
  });

  it('works with neither', () => {
    const controller = { ...controllerOf(link(0, 0, 9)), neutral: null, wildcard: null };
    expect(routerFor(controller, 'flagged').allRoutes()).toEqual([
      { from: 0, to: 9, actions: [0] },
    ]);
  });
});

describe('the choice of route', () => {
  it.each([
    ['the fewest hops', [1, 8, 2], [1, 3, 4, 2]],
    ['the lowest first stop', [1, 3, 8, 2], [1, 4, 5, 2]],
    ['then the lowest last stop', [1, 3, 8, 5, 2], [1, 3, 4, 6, 2]],
    ['then the stops between, in order', [1, 3, 4, 8, 7, 2], [1, 3, 5, 6, 7, 2]],
  ])('prefers %s', (_, winner, loser) => {
    for (const controller of [paths(winner, loser), paths(loser, winner)]) {
      expect(routerFor(controller, 'flagged').route(1, 2).states).toEqual(winner);
    }
  });

  it('returns a route of more than five hops', () => {
    expect(hops(paths([1, 2, 3, 4, 5, 6, 7, 8]), 1, 8)).toHaveLength(7);
  });
});

/** Every shortest path, the best first, by trying all of them. */
function bruteForce(controller: Controller, rule: Rule, from: number, to: number) {
  const isOrdinary = (state: number) =>
    state !== controller.neutral && state !== controller.wildcard;
  const between = (start: number, end: number): Action | undefined => {
    const all = controller.actions.filter((one) => one.from === start && one.to === end);
    return rule === 'any' ? all.at(-1) : all.find((one) => one.flagged);
  };
  const states = [...Array(controller.stateCount).keys()].filter(isOrdinary);
  let open = [{ states: [from], actions: [] as number[] }];
  while (open.length > 0 && !open.some((path) => path.states.at(-1) === to)) {
    open = open.flatMap((path) =>
      states.flatMap((next) => {
        const hop = path.states.includes(next)
          ? undefined
          : between(path.states.at(-1) ?? from, next);
        return hop ? [{ states: [...path.states, next], actions: [...path.actions, hop.id] }] : [];
      }),
    );
  }
  const rank = (stops: number[]) => String.fromCharCode(stops[1] ?? 0, stops.at(-2) ?? 0, ...stops);
  return open
    .filter((path) => path.states.at(-1) === to)
    .sort((one, other) => (rank(one.states) < rank(other.states) ? -1 : 1));
}

it('agrees with brute force on random graphs, ties included', () => {
  const state = fc.integer({ min: 0, max: 11 });
  const edges = fc.array(fc.tuple(state, state, fc.nat(3)), { minLength: 18, maxLength: 32 });
  fc.assert(
    fc.property(fc.noBias(edges), fc.constantFrom(...RULES), (list, rule) => {
      const actions = list.map(([from, to, flag], id) => ({
        id,
        from,
        to,
        flagged: flag > 0,
        scripts: [],
      }));
      const controller = { stateCount: 12, wildcard: 10, neutral: 11, actions };
      const router = routerFor(controller, rule);
      for (const from of [0, 4, 9]) {
        for (const to of [1, 2, 3, 5, 6, 7, 8]) {
          const [best, ...ties] = bruteForce(controller, rule, from, to);
          expect(router.route(from, to)).toEqual({
            found: !!best,
            actions: [],
            states: [],
            ...best,
          });
          expect(explainRoute(router, from, to, NO_NAMES).tieCount).toBe(ties.length);
        }
      }
    }),
    { seed: 1, numRuns: 80 },
  );
});
