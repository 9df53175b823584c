import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffControllers, isEmptyDiff } from '../../../engine/controller/diff.ts';
import { reconnectAction } from '../../../engine/controller/edits/actions.ts';
import {
  describeActionChange,
  describeHeaderChanges,
  describeRouteChanges,
} from '../../../engine/controller/effects.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { ordinaryStates, type Action } from '../../../runtime/controller/model.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { NO_NAMES, action, container, controllerOf, link } from '../../support/controllers.ts';
import { SAMPLE, documentAt } from '../../support/creatures.ts';

const diff = (before: Action[], after: Action[]) =>
  diffControllers(controllerOf(...before), controllerOf(...after), 'flagged');

describe('a diff', () => {
  it('is empty for equal files, whatever their comments', () => {
    expect(isEmptyDiff(diff([link(0, 1, 2, 'frame 1')], [link(0, 1, 2, '# note\nframe 1')]))).toBe(
      true,
    );
  });

  it('counts the routes that it is told not to list', () => {
    const before = controllerOf(link(0, 1, 2), link(1, 2, 3), link(2, 3, 4));
    const after = controllerOf(link(0, 1, 2), link(3, 1, 3), link(2, 3, 4), link(4, 4, 5));
    const [whole, cut] = [Infinity, 2].map((most) =>
      diffControllers(before, after, 'flagged', most),
    );
    expect(whole).not.toHaveProperty('unlistedRoutes');
    expect(cut.routes).toEqual(whole.routes.slice(0, 2));
    expect(cut.unlistedRoutes).toEqual({ changed: 0, appeared: 3, vanished: 2 });
    expect(describeRouteChanges(cut)).toBe(describeRouteChanges(whole));
  });

  it('sorts ids into added, removed and changed', () => {
    const before = [0, 1, 2, 3, 4, 10].map((id) => action(id, 1, 1));
    const after = [
      action(20, 1, 1),
      action(9, 1, 1),
      action(0, 1, 1),
      action(1, 2, 2),
      link(2, 1, 1),
      action(3, 1, 1, 'frame 8'),
      { ...action(4, 1, 1), fields: { dialogRole: 0 } },
    ];
    expect(diff(before, after).actions).toEqual({
      added: [9, 20],
      removed: [10],
      changed: [1, 2, 3, 4],
    });
  });

  it('lists routes that changed, appeared and vanished', () => {
    const found = diff(
      [link(0, 1, 2), link(1, 2, 3)],
      [link(0, 1, 2), link(2, 1, 3), link(3, 4, 5)],
    );
    expect(found.routes).toEqual([
      { from: 1, to: 3, before: [0, 1], after: [2] },
      { from: 2, to: 3, before: [1], after: null },
      { from: 4, to: 5, before: null, after: [3] },
    ]);
    expect(describeRouteChanges(found)).toBe(
      '1 route changed, 1 route appeared and 1 route vanished',
    );
  });

  it('sees a route change that comes from file order alone', () => {
    const [one, other] = [link(0, 1, 2), link(1, 1, 2)];
    expect(diff([one, other], [other, one]).routes).toEqual([
      { from: 1, to: 2, before: [0], after: [1] },
    ]);
  });

  it('sees a change to the header', () => {
    const found = diffControllers(controllerOf(), { ...controllerOf(), stateCount: 11 }, 'flagged');
    expect(isEmptyDiff(found)).toBe(false);
    expect(describeHeaderChanges(found)).toEqual(['The state count is 11; it was 10.']);
  });
});

describe('the effect of an edit, in words', () => {
  it.each([
    [[], [link(0, 1, 2)], 'Added, from state 1 to state 2, with the transition flag.'],
    [[link(0, 1, 2)], [container(1, 'play 0')], 'Removed, but still called by 1.'],
    [[link(0, 1, 2)], [action(0, 1, 2)], 'Lost the transition flag.'],
    [
      [container(0)],
      [container(0, 'frame 0', 'frame 1')],
      'Has 2 scripts; it had 1. Each plays one time in 2.',
    ],
    [
      [container(0, 'frame 0', 'frame 1')],
      [container(0, 'frame 0', 'frame 2')],
      'Script 1 changed.',
    ],
    [[action(0, 1, 1)], [action(0, 1, 2)], 'each further push jumps'],
  ])('case %#', (before, after, sentence) => {
    const comparison = {
      before: controllerOf(...before),
      after: controllerOf(...after),
      rule: 'flagged',
      names: NO_NAMES,
    } as const;
    expect(describeActionChange(0, comparison)).toContain(sentence);
  });

  it.each([
    [1, 7, /Each push now goes through .*dangling.*action 2 \(stop\) and action 5/],
    [7, 1, /Each push now goes through .*action 6 \(drop\) and action 3/],
    [1, 1, /goes through .*dangling\) once/],
  ])('for making the mouse’s run go %i → %i', (from, to, words) => {
    const sample = documentAt(SAMPLE);
    const after = reconnectAction(sample, 1, { from, to }).controller;
    expect(
      describeActionChange(1, {
        before: sample.controller,
        after,
        rule: 'flagged',
        names: namesOf(sample),
      }),
    ).toMatch(words);
  });
});

it('lists just the pairs whose routes differ', () => {
  const state = fc.integer({ min: 1, max: 8 });
  const links = fc.array(fc.tuple(state, state, fc.boolean(), fc.boolean()), { maxLength: 24 });
  const property = fc.property(links, (all) => {
    const [before, after] = [2, 3].map((side) =>
      controllerOf(...all.flatMap((row, id) => (row[side] ? link(id, row[0], row[1]) : []))),
    );
    const hopsIn = (controller, from, to) => {
      const { found, actions } = routerFor(controller, 'flagged').route(from, to);
      return found ? actions : null;
    };
    const states = ordinaryStates(before);
    const expected = states
      .flatMap((from) => states.map((to) => ({ from, to })))
      .map(({ from, to }) => ({
        from,
        to,
        before: hopsIn(before, from, to),
        after: hopsIn(after, from, to),
      }))
      .filter((pair) => String(pair.before) !== String(pair.after));
    expect(diffControllers(before, after, 'flagged').routes).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
