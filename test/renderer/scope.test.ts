import { expect, it, vi } from 'vitest';
import { labelState } from '../../engine/controller/edits/labels.ts';
import {
  currentGraphs,
  edit,
  forgetTrial,
  markSaved,
  onDocumentChange,
  recordTrial,
  redo,
  rewriteHistory,
  undo,
  useDocumentStore,
} from '../../renderer/scope/document.ts';
import { isDirty } from '../../renderer/scope/file.ts';
import { inThisScope, readIn } from '../../renderer/scope/scope.ts';
import { documentOf } from '../support/controllers.ts';
import { openScope } from '../support/scope.ts';

const rename = (name) => edit('Rename', (graphs) => labelState(graphs, 2, { name }));
const name = () => currentGraphs().labels.states[2]?.name;
const nextTask = () => new Promise((resolve) => setTimeout(resolve));

it('gives each scope its own document and undo history', () => {
  const first = openScope(documentOf([]));
  rename('one');
  const second = openScope(documentOf([]));
  rename('two');
  undo();
  undo();
  expect([name(), readIn(first, name)]).toEqual([undefined, 'one']);
  first.show();
  redo();
  expect([name(), readIn(second, name)]).toEqual(['one', undefined]);
});

it.each([
  ['a result', (work) => work.resolve()],
  ['a failure', (work) => work.reject(new Error('lost'))],
])('hands over %s only in the scope that waited for it', async (_, settle) => {
  const first = openScope(documentOf([]));
  const work = {};
  const goOn = () => rename('late');
  const done = inThisScope(
    new Promise((resolve, reject) => Object.assign(work, { resolve, reject })),
  ).then(goOn, goOn);
  const second = openScope(documentOf([]));
  settle(work);
  await nextTask();
  // Passing through it on the way to another is not enough.
  first.show();
  second.show();
  await nextTask();
  expect([readIn(first, name), name()]).toEqual([undefined, undefined]);
  first.show();
  await done;
  expect([name(), readIn(second, name)]).toEqual(['late', undefined]);
});

it('runs an activity only while its scope is shown, and cleans up when that is disposed', () => {
  const log = [];
  const first = openScope(documentOf([]));
  first.whileShown(() => {
    log.push('start');
    return () => log.push('stop');
  });
  first.onDispose(() => log.push('dispose'));
  const second = openScope(documentOf([]));
  first.show();
  second.show();
  first.dispose();
  expect(log).toEqual(['start', 'stop', 'start', 'stop', 'dispose']);
});

it('tells what has happened to the document', () => {
  openScope(documentOf([]));
  const listener = vi.fn();
  onDocumentChange((_document, _before, { cause }) => listener(cause));
  rename('one');
  undo();
  redo();
  rewriteHistory((graphs) => ({ ...graphs }));
  markSaved(null);
  expect(listener.mock.calls.flat()).toEqual(['edited', 'undone', 'redone', 'reloaded']);
});

it('undoes and redoes what was tried out in turn with the edits', () => {
  openScope(documentOf([]));
  let level = 0;
  const trial = { label: 'Try', read: () => level, restore: (value) => (level = value) };
  function tryOut(value, typingKey) {
    recordTrial(trial, typingKey);
    level = value;
  }
  tryOut(1, 'slider');
  tryOut(2, 'slider');
  expect(isDirty()).toBe(false);
  rename('one');
  tryOut(3);
  const after = (step) => (step(), [level, name()]);
  expect([undo, undo, undo, redo, redo, redo].map(after)).toEqual([
    [2, 'one'],
    [2, undefined],
    [0, undefined],
    [2, undefined],
    [2, 'one'],
    [3, 'one'],
  ]);
  forgetTrial(trial);
  expect(after(undo)).toEqual([3, undefined]);
});

it('loses no edit, done or undone, to any number of trials', () => {
  openScope(documentOf([]));
  rename('one');
  rename('two');
  undo();
  const trial = { label: 'Try', read: () => 0, restore: () => {} };
  for (let turn = 0; turn < 600; turn++) recordTrial(trial);
  redo();
  expect(name()).toBe('two');
  useDocumentStore.getState().past.forEach(undo);
  expect(name()).toBeUndefined();
});
