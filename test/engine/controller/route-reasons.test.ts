import { describe, expect, it } from 'vitest';
import { explainRoute } from '../../../engine/controller/route-reasons.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { routerFor, type Rule } from '../../../runtime/controller/routes.ts';
import {
  NEUTRAL,
  NO_NAMES,
  WILDCARD,
  action,
  controllerOf,
  link,
} from '../../support/controllers.ts';

const explain = (actions: Action[], from: number, to: number, rule: Rule = 'flagged') =>
  explainRoute(routerFor(controllerOf(...actions), rule), from, to, NO_NAMES);

const chain = (...stops: number[]) =>
  stops.slice(1).map((to, index) => link((stops[index] ?? 0) * 10 + to, stops[index] ?? 0, to));

describe('a route', () => {
  const parallel = [action(0, 1, 2), link(1, 1, 2), link(2, 1, 2)];

  it('says why each parallel action lost', () => {
    expect(explain(parallel, 1, 2).hops[0]?.parallel).toEqual([
      { action: 0, why: 'no transition flag' },
      { action: 2, why: 'flagged too, but later in the file' },
    ]);
    expect(explain(parallel, 1, 2, 'any').hops[0]).toMatchObject({
      action: 2,
      parallel: [{ why: 'earlier in the file' }, { why: 'earlier in the file' }],
    });
  });

  it('offers the other rule only where it differs', () => {
    expect(explain(parallel, 1, 2).otherRule?.actions).toEqual([2]);
    expect(explain([link(0, 1, 2)], 1, 2).otherRule).toBeNull();
  });

  it.each([
    [chain(1, 3, 2), chain(1, 4, 2), 'its first stop, 4, is higher than 3'],
    [chain(1, 3, 8, 5, 2), chain(3, 4, 6, 2), 'its last stop, 6, is higher than 5'],
    [chain(1, 3, 4, 7, 2), chain(3, 5, 7), 'its stop 2, 5, is higher than 4'],
  ])('says why a tied route lost (%#)', (winner, loser, why) => {
    const reasons = explain([...loser, ...winner], 1, 2);
    expect(reasons).toMatchObject({ tieCount: 1, ties: [{ why }] });
    expect(reasons.summary).toContain('1 tied route');
  });

  it('warns from six hops on', () => {
    const long = chain(1, 2, 3, 4, 5, 6, 7);
    expect(explain(long, 1, 6).warning).toBeNull();
    expect(explain(long, 1, 7).warning).toContain('5 hops');
  });

  it.each([
    [1, 'already in state 1'],
    [WILDCARD, 'any state'],
    [NEUTRAL, 'neutral'],
  ])('says why none is needed to state %i', (to, words) => {
    expect(explain([], 1, to).summary).toContain(words);
  });
});

describe('no route', () => {
  it('names the fewest actions to flag, even on a longer way', () => {
    const reasons = explain(
      [action(0, 1, 3), action(1, 3, 2), ...chain(1, 4, 5), action(2, 5, 6), link(3, 6, 2)],
      1,
      2,
    );
    expect(reasons.wouldConnect).toEqual([2]);
    expect(reasons.summary).toMatch(/jumps.*flag on action 2/);
    expect(reasons.otherRule?.actions).toEqual([0, 1]);
  });

  it.each([
    [[link(0, 3, 2)], 'No action leaves'],
    [[link(0, 1, 3)], 'No action enters'],
    [[link(0, 1, 3), link(1, 4, 2)], 'No chain'],
  ])('says what is missing when no flag would help (%#)', (actions, words) => {
    expect(explain(actions, 1, 2)).toMatchObject({
      wouldConnect: [],
      summary: expect.stringContaining(words),
    });
  });
});
