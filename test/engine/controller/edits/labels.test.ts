import { expect, it } from 'vitest';
import { adoptAction } from '../../../../engine/controller/edits/adopt.ts';
import { labelAction, labelState, nameClip } from '../../../../engine/controller/edits/labels.ts';
import { deleteState } from '../../../../engine/controller/edits/states.ts';
import { action, documentOf } from '../../../support/controllers.ts';

it('refuses a frame range the name of another, in any letter case, and the species’ too', () => {
  const species = documentOf([], { clips: { walk: [0, 9] } });
  const breed = { ...documentOf([]), parent: species };
  for (const [document, name] of [
    [species, 'walk'],
    [species, 'Walk'],
    [breed, 'walk'],
  ])
    expect(() => nameClip(document, name, [10, 19])).toThrow(
      '"walk" is already the name of frames 0..9.',
    );
  const respelt = nameClip(nameClip(species, 'walk', null), 'Walk', [0, 9]);
  expect(respelt.labels.clips).toEqual({ Walk: [0, 9] });
});

it('lets a name be taken from a state or an action that is gone, but not from one that is there', () => {
  const document = documentOf([action(0, 1, 1), action(1, 1, 1)], {
    states: { 2: { name: 'here' }, 40: { name: 'gone' } },
    actions: { 40: { name: 'gone' } },
  });
  expect(labelState(document, 1, { name: 'gone' }).labels.states).toEqual({
    1: { name: 'gone' },
    2: { name: 'here' },
  });
  expect(labelAction(document, 1, { name: 'gone' }).labels.actions).toEqual({
    1: { name: 'gone' },
  });
  expect(() => labelState(document, 1, { name: 'here' })).toThrow('already the name of state 2');
});

it('brings back an action and its deleted state with their labels', () => {
  const hop = action(1, 1, 2);
  const saved = documentOf([hop, action(2, 1, 1)], {
    states: { 2: { name: 'aloft', position: [3, 4] } },
    actions: { 1: { name: 'hop', note: 'short', added: true } },
  });
  const deleted = deleteState(saved, 2);
  expect(adoptAction(deleted, hop, saved.labels).labels).toEqual(saved.labels);
  const clashing = labelAction(deleted, 2, { name: 'hop' });
  expect(adoptAction(clashing, hop, saved.labels).labels.actions[1].name).toBe('hop 2');
  const renamed = labelAction(saved, 1, { name: 'leap' });
  expect(adoptAction(renamed, hop, saved.labels).labels.actions[1].name).toBe('leap');
});
