import { labelAction } from '../../../engine/controller/edits/labels.ts';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { putAction } from '../../../engine/controller/edits/actions.ts';
import {
  mergeNames,
  namePackOf,
  readNamePack,
  writeNamePack,
} from '../../../targets/patch/name-pack.ts';
import { recallNames, rememberNames } from '../../../targets/patch/remembered-names.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { action, documentOf } from '../../support/controllers.ts';
import { SAMPLE_FOLDER } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';

const ACTIONS = [action(0, 1, 1), action(1, 1, 2), action(2, 2, 2), action(3, 3, 3)];
const THEIRS = documentOf(ACTIONS, {
  states: { 1: { name: 'yes', position: [1, 2] }, 3: { name: 'trick' } },
  actions: {
    0: { name: 'wash', note: 'Left paw' },
    1: { name: 'sit' },
    2: { name: 'nap' },
    3: { name: 'flip', added: true },
  },
  clips: { wave: [1, 5] },
});
const PACK = readNamePack({ name: 'a.names.yml', bytes: writeNamePack(namePackOf(THEIRS)) });

it('packs the names of what every copy of the species has', () => {
  expect(PACK).toEqual({
    species: { neutral: 9, wildcard: 0 },
    states: { 1: { name: 'yes' } },
    actions: { 0: { name: 'wash', note: 'Left paw' }, 1: { name: 'sit' }, 2: { name: 'nap' } },
    clips: { wave: [1, 5] },
  });
});

it('fills in what is missing, and keeps the user’s own unless told', () => {
  const mine = documentOf(ACTIONS.slice(0, 2), {
    actions: { 0: { name: 'Sit', drafts: { 0: 'x' } } },
  });
  const { document, taken, unknown, conflicts } = mergeNames(mine, PACK);
  expect([taken, unknown, document.labels.actions]).toEqual([
    3,
    1,
    { 0: { name: 'Sit', note: 'Left paw', drafts: { 0: 'x' } } },
  ]);
  expect(conflicts).toEqual([
    { about: 'name of action 0', mine: 'Sit', theirs: 'wash' },
    { about: 'name of action 1', mine: 'action 0 has that name', theirs: 'sit' },
  ]);
  const names = (takes) =>
    Object.values(mergeNames(mine, PACK, takes).document.labels.actions).map(({ name }) => name);
  expect([names(() => true), names((about) => about.endsWith('1'))]).toEqual([
    ['wash', 'sit'],
    ['Sit', 'sit 2'],
  ]);
});

it('finds names again in a breed of the species, but not for another action of the same number', () => {
  const bare = documentOf(ACTIONS);
  const stored = rememberNames(undefined, bare, THEIRS);
  const breed = { ...documentOf([action(1, 1, 2, 'frame 7')]), parent: bare };
  expect(Object.keys(recallNames(stored, breed).document.labels.actions)).toEqual(['0', '2']);
  const corrected = rememberNames(stored, THEIRS, labelAction(THEIRS, 0, { name: 'groom' }));
  expect(rememberNames(corrected, THEIRS, THEIRS)).toBe(corrected);
  expect(
    Object.keys(
      recallNames(stored, putAction(bare, action(2, 2, 2, 'frame 7'))).document.labels.actions,
    ),
  ).toEqual(['0', '1']);
  expect(recallNames(rememberNames(stored, THEIRS, bare), bare).taken).toBe(0);
  expect(recallNames(rememberNames(stored, bare, bare), bare).taken).toBe(5);
});

it('exports and imports from the command line', async () => {
  const folder = temporaryFolder();
  const [pack, bare] = [join(folder, 'mouse.names.yml'), join(folder, 'bare.scp')];
  copyFileSync(join(SAMPLE_FOLDER, 'mouse.scp'), bare);
  await segue('names', 'export', join(SAMPLE_FOLDER, 'mouse.scp'), '--out', pack);
  expect((await segueJson('names', 'import', pack, bare)).json.conflicts).toEqual([]);
  expect((await segueJson('find', bare, 'show off')).json.actions[0]).toBe(0);
});
