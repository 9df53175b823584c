import { expect, it } from 'vitest';
import { deleteSuggester, moveSuggester, putSuggester } from '../../../engine/behavior/edits.ts';
import { starterBehavior } from '../../../engine/behavior/templates/starters.ts';
import type { PriorityChains } from '../../../runtime/behavior/model.ts';
import { entriesOf } from '../../../runtime/behavior/nodes.ts';
import { TINY, behaviorOf, chain, changes, run, suggester } from '../../support/sandbox.ts';

const BASE = chain(
  suggester('fight', 'night', 1),
  suggester('comment', 'rain', 2),
  suggester('wander', '', 3),
);
const CHILD: PriorityChains = {
  ...BASE,
  active: 'child',
  chains: [...BASE.chains, { name: 'child', extends: 'base', entries: [] }],
};
const listed = (brain: PriorityChains, name?: string) =>
  entriesOf(brain, name).map((entry) => `${entry.name} ${entry.action}`);

it('asks only when the queue is empty', () => {
  const result = run(25, BASE, changes([2, 'night', true]));
  expect(result.timed('enter')).toEqual(['wander@0', 'fight@20', 'fight@24']);
  expect(result.timed('exit')).toEqual(['wander@20', 'fight@24']);
});

it('shows who was asked, and who answered', () => {
  expect(run(1, BASE, changes([0, 'rain', true])).brain?.report()).toMatchObject({
    passedOver: ['fight'],
    active: ['comment'],
  });
  expect(run(1, chain(suggester('fight', 'night'))).brain?.report()).toMatchObject({
    passedOver: ['fight'],
    active: ['waiting'],
  });
});

it.each([
  ['0', 0],
  ['0.35', 7],
  ['2', 40],
  ['-1', 0],
  ['0 / 0', 0],
])('starts after a delay of %s', (delay, tick) => {
  expect(run(tick + 1, chain(suggester('a', '', 1, delay))).timed('animation')).toEqual([
    `1@${tick}`,
  ]);
});

it('keeps an answer through its delay', () => {
  const brain = chain(suggester('fight', 'night', 1), suggester('comment', '', 2, '1'));
  expect(run(25, brain, changes([5, 'night', true])).timed('action')).toEqual(['2@20', '1@24']);
});

it('cuts the waiting action short when the delay ends', () => {
  expect(
    run(6, { ...chain(suggester('a', '', 1, '0.25')), waitAction: 3 }).timed('animation'),
  ).toEqual(['3@0', '1@5']);
});

it('sets variables when it answers, and moves only while it acts', () => {
  const entry = {
    ...suggester('a', 'asked < 1', 3, '1'),
    sets: [{ variable: 'asked', to: 'asked + 1' }],
    movement: { kind: 'goTo', thing: 'food', speed: 2 },
  } as const;
  const result = run(
    20,
    behaviorOf(chain(entry), { asked: 0 }),
    changes([0, 'creature', [0, 0]], [0, 'food', [9, 0]]),
  );
  expect([result.world.values.asked, result.world.creature]).toEqual([1, [0, 0]]);
  expect(result.to(100).world.creature[0]).toBeCloseTo(2);
});

it('has the classic order and delays in its template', () => {
  const behavior = starterBehavior(TINY, 'chain');
  expect(
    entriesOf(behavior.brain as PriorityChains).map(({ name, delay }) => [name, delay]),
  ).toEqual([
    ['fight', '0'],
    ['aggression', '0'],
    ['scavenge', '2'],
    ['comment', '5'],
    ['wander', 'wanderSpeed'],
  ]);
  const result = run(61, behavior, changes([0, 'wanderSpeed', 3]));
  expect(result.all('action').filter(({ why }) => why === 'by wander')).toMatchObject([
    { tick: 60 },
  ]);
});

it('overrides one entry in place, and leaves the base alone', () => {
  const brain = putSuggester(CHILD, suggester('comment', '', 6));
  expect(listed(brain)).toEqual(['fight 1', 'comment 6', 'wander 3']);
  expect(listed(brain, 'base')).toEqual(listed(BASE));
  expect(run(1, brain).named('action')).toEqual(['6']);
  expect(listed(deleteSuggester(brain, 'comment'))).toEqual(listed(BASE));
  expect(() => deleteSuggester(brain, 'fight')).toThrow(/inherited/);
});

it.each([
  ['a chain', BASE],
  ['inherited entries', CHILD],
])('reorders %s', (_, before) => {
  const brain = moveSuggester(before, 'wander', 0);
  expect(listed(brain)).toEqual(['wander 3', 'fight 1', 'comment 2']);
  expect(listed(moveSuggester(before, 'fight', 2))).toEqual(['comment 2', 'wander 3', 'fight 1']);
  expect(run(1, brain, changes([0, 'night', true])).named('enter')).toEqual(['wander']);
});

it('does not reorder the base through the chain that extends it', () => {
  expect(listed(moveSuggester(CHILD, 'wander', 0), 'base')).toEqual(listed(BASE));
});

it('takes an endless delay as none', () => {
  const waitsForNothing = chain({ ...suggester('a', ''), delay: 'distance(threat)' });
  expect(run(1, waitsForNothing).entries.some(({ type }) => type === 'action')).toBe(true);
});
