import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decodeDocument, encodeDocument, projectOf } from '../../../documents/kinds.ts';
import { saysSomething } from '../../../documents/model/codec.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { readProject, writeProject } from '../../../formats/project/project.ts';
import { encodeText } from '../../../formats/text.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { PUP_SIDECAR, builtFrom, documentOf, pupSet } from '../../support/gltf.ts';

const fileAt = (name) => ({ name, bytes: readFileSync(name) });
const jsonOf = (bytes) => JSON.parse(Buffer.from(bytes).toString());
const projectWith = (more) =>
  readProject({
    name: 'pup.segue.json',
    bytes: encodeText(JSON.stringify({ format: 'segue-project', version: 2, ...more })),
  });

it('keeps a controller over clips and the entity’s options, as version 3', async () => {
  const set = await pupSet();
  const entity = { scale: 1.5, yaw_offset: 180, offset: [0, 0.1, 0], default_clip: 'idle' };
  const model = { ...set.settings, entity, entityType: 'my_mod:pup', rootBone: 'root' };
  const document = builtFrom(clipSetOf(set.skeleton, model));
  const bytes = writeProject(projectOf(document, null));
  expect(jsonOf(bytes).version).toBe(3);

  const project = readProject({ name: 'pup.segue.json', bytes });
  const { encoding, ...reopened } = decodeDocument(fileAt(PUP_SIDECAR), project);
  expect({ ...reopened, parent: null }).toEqual(document);
  expect(writeProject(projectOf(reopened, project))).toEqual(bytes);
  expect(Buffer.from(encodeDocument(reopened, encoding))).toEqual(readFileSync(PUP_SIDECAR));
});

it('still writes an SCP’s project as version 1', () => {
  const json = jsonOf(writeProject(projectOf(decodeDocument(fileAt(SAMPLE), null), null)));
  expect(json).toEqual({ format: 'segue-project', version: 1, states: {}, actions: {}, clips: {} });
});

it('needs no project for what the sidecar holds', async () => {
  const { settings } = await pupSet();
  const needs = (more) => saysSomething(projectOf(documentOf({ ...settings, ...more }), null));
  expect([needs({}), needs({ entity: { scale: 2 } })]).toEqual([false, true]);
});

it.each([
  [{ version: 4 }, /newer Segue/],
  [{ entity: { scale: 65 } }, /entity\.scale/],
  [
    {
      authored: {
        stateCount: 1,
        actions: [{ id: 4, from: 0, to: 0, scripts: ['clip a layer 9'] }],
      },
    },
    /^pup\.segue\.json: action 4, script 0, line 1.*0 to 7/,
  ],
])('refuses %j', (more, message) => {
  expect(() => projectWith(more)).toThrow(message);
});
