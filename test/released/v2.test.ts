import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decodeDocument, projectOf } from '../../documents/kinds.ts';
import { readProject } from '../../formats/project/project.ts';
import { encodeText } from '../../formats/text.ts';

const stored = (name) => ({ name, bytes: readFileSync(new URL(`v2/${name}`, import.meta.url)) });

it.each([
  ['pup.segue.json', stored('pup_clips.json'), 'machine'],
  ['hoglet.pet.segue.json', { name: 'hoglet.pet.yml', bytes: encodeText('') }, 'pet'],
])('opens the version 2 %s whole', (name, companion, kind) => {
  const file = stored(name);
  const document = decodeDocument(companion, readProject(file));
  expect(document.behavior?.brain.kind ?? document.kind).toBe(kind);
  const held = JSON.parse(file.bytes.toString());
  // These two are not the document's, so they do not come back from it.
  delete held.model;
  delete held.preview;
  expect({ ...projectOf(document, null), version: 2 }).toMatchObject(held);
});
