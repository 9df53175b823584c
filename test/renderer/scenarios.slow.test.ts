import { beforeEach, expect, it, vi } from 'vitest';
import { deleteVariable } from '../../engine/behavior/edits.ts';
import { currentGraphs, edit, redo, undo } from '../../renderer/scope/document.ts';
import {
  changeWorld,
  removeChange,
  runLive,
  runScenario,
  useRun,
} from '../../renderer/scope/run.ts';
import {
  hasUnkeptChanges,
  isNameTaken,
  keepScenario,
  renameScenario,
} from '../../renderer/scope/scenarios.ts';
import { documentOf } from '../support/controllers.ts';
import { openScope } from '../support/scope.ts';

// The run is played in a worker, which these tests do not look at.
vi.mock('../../renderer/scope/workers/lane.ts', () => ({
  laneOfScope: () => ({ run: async () => null }),
}));
const LAPS = { tick: 0, set: 'laps', to: 3 };
const NIGHT = { tick: 0, set: 'night', to: true };
const RACE = { name: 'race', seed: 1, changes: [LAPS, NIGHT] };
const stored = () => currentGraphs().behavior.scenarios;
const running = () => useRun.getState().scenario.changes;
const deleteLaps = () =>
  edit('Delete variable', (document) => ({
    ...document,
    behavior: deleteVariable(document.behavior, 'laps'),
  }));

beforeEach(() => {
  const brain = { kind: 'machine', states: [], transitions: [], anyPosition: [0, 0] };
  openScope({
    ...documentOf([]),
    behavior: { variables: { laps: 0 }, brain, scenarios: [RACE] },
  });
  runLive();
  runScenario(RACE);
});

it('keeps a run under a new name beside the scenario that it began as', () => {
  expect(hasUnkeptChanges()).toBe(false);
  changeWorld('rain', true);
  expect(hasUnkeptChanges()).toBe(true);
  keepScenario('wet race');
  expect(stored()).toEqual([RACE, { name: 'wet race', seed: 1, changes: running() }]);
  expect([hasUnkeptChanges(), isNameTaken('race'), isNameTaken('wet race')]).toEqual([
    false,
    true,
    false,
  ]);
  undo();
  expect(hasUnkeptChanges()).toBe(true);
});

it('renames a scenario, and has nothing unkept when that is undone', () => {
  renameScenario(RACE, 'sprint');
  expect(stored()).toEqual([{ ...RACE, name: 'sprint' }]);
  undo();
  expect(hasUnkeptChanges()).toBe(false);
});

it('takes a variable’s changes out of the run with it, and undo brings back the unkept ones too', () => {
  changeWorld('laps', 5);
  deleteLaps();
  expect(running()).toEqual([NIGHT]);
  undo();
  expect(running()).toEqual([NIGHT, { ...LAPS, to: 5 }]);
  redo();
  expect(running()).toEqual([NIGHT]);
});

it('gives a scenario that was loaded after the deletion its own changes back', () => {
  changeWorld('laps', 5);
  deleteLaps();
  runScenario(stored()[0]);
  undo();
  expect(running()).toEqual([NIGHT, LAPS]);
  expect(hasUnkeptChanges()).toBe(false);
});

it('redoes a change to the sandbox, and undoes the removal of one', () => {
  changeWorld('rain', true);
  const wet = running();
  removeChange(0);
  expect([undo, undo, redo].map((step) => (step(), running()))).toEqual([wet, RACE.changes, wet]);
});
