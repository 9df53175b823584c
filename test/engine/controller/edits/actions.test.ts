import { describe, expect, it } from 'vitest';
import { actionIn } from '../../../../engine/controller/document.ts';
import {
  addAction,
  deleteAction,
  makeTransition,
  nextActionId,
  reconnectAction,
  setField,
} from '../../../../engine/controller/edits/actions.ts';
import { labelAction } from '../../../../engine/controller/edits/labels.ts';
import { EditError } from '../../../../engine/errors.ts';
import {
  NEUTRAL,
  WILDCARD,
  action,
  container,
  documentOf,
  link,
} from '../../../support/controllers.ts';

const document = documentOf(
  [link(0, 1, 2), action(1, 2, 3), link(2, 3, 1), action(3, 1, 2), action(4, 1, 1)],
  {
    actions: { 1: { name: 'Rise' } },
  },
);

describe('a new action', () => {
  it.each([
    [2, 1, true],
    [2, 3, true],
    [1, 2, false],
    [1, 1, false],
    [WILDCARD, 1, false],
    [1, NEUTRAL, false],
  ])('from %i to %i is flagged: %s', (from, to, flagged) => {
    expect(actionIn(addAction(document, { from, to }), 5)).toEqual({
      id: 5,
      from,
      to,
      flagged,
      scripts: [{ steps: [] }],
    });
  });

  it('takes no id that a script still calls', () => {
    expect(nextActionId(documentOf([container(0, 'play 1\nplay 2')]))).toBe(3);
  });

  it('needs states that exist', () => {
    expect(() => addAction(document, { from: 1, to: 10 })).toThrow(
      new EditError('There is no state 10.'),
    );
  });
});

describe('reconnecting', () => {
  it.each([
    ['keeps the flag on a free pair', 2, { to: 4 }, true],
    ['drops it where the pair has one', 2, { from: 1, to: 2 }, false],
    ['drops it on a loop', 2, { to: 3 }, false],
    ['does not flag a loop that becomes a link', 4, { to: 5 }, false],
  ])('%s', (_, id, ends, flagged) => {
    expect(actionIn(reconnectAction(document, id, ends), id)).toMatchObject({ ...ends, flagged });
  });

  it('flags a link that is drawn anew', () => {
    expect(actionIn(reconnectAction(document, 4, { to: 5 }, true), 4)?.flagged).toBe(true);
  });

  it('is no edit when the ends stay', () => {
    expect(reconnectAction(document, 0, { from: 1 })).toBe(document);
  });
});

it('moves the flag between parallel actions', () => {
  const { actions } = makeTransition(document, 3).controller;
  expect(actions.filter(({ flagged }) => flagged).map(({ id }) => id)).toEqual([2, 3]);
});

it('sets a field of the file format', () => {
  expect(actionIn(setField(document, 0, 'dialogRole', 1), 0)?.fields).toEqual({ dialogRole: 1 });
});

it('deletes an action and its name, and renumbers nothing', () => {
  const { controller, labels } = deleteAction(document, 1);
  expect([controller.actions.map(({ id }) => id), labels.actions]).toEqual([[0, 2, 3, 4], {}]);
});

describe('renaming', () => {
  it.each([
    ['rise', /already the name of action 1/],
    ['12', /taken for a number/],
    ['two\nlines', /one line/],
  ])('refuses %j', (name, message) => {
    expect(() => labelAction(document, 0, { name })).toThrow(message);
  });

  it('forgets a name that is cleared', () => {
    expect(labelAction(document, 1, { name: '' }).labels.actions).toEqual({});
  });
});
