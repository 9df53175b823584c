import { join } from 'node:path';
import { expect, it } from 'vitest';
import { decodeDocument, encodeDocument, projectOf } from '../../documents/kinds.ts';
import { SCP_TRAITS } from '../../documents/scp/traits.ts';
import { addAction, nextActionId } from '../../engine/controller/edits/actions.ts';
import { labelState } from '../../engine/controller/edits/labels.ts';
import { addState, nextStateNumber } from '../../engine/controller/edits/states.ts';
import { readProject, writeProject } from '../../formats/project/project.ts';
import { sourceAt } from '../support/creatures.ts';
import { SAMPLE_FOLDER } from '../support/data.ts';

const scp = sourceAt(join(SAMPLE_FOLDER, 'mouse.scp'));
const project = readProject(sourceAt(join(SAMPLE_FOLDER, 'mouse.segue.json')));
const { encoding, ...decoded } = decodeDocument(scp, project);
const mouse = { ...decoded, parent: null };
const file = { path: 'mouse.scp', encoding, project };
const state = nextStateNumber(mouse);
const grown = addAction(addState(mouse, { name: 'flying' }), {
  from: state,
  to: state,
  name: 'fly',
});

it('restores an SCP without the names of the states and actions that it lacks', () => {
  expect(grown.labels.actions[nextActionId(mouse)].name).toBe('fly');
  expect(SCP_TRAITS.withOldFile(grown, file, scp).labels).toEqual(mouse.labels);
});

it('restores a project without them too', () => {
  const old = { name: 'mouse.segue.json', bytes: writeProject(projectOf(grown, project)) };
  expect(SCP_TRAITS.withOldProject(mouse, file, readProject(old)).labels).toEqual(mouse.labels);
});

it('restores the names that a controller’s text holds, and keeps the notes that it does not', () => {
  const asText = { ...encoding, format: 'text' };
  const old = { name: 'mouse.scp.txt', bytes: encodeDocument(mouse, asText) };
  const edited = labelState(mouse, 7, { name: 'dashing', note: 'fast' });
  const document = SCP_TRAITS.withOldFile(edited, { ...file, encoding: asText }, old);
  expect(document.labels.states[7]).toMatchObject({ name: 'running', note: 'fast' });
});
