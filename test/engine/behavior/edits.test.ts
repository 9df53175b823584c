import { expect, it } from 'vitest';
import {
  addMachineState,
  addVariable,
  deleteMachineState,
  deleteVariable,
  makeStart,
  moveSuggester,
  putScenario,
  renameAnimationState,
  renameChain,
  renameNode,
  unusedName,
} from '../../../engine/behavior/edits.ts';
import { EditError } from '../../../engine/errors.ts';
import type { PriorityChains } from '../../../runtime/behavior/model.ts';
import { entriesOf } from '../../../runtime/behavior/nodes.ts';
import {
  behaviorOf,
  chain,
  changes,
  machine,
  needs,
  onEntry,
  run,
  suggester,
} from '../../support/sandbox.ts';

const referringTo = (name: string, call: string) =>
  behaviorOf(
    machine(
      {
        G: { global: true, enters: name },
        [name]: onEntry({ action: 1, if: call }),
        Rested: { sets: [{ variable: 'flag', to: call }] },
      },
      [name, 'Rested', `${call} and not in(Rested)`],
      ['Rested', name, 'night'],
    ),
    { flag: false },
  );

const BASE = chain(suggester('a', 'in(b)'), suggester('b', ''));
const CHAINS: PriorityChains = {
  ...BASE,
  chains: [...BASE.chains, { name: 'child', extends: 'base', entries: [suggester('b', '', 2)] }],
};

it.each(['in(Rest)', 'IN( rest )', 'in("Rest")', "in('Rest')", 'in (Rest)'])(
  'follows a renaming into %s',
  (call) => {
    expect(renameNode(referringTo('Rest', call), 'Rest', 'Nap')).toEqual(
      referringTo('Nap', 'in(Nap)'),
    );
  },
);

it.each([
  'Lie down',
  'Not',
  'true',
  'this',
  'null',
  'a) or (b',
  "cat's",
  '$&',
  'Rêve',
  '2nd',
  'REST',
])('still runs after a renaming to %s, and back', (name) => {
  const before = referringTo('Rest', 'in(Rest)');
  const after = renameNode(before, 'Rest', name);
  const result = run(3, after);
  expect([result.named('error'), result.named('enter')]).toEqual([[], ['G', name, 'Rested']]);
  expect(renameNode(after, name, 'Rest')).toEqual(before);
});

it.each(['', 'rested', 'a"b', 'a\nb'])('refuses the name %j', (name) => {
  expect(() => renameNode(referringTo('Rest', ''), 'Rest', name)).toThrow(EditError);
});

it('refuses to rename a mode', () => {
  expect(() => renameNode(behaviorOf(needs()), 'idle', 'lazy')).toThrow(EditError);
});

it('renames a suggester in every chain, keeping its override and its place', () => {
  const before = moveSuggester({ ...CHAINS, active: 'child' }, 'b', 0);
  expect(entriesOf(renameNode(behaviorOf(before), 'b', 'c').brain as PriorityChains)).toEqual([
    suggester('c', '', 2),
    suggester('a', 'in(c)'),
  ]);
});

it('renames a chain for those that extend it', () => {
  expect(renameChain(CHAINS, 'root')).toMatchObject({
    active: 'root',
    chains: [{ name: 'root' }, { extends: 'root' }],
  });
  expect(() => renameChain(CHAINS, 'Child')).toThrow(/taken/);
});

it('deletes a state with its transitions', () => {
  const before = machine(
    { G: { global: true, enters: 'A' }, A: {}, B: {} },
    ['A', 'B', ''],
    [null, 'A', ''],
    [null, 'B', ''],
  );
  expect(deleteMachineState(before, 'A')).toEqual(
    machine({ G: { global: true }, B: {} }, [null, 'B', '']),
  );
});

it('adds a state under a free name, and makes it the start', () => {
  const before = machine({ state: {}, State2: {} });
  const name = unusedName('State', before.states);
  expect(run(1, makeStart(addMachineState(before, name, [0, 0]), name)).named('enter')).toEqual([
    'State3',
  ]);
});

it.each(['Night', 'chance', 'and', 'else', 'food', 'two words', '1st', '', 'FLAG', '__proto__'])(
  'refuses the variable %j',
  (name) => {
    expect(() => addVariable(referringTo('Rest', ''), name, 0)).toThrow(EditError);
  },
);

it('replaces a scenario by name, and takes a deleted variable out of it', () => {
  const empty = putScenario(addVariable(behaviorOf(chain()), 'laps', 0), {
    name: 's',
    seed: 1,
    changes: [],
  });
  const filled = putScenario(empty, {
    name: 's',
    seed: 2,
    changes: changes([0, 'laps', 1], [1, 'night', true]),
  });
  expect(deleteVariable(filled, 'laps')).toEqual({
    variables: {},
    brain: chain(),
    scenarios: [{ name: 's', seed: 2, changes: changes([1, 'night', true]) }],
  });
});

it.each([
  ['on "all" fours', 'pose("on \\"all\\" fours")'],
  ['upright', 'pose(upright)'],
  ['', 'pose(1)'],
])('follows the renaming of an animation state to "%s"', (name, condition) => {
  const document = {
    controller: { stateCount: 2, neutral: null, wildcard: 0, actions: [] },
    labels: { states: { 1: { name: 'standing' } }, actions: {}, clips: {} },
    parent: null,
    behavior: behaviorOf(chain(suggester('a', 'pose(Standing)'))),
  };
  const { brain } = renameAnimationState(document, 1, name).behavior;
  expect(entriesOf(brain)[0].if).toBe(condition);
});
