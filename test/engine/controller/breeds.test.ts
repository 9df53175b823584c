import { expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import {
  actionIn,
  effectiveController,
  lacksParent,
  originOf,
} from '../../../engine/controller/document.ts';
import {
  addAction,
  deleteAction,
  nextActionId,
  setFlag,
} from '../../../engine/controller/edits/actions.ts';
import { addScript } from '../../../engine/controller/edits/scripts.ts';
import { addState, deleteState } from '../../../engine/controller/edits/states.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import {
  action,
  container,
  documentOf,
  link,
  play,
  played,
  scriptTexts,
} from '../../support/controllers.ts';

const parent = documentOf(
  [link(0, 1, 2), link(1, 2, 1), action(2, 2, 2, 'frame 1', 'frame 2'), container(40)],
  {
    states: { 1: { name: 'standing' }, 2: { name: 'sitting' } },
  },
);
const alone = documentOf([container(30, 'play 2'), action(2, 1, 1, 'frame 9')], {
  states: { 2: { name: 'lounging' } },
});
const breed = { ...alone, parent };
const ownIds = ({ controller }: typeof alone) => controller.actions.map(({ id }) => id);

it('tells inherited, overridden and added actions apart', () => {
  expect([0, 2, 30].map((id) => originOf(breed, id))).toEqual(['inherited', 'overridden', 'added']);
});

it('takes the whole of an overridden action from the breed, and routes over both', () => {
  expect(scriptTexts(actionIn(breed, 2))).toEqual(['frame 9']);
  expect(played(play(effectiveController(breed), 2, [30]))).toEqual([30, 1, 2]);
});

it('lays its names over those of the species', () => {
  expect([1, 2].map((state) => namesOf(breed).states.nameOf(state))).toEqual([
    'standing',
    'lounging',
  ]);
});

it('overrides an inherited action on an edit, and reverts on deleting it', () => {
  const edited = setFlag(breed, 0, false);
  expect([ownIds(edited), edited.parent]).toEqual([[30, 2, 0], parent]);
  expect(actionIn(deleteAction(edited, 0), 0)).toBe(parent.controller.actions[0]);
});

it('copies the inherited scripts into an override', () => {
  expect(scriptTexts(actionIn(addScript(breed, 1), 1))).toEqual(['frame 1', '']);
});

it('cannot delete what belongs to the species', () => {
  expect(() => deleteAction(breed, 0)).toThrow(/belongs to the species/);
  expect(() => deleteState(breed, 1)).toThrow(/species/);
});

it('gives out numbers that are free in both files', () => {
  expect(nextActionId(breed)).toBe(41);
  const smaller = { ...breed, controller: { ...breed.controller, stateCount: 3 } };
  expect(addState(smaller).controller.stateCount).toBe(11);
});

it('asks for its species before adding an action', () => {
  expect([lacksParent(alone), lacksParent(breed), lacksParent(parent)]).toEqual([
    true,
    false,
    false,
  ]);
  expect(() => addAction(alone, { from: 1, to: 2 })).toThrow(/species first/);
});

it('gives one note without its species, in place of missing actions and dead ends', () => {
  const calling = documentOf([container(30, 'play 40'), action(31, 1, 2)]);
  expect(checkDocument(calling, 'flagged', null)).toMatchObject([
    { code: 'needs-parent', severity: 'info' },
  ]);
  expect(checkDocument({ ...calling, parent }, 'flagged', null)).toEqual([]);
});
