import { expect, it } from 'vitest';
import { pushersOf } from '../../../engine/behavior/pushers.ts';
import { checkDocument } from '../../../engine/checks/check.ts';
import type { Behavior, BrainModel, MachineState } from '../../../runtime/behavior/model.ts';
import { action, container, controllerOf } from '../../support/controllers.ts';
import {
  SAMPLES,
  TINY,
  behaviorOf,
  chain,
  changes,
  interrupting,
  machine,
  needs,
  onEntry,
  sampleSetup,
  suggester,
  whenIdle,
} from '../../support/sandbox.ts';

/** Action 9 leads to state 3, which nothing leaves. No route takes it, since it has no flag. */
const controller = controllerOf(
  ...TINY.controller.actions,
  action(9, 1, 3),
  container(10, 'play 8'),
);

function problemsOf(behavior: Behavior): string[] {
  return checkDocument({ ...TINY, controller, behavior }, 'flagged', null).flatMap(
    ({ code, place: { part } }) =>
      part
        ? `${code} ${part.kind === 'node' ? part.name : part.kind === 'transition' ? part.index : 'brain'}`
        : [],
  );
}

const pair = (A: Partial<MachineState>, B: Partial<MachineState>) =>
  machine({ A, B }, ['A', 'B', 'done'], ['B', 'A', 'done']);
const inTurn = (...ids: number[]) => ({ pushes: ids.flatMap((id) => onEntry(id).pushes) });
const extending = (base: string): BrainModel => ({
  ...chain(),
  chains: [{ name: 'base', extends: base, entries: [] }],
});

