import { expect, it } from 'vitest';
import { decodeDocument, encodeDocument, projectOf } from '../../documents/kinds.ts';
import { EMPTY_PROJECT } from '../../formats/project/empty-project.ts';
import { readProject, writeProject } from '../../formats/project/project.ts';
import { NEW_ENVELOPE } from '../../formats/scp/envelope.ts';
import { container, documentOf, scriptTexts } from '../support/controllers.ts';

const BINARY = { format: 'binary', envelope: NEW_ENVELOPE, comments: {} } as const;
const document = documentOf([container(0, 'frame 1', 'loop 2\n  play 0  # again')], {
  states: { 1: { name: 'standing', position: [3, 4] }, 2: { deleted: true } },
  actions: { 0: { name: 'idle', added: true, drafts: { 0: 'fra' } } },
  clips: { rise: [1, 2] },
});
const project = readProject({
  name: 'a.segue.json',
  bytes: writeProject(projectOf(document, null)),
});

it.each(['binary', 'text'] as const)(
  'loses no name, comment or half-typed script in a %s file and its project',
  (format) => {
    const name = format === 'text' ? 'a.scp.txt' : 'a.scp';
    const { kind, controller, labels } = decodeDocument(
      { name, bytes: encodeDocument(document, { ...BINARY, format }) },
      project,
    );
    expect({ kind, controller, labels, parent: null }).toEqual(document);
  },
);

it('believes the SCP over a commented copy that no longer matches', () => {
  const bytes = encodeDocument(documentOf([container(0, 'frame 1', 'frame 5')]), BINARY);
  expect(
    scriptTexts(decodeDocument({ name: 'a.scp', bytes }, project).controller.actions[0]),
  ).toEqual(['frame 1', 'frame 5']);
});

it('believes names in the text over those in the project', () => {
  const bytes = Buffer.from('scp 1\nstates 4\nneutral 3\nwildcard 0\nstate 3 Standing');
  expect(decodeDocument({ name: 'a.scp.txt', bytes }, project).labels.states).toEqual({
    1: { position: [3, 4] },
    2: { deleted: true },
    3: { name: 'Standing' },
  });
});

it('reads a binary file whatever it is called', () => {
  expect(
    decodeDocument({ name: 'a.txt', bytes: encodeDocument(document, BINARY) }, null).encoding
      .format,
  ).toBe('binary');
});

it('keeps the rest of the project that it was opened with', () => {
  expect(projectOf(document, { ...EMPTY_PROJECT, frames: 'a.bhd', later: 1 })).toMatchObject({
    frames: 'a.bhd',
    later: 1,
  });
});
