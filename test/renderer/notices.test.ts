import { beforeEach, expect, it, vi } from 'vitest';
import { labelState } from '../../engine/controller/edits/labels.ts';
import { EditError } from '../../engine/errors.ts';
import { edit } from '../../renderer/scope/document.ts';
import { attempt, notify, useNotices } from '../../renderer/scope/notices.ts';
import { currentScope } from '../../renderer/scope/scope.ts';
import { fileCommands } from '../../renderer/shell/file-commands.ts';
import { registerCommands, runCommand } from '../../renderer/views/commands/registry.ts';
import { documentOf } from '../support/controllers.ts';
import { openScope } from '../support/scope.ts';

const shown = () => useNotices.getState().notices.map(({ text }) => text);
const rename = (name) => edit('Rename', (document) => labelState(document, 1, { name }));
const failing = (text) => () => Promise.reject(new Error(text));

const work = vi.fn();
registerCommands(() =>
  fileCommands().map((command) => ({ ...command, isAvailable: () => true, run: work })),
);

async function run(id, outcome) {
  work.mockImplementationOnce(outcome);
  runCommand(id);
  await new Promise(setImmediate);
}

beforeEach(() => {
  openScope(documentOf([]));
  useNotices.setState({ notices: [] });
});

it.each(['file.save', 'file.saveAs'])('drops a failed save’s error when %s works', async (id) => {
  await run('file.save', failing('The disk is full.'));
  await run('file.compare', failing('No such file.'));
  await run(id, () => false);
  rename('fine');
  expect(shown()).toEqual(['The disk is full.', 'No such file.']);
  await run(id, () => true);
  expect(shown()).toEqual(['No such file.']);
});

it('drops the error of work that is tried again, but not one raised while it ran', async () => {
  const refresh = vi.fn().mockImplementationOnce(failing('Stuck.'));
  await attempt(refresh);
  await attempt(() => 'other work');
  expect(shown()).toEqual(['Stuck.']);
  await attempt(refresh);
  await attempt(() => attempt(failing('Inner.'), 'same'), 'same');
  expect(shown()).toEqual(['Inner.']);
});

it('drops the reasons for refusing edits when one is accepted', async () => {
  rename('12');
  await run('file.species', () => Promise.reject(new EditError('Not in a breed.')));
  notify('The frames are missing.', 'error');
  expect(shown()).toHaveLength(3);
  rename('twelve');
  expect(shown()).toEqual(['The frames are missing.']);
});

it('drops a document’s errors with it, and keeps the warnings of the one that replaces it', async () => {
  notify('About the old file.', 'error');
  notify('Saved.');
  await run('file.open', () => {
    const old = currentScope();
    openScope(documentOf([]));
    old.dispose();
    notify('About the new file.', 'error');
  });
  await run('file.open', () => undefined);
  expect(shown()).toEqual(['Saved.', 'About the new file.']);
});