it.each<[string, BrainModel, string[]]>([
  ['a sound machine', pair(onEntry(1), whenIdle(7)), []],
  ['a machine with no states', machine({}), ['empty-behavior brain']],
  ['a chain with no suggesters', chain(), ['empty-behavior brain']],
  [
    'a transition up to a global state',
    machine({ G: { global: true }, A: {} }, ['A', 'G', 'night']),
    ['stuck-transition 0'],
  ],
  [
    'a transition down to a local state',
    machine({ G: { global: true }, A: {} }, ['G', 'A', 'night']),
    ['stuck-transition 0'],
  ],
  [
    'a transition to a global state that starts the same local one',
    machine({ G: { global: true, enters: 'A' }, A: {} }, ['A', 'G', 'night']),
    ['stuck-transition 0'],
  ],
  [
    'a transition to a global state that starts another local one',
    machine({ A: {}, B: {}, G: { global: true, enters: 'B' } }, ['A', 'G', ''], ['B', 'A', '']),
    [],
  ],
  [
    'a transition between levels that asks which state is active',
    machine({ G: { global: true }, A: {}, B: {} }, ['G', 'B', 'not in(B)'], ['B', 'A', '']),
    [],
  ],
  [
    'a transition from any state to the only global one',
    machine({ G: { global: true }, A: {} }, [null, 'G', 'night']),
    ['stuck-transition 0'],
  ],
  ['a missing action', machine({ A: onEntry(99) }), ['missing-push A']],
  ['a missing layer', machine({ A: onEntry({ action: 1, layered: 99 }) }), ['missing-push A']],
  ['a missing suggestion', chain(suggester('a', '', 99)), ['missing-push a']],
  ['a missing bite', needs({ deeds: { eat: { action: 99 } } }), ['missing-push eat']],
  ['a bad transition', machine({ A: {} }, ['A', 'A', ''], ['A', 'A', 'time']), ['bad-condition 1']],
  [
    'a bad choice',
    machine({ A: onEntry({ action: 1, if: '(' }, { action: 2, if: 'else' }) }),
    ['bad-condition A'],
  ],
  ['a bad delay', chain(suggester('a', '', 1, 'night')), ['bad-condition a']],
  [
    'a name in a chain that is not running',
    {
      ...chain(),
      chains: [
        ...chain(suggester('b', '')).chains,
        { name: 'other', entries: [suggester('a', 'not in(a)')] },
      ],
    },
    [],
  ],
  [
    'a state with no way in',
    machine({ A: {}, B: {} }, ['B', 'A', '']),
    ['never-left A', 'never-entered B'],
  ],
  [
    'an island',
    machine({ A: {}, B: {}, C: {} }, ['B', 'C', ''], ['C', 'B', '']),
    ['never-left A', 'never-entered B', 'never-entered C'],
  ],
  ['a state that any leads to', machine({ A: {}, B: {} }, [null, 'B', 'night']), ['never-left B']],
  [
    'states that global ones start',
    machine(
      { G: { global: true, enters: 'B' }, H: { global: true, enters: 'A' }, A: {}, B: {} },
      ['G', 'H', ''],
      ['H', 'G', ''],
    ),
    [],
  ],
  [
    'a suggester that is never asked',
    chain(suggester('a', 'True'), suggester('b', '')),
    ['never-entered b'],
  ],
  [
    'pushes with no route',
    pair(onEntry(1), onEntry(8)),
    ['push-without-route A', 'push-without-route B'],
  ],
  [
    'a container with no route',
    pair(onEntry(1), onEntry(10)),
    ['push-without-route A', 'push-without-route B'],
  ],
  ['a push that cannot follow itself', machine({ A: whenIdle(9) }), ['push-without-route A']],
  [
    'a push that cannot follow the one before it',
    machine({ A: inTurn(1, 8) }),
    ['push-without-route A'],
  ],
  [
    'a push that only the one before it leads to',
    machine({ A: onEntry(1), B: inTurn(9, 8) }, ['A', 'B', 'done']),
    ['never-left B'],
  ],
  [
    'a push after a way with no flag',
    machine({ A: onEntry(9), B: onEntry(8) }, ['A', 'B', '']),
    ['never-left B'],
  ],
  [
    'a push that cuts that way short',
    machine({ A: onEntry(9), B: interrupting(8) }, ['A', 'B', '']),
    ['push-without-route B', 'never-left B'],
  ],
  ['a layer, which needs no route', machine({ A: whenIdle({ action: 1, layered: 8 }) }), []],
  ['a transition to nowhere', machine({ A: {} }, ['A', 'Gone', '']), ['bad-behavior 0']],
  [
    'a start that is not there',
    machine({ G: { global: true, enters: 'Gone' }, A: {} }),
    ['bad-behavior G'],
  ],
  [
    'an unknown variable',
    machine({ A: { sets: [{ variable: 'x', to: 'true' }] } }),
    ['bad-behavior A'],
  ],
  ['a missing chain', { ...chain(), active: 'gone' }, ['bad-behavior brain']],
  ['a missing base', extending('gone'), ['bad-behavior brain']],
  ['a chain that extends itself', extending('base'), ['bad-behavior brain']],
  ['a wrong setting', needs({ config: { walkSpeed: 99 } }), ['bad-behavior brain']],
])('judges %s', (_, brain, expected) => {
  expect(problemsOf(behaviorOf(brain))).toEqual(expected);
});

it('finds a scenario that cannot be followed', () => {
  const scenarios = [
    { name: 's', seed: 1, changes: changes([0, 'snow', true], [1, 'snow', false]) },
  ];
  expect(problemsOf({ ...behaviorOf(needs()), scenarios })).toEqual(['bad-behavior brain']);
});

it.each(SAMPLES)('finds nothing in the %s', (name) => {
  expect(checkDocument(sampleSetup(name).document, 'flagged', null)).toEqual([]);
});

it('finds who pushes an action, also as a layer or through a call', () => {
  const behavior = behaviorOf(
    machine({
      A: onEntry(8),
      B: onEntry(10),
      C: onEntry({ action: 1, layered: 8 }),
      D: onEntry(1),
    }),
  );
  expect(pushersOf(behavior, controller, 8)).toEqual([
    { name: 'A', isDirect: true },
    { name: 'B', isDirect: false },
    { name: 'C', isDirect: true },
  ]);
});
