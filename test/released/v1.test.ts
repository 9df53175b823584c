import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { decodeDocument } from '../../documents/kinds.ts';
import { checkDocument } from '../../engine/checks/check.ts';
import { readProject } from '../../formats/project/project.ts';
import { countScripts } from '../../runtime/controller/model.ts';

const stored = (name) => ({ name, bytes: readFileSync(new URL(`v1/${name}`, import.meta.url)) });

it.each([
  ['mouse', 'machine'],
  ['scavenger', 'chain'],
  ['forager', 'needs'],
])('opens the version 1 %s project and its controller text whole', (name, kind) => {
  const file = stored(`${name}.segue.json`);
  const project = readProject(file);
  expect({ ...project, version: 1 }).toMatchObject(JSON.parse(file.bytes.toString()));

  const document = { ...decodeDocument(stored('mouse.scp.txt'), project), parent: null };
  expect(document.behavior.brain.kind).toBe(kind);
  expect([document.controller.actions.length, countScripts(document.controller)]).toEqual([44, 50]);
  expect(checkDocument(document, 'flagged', null)).toEqual([]);
});
