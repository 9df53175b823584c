import { expect, it } from 'vitest';
import { liveStates } from '../../../../engine/controller/document.ts';
import { moveStates } from '../../../../engine/controller/edits/labels.ts';
import {
  addState,
  deleteState,
  setStateCount,
} from '../../../../engine/controller/edits/states.ts';
import { NEUTRAL, WILDCARD, action, documentOf, link } from '../../../support/controllers.ts';

const document = documentOf([link(0, 1, 3), link(1, 1, 2), action(2, 2, 2), link(3, 2, 3)], {
  states: { 2: { name: 'sitting', position: [1, 2] } },
});

it('adds a named state after the last', () => {
  const { controller, labels } = addState(document, { name: 'flying' });
  expect([controller.stateCount, labels.states[10]]).toEqual([11, { name: 'flying' }]);
});

it('stops at the limit', () => {
  expect(() => addState(setStateCount(document, 65_535))).toThrow('65,535 states');
});

it('deletes a state with its actions, and leaves its slot empty for good', () => {
  const edited = deleteState(document, 2);
  expect(edited.controller).toEqual({ ...document.controller, actions: [link(0, 1, 3)] });
  expect(edited.labels.states[2]).toEqual({ deleted: true });
  expect(liveStates(addState(edited))).toEqual([0, 1, 3, 4, 5, 6, 7, 8, 9, 10]);
});

it('spares an action elsewhere that shares an id with one of the state’s', () => {
  const twins = documentOf([link(0, 1, 3), link(0, 1, 2)], { actions: { 0: { name: 'rise' } } });
  const { controller, labels } = deleteState(twins, 2);
  expect([controller.actions, labels.actions]).toEqual([[link(0, 1, 3)], { 0: { name: 'rise' } }]);
});

it.each([NEUTRAL, WILDCARD])('keeps special state %i', (state) => {
  expect(() => deleteState(document, state)).toThrow(/has to stay/);
});

it('moves a state without touching the controller or the other views', () => {
  const moved = moveStates(moveStates(document, new Map([[2, [5, 6]]])), new Map([[2, [7, 8]]]), 1);
  expect(moved.controller).toBe(document.controller);
  expect(moved.labels.states).toEqual({
    1: { around: { 2: [7, 8] } },
    2: { name: 'sitting', position: [5, 6] },
  });
});
