import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import { carriedOverEdits } from '../../../engine/controller/carry-over.ts';
import { touchedStates } from '../../../engine/controller/model.ts';
import { callersOf } from '../../../engine/controller/references.ts';
import { topologyOf } from '../../../engine/graph/topology.ts';
import { action, controllerOf, script } from '../../support/controllers.ts';

const IDS = [0, 1, 2, 3, 4, 5];
const [id, state] = [fc.constantFrom(...IDS), fc.nat(3)];
const step = fc.oneof(
  fc.nat(3).map((frame) => `frames ${frame}..${frame + 1}`),
  id.map((callee) => `play ${callee}`),
);
const scripts = fc.array(
  fc.array(step, { minLength: 1, maxLength: 2 }).map((steps) => script(steps.join('\n'))),
  { maxLength: 2 },
);
const parts = { id, from: state, to: state, flagged: fc.boolean(), scripts };

it.each([
  ['the topology', topologyOf],
  ['the states’ frames', stateFramesOf],
  ['the states in use', touchedStates],
  ['the callers', (controller) => IDS.map((callee) => callersOf(controller, callee))],
])('finds %s after each edit as it would afresh', (_, derive) => {
  const actions = fc.array(fc.record(parts), { minLength: 2, maxLength: 8 });
  const edits = fc.array(fc.tuple(fc.nat(), fc.record(parts, { requiredKeys: [] })));
  const property = fc.property(actions, edits, (first, changes) => {
    const versions = [controllerOf(...first)];
    for (const [index, change] of changes) {
      const [last, place] = [versions.at(-1).actions, index % first.length];
      versions.push(controllerOf(...last.with(place, { ...last[place], ...change })));
    }
    const carried = versions.map((version) => derive(version));
    expect(carried).toEqual(versions.map((version) => derive(structuredClone(version))));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('makes the whole pass again only where more than one action has changed', () => {
  const compute = vi.fn(() => 0);
  const amendments = carriedOverEdits(compute, (count) => count + 1);
  const [one, other] = [action(1, 1, 2), action(2, 2, 1)];
  const versions = [
    controllerOf(one, other),
    controllerOf({ ...one }, other),
    controllerOf(one, other),
    controllerOf({ ...one }, { ...other }),
    controllerOf(one),
    { ...controllerOf({ ...one }), wildcard: 1 },
  ];
  expect(versions.map(amendments)).toEqual([0, 1, 2, 0, 0, 0]);
  expect(compute).toHaveBeenCalledTimes(4);
});
