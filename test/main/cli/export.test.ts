import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { readPresets } from '../../../formats/animal/presets.ts';
import { readProject } from '../../../formats/project/project.ts';
import type { AnimalNeeds } from '../../../runtime/behavior/model.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { sourceAt } from '../../support/creatures.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';

function project(name: string, text = '', replacement = ''): string {
  const path = join(copyOfSample(), `${name}.segue.json`);
  writeFileSync(path, readFileSync(path, 'utf8').replace(text, replacement));
  return path;
}

it.each(['field mouse', '../up\\and/out'])(
  'writes the preset %j inside the folder, and it reads back',
  async (id) => {
    const path = project('forager', '"field mouse"', JSON.stringify(id));
    const out = join(temporaryFolder(), 'new');
    const { code, json } = await segueJson('export', 'animal', path, '--out', out);
    const [file = ''] = (json as { files: string[] }).files;
    expect([code, dirname(file), readdirSync(out), readdirSync(dirname(out))]).toEqual([
      0,
      out,
      [basename(file)],
      ['new'],
    ]);
    const { config } = readProject(sourceAt(path)).behavior?.brain as AnimalNeeds;
    expect(readPresets(sourceAt(file))).toEqual([{ id, config }]);
  },
);

it.each([
  ['another brain', () => project('mouse'), /mouse\.segue\.json.*no animal needs/],
  [
    'a wrong setting',
    () => project('forager', '"walkSpeed": 2.5', '"walkSpeed": 99'),
    /walkSpeed.*runSpeed/,
  ],
])('refuses %s, and writes nothing', async (_, path, message) => {
  const out = join(temporaryFolder(), 'new');
  const { code, stderr } = await segue('export', 'animal', path(), '--out', out);
  expect([code, stderr, existsSync(out)]).toEqual([2, expect.stringMatching(message), false]);
});
