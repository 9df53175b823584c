import { expect, it } from 'vitest';
import { findBreak, measureCoverage } from '../../../engine/sandbox/survey.ts';
import { machine, onEntry, setupOf } from '../../support/sandbox.ts';

// A lap is 18 ticks: hop 5 and action 1, then hop 4 and action 7. The first has no hop 5.
const SETUP = setupOf(
  machine(
    { A: onEntry(1), B: onEntry(7), Never: onEntry(2) },
    ['A', 'B', 'done'],
    ['B', 'A', 'done'],
  ),
);

it.each([
  ['a state', ['B'], [], 0, 99, 4],
  ['a state, the next time', ['B'], [], 4, 99, 22],
  ['a state on the last tick', ['B'], [], 0, 4, 4],
  ['nothing past the last tick', ['B'], [], 0, 3, undefined],
  ['an action when it plays, not when it is pushed', [], [7], 0, 99, 9],
  ['a hop', [], [5], 0, 99, 13],
  ['the earliest of several', ['A'], [7], 0, 99, 9],
  ['nothing that is never reached', ['Never'], [2], 0, 99, undefined],
])('breaks on %s', (_, nodes, actions, after, until, tick) => {
  expect(findBreak(SETUP, after, until, { nodes, actions })?.tick).toBe(tick);
});

it('measures time in each state and plays of each action, leaving out what never occurred', () => {
  const { nodes, states, actions } = measureCoverage(SETUP, 13 + 18 * 2);
  expect(Object.fromEntries(nodes)).toEqual({ A: 22, B: 27 });
  expect(Object.fromEntries(states)).toEqual({ 1: 27, 2: 22 });
  expect(Object.fromEntries(actions)).toEqual({ 1: 3, 4: 3, 7: 3, 5: 2 });
});
