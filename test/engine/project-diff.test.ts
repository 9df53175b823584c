import { expect, it } from 'vitest';
import { diffProjects } from '../../engine/project-diff.ts';
import { action, documentOf } from '../support/controllers.ts';

const listed = (...sides) =>
  diffProjects(...sides).map(({ subject, text }) => `${subject}: ${text}`);
const labelled = (labels) => documentOf([], labels);
const behaving = (brain, more = {}) => ({
  ...labelled({}),
  behavior: { brain, variables: {}, scenarios: [], ...more },
});
const state = (name, more = {}) => ({ name, position: [0, 0], pushes: [], ...more });
const machine = (states, transitions = []) => ({
  kind: 'machine',
  states,
  transitions,
  anyPosition: [0, 0],
});

it('lists names, notes, positions, frame ranges and comments', () => {
  const before = documentOf([action(1, 1, 1, 'frame 1')], {
    states: { 1: { name: 'sit', position: [0, 0] }, 2: { note: 'old' } },
    clips: { walk: [0, 9], run: [10, 19] },
  });
  const after = documentOf([action(1, 1, 1, 'frame 1 # why')], {
    states: { 1: { name: 'sat', position: [5, 0] }, 3: { position: [1, 1] } },
    actions: { 1: { name: 'idle' } },
    clips: { walk: [0, 8] },
  });
  expect(listed(before, after)).toEqual([
    'State 1: Its name is "sat" (was "sit").',
    'State 2: Its note, "old", was removed.',
    'Action 1: Its name is "idle" (it had none). The comments in its scripts changed.',
    'Positions: States 1 and 3 moved.',
    'Frame range walk: It is 0..8 (was 0..9).',
    'Frame range run: Removed.',
  ]);
  expect(listed(after, structuredClone(after))).toEqual([]);
});

it('takes a state that only the layout places to be where it is shown', () => {
  const saved = labelled({ states: { 1: { position: [4, 2] }, 2: { position: [0, 0] } } });
  const shown = new Map([
    [1, [4, 2]],
    [2, [9, 9]],
    [3, [7, 7]],
  ]);
  expect(listed(saved, labelled({}), shown)).toEqual(['Positions: State 2 moved.']);
});

it('lists a machine’s states and transitions, variables and scenarios', () => {
  const go = (condition) => ({ from: 'A', to: 'B', if: condition });
  const before = behaving(machine([state('A'), state('B')], [go('done')]), {
    variables: { laps: 0 },
    scenarios: [{ name: 'calm', seed: 1, changes: [] }],
  });
  const after = behaving(
    machine([state('B', { position: [1, 1] }), state('A')], [go('night'), go('rain')]),
    {
      variables: { laps: 2 },
      scenarios: [{ name: 'calm', seed: 1, changes: [{ tick: 0, set: 'rain', to: true }] }],
    },
  );
  expect(listed(before, after)).toEqual([
    'Behavior: Its first state is "B" (was "A").',
    'Behavior state B: Its position changed.',
    'Transition A → B: Its condition is "night" (was "done").',
    'Transition A → B (2): Added.',
    'Variable laps: Its first value is 2 (was 0).',
    'Scenario calm: It has 1 change (had 0).',
  ]);
});

it('lists a renamed behavior state once, and not again for each of its transitions', () => {
  const named = (name) =>
    behaving(
      machine(
        [state(name), state('B', { position: [9, 9] })],
        [{ from: name, to: 'B', if: `in(${name})` }],
      ),
    );
  expect(listed(named('Look'), named('Gaze'))).toEqual([
    'Behavior state Gaze: Renamed from "Look".',
  ]);
});

it('lists chains, needs, another kind of brain and entity options', () => {
  const entry = (name, id) => ({ name, if: '', action: id, delay: '0' });
  const chain = (...entries) =>
    behaving({ kind: 'chain', active: 'main', chains: [{ name: 'main', entries }] });
  expect(listed(chain(entry('a', 1), entry('b', 1)), chain(entry('b', 2), entry('a', 1)))).toEqual([
    'Chain main: Its suggesters are in another order.',
    'Suggester b of main: Its action is 2 (was 1).',
  ]);
  const needs = (seed, eat) =>
    behaving({ kind: 'needs', preset: 'deer', config: { seed }, modes: { eat }, deeds: {} });
  expect(listed(needs(1, 3), needs(2, 4))).toEqual([
    'Setting Seed: Its value is 2 (was 1).',
    'Mode eat: Its action is 4 (was 3).',
  ]);
  expect(listed(labelled({}), chain())).toEqual([
    'Behavior: It is a priority chain (there was none).',
  ]);
  const model = (entity) => ({ ...labelled({}), model: { entries: [], entity } });
  expect(listed(model({ scale: 1 }), model({ scale: 2 }))).toEqual([
    'Entity: Its scale is 2 (was 1).',
  ]);
});
