import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { resourceOf } from '../../../formats/pe/extract.ts';
import { Store } from '../../../main/store/store.ts';
import { controllerFile, segue, segueJson, segueWith } from '../../support/command-line.ts';
import { CAT, SAMPLE, sourceAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import {
  ORANGE_SHORTHAIR,
  assembleInstall,
  breedFile,
  breedScp,
  put,
  signed,
} from '../../support/install.ts';

const LONGER = breedScp('frames 190..191\n    cue scuff');

it('lists a game file’s resources, with the counts of its one or its named SCP', async () => {
  const { breed, library, clothes } = assembleInstall();
  expect((await segueJson('inspect', breed)).json).toMatchObject({
    actions: 1,
    resources: [
      { type: 'LNZ', name: 'HV', size: 5 },
      { type: 'SCP' },
      { type: 'WAV' },
      { type: 10 },
    ],
  });
  expect((await segue('inspect', library)).stdout).toContain('It holds 2 SCPs');
  expect((await segueJson('inspect', library, '--name', 'mouse')).json).toMatchObject({
    actions: 44,
  });
  expect(await segueJson('inspect', clothes)).toMatchObject({
    code: 0,
    json: { resources: [{ name: 'HAT' }] },
  });
});

it('says which SCPs there are when it cannot tell which is meant', async () => {
  const { library, clothes } = assembleInstall();
  const outcomes = await Promise.all([
    segue('routes', library),
    segue('routes', library, '--name', 'rat'),
    segue('routes', clothes),
  ]);
  expect(outcomes.map(({ code, stderr }) => [code, stderr])).toEqual([
    [2, `segue: ${library}: it holds the SCPs BALL and MOUSE; choose one with --name\n`],
    [2, `segue: ${library}: it holds no SCP called "rat", only BALL and MOUSE\n`],
    [2, expect.stringContaining(`${clothes}: this is clothing, and it holds no SCP. Open a breed`)],
  ]);
});

it('takes an SCP out as text and puts it back, which changes nothing', async () => {
  const { folder, breed } = assembleInstall();
  const [text, before] = [join(folder, 'hv.scp.txt'), statSync(breed).mtimeMs];
  expect([
    (await segue('convert', breed, text)).code,
    (await segue('convert', text, breed)).code,
  ]).toEqual([0, 0]);
  expect(statSync(breed).mtimeMs).toBe(before);
});

it('injects into a copy, or in place with the old file in History', async () => {
  const { folder, breed } = assembleInstall();
  const [home, scp, copy] = [
    temporaryFolder(),
    put(join(folder, 'new.scp'), LONGER),
    join(folder, 'copy.cat'),
  ];
  expect((await segueJson('inject', breed, scp, '--out', copy)).json).toEqual({ files: [copy] });
  expect(readFileSync(breed).equals(breedFile())).toBe(true);
  await segueWith(home, 'inject', breed, scp);
  expect(readFileSync(breed).equals(readFileSync(copy))).toBe(true);
  expect(resourceOf(sourceAt(breed), 'HV.scp').bytes).toEqual(LONGER);
  const store = new Store(home);
  expect(store.history.versions(breed)).toHaveLength(1);
  store.close();
});

it('writes no game file under an SCP’s name, and warns of another species', async () => {
  const { breed } = assembleInstall();
  const text = controllerFile('');
  const before = readFileSync(text);
  expect((await segue('inject', breed, text, '--out', text)).code).toBe(2);
  expect(readFileSync(text)).toEqual(before);
  expect((await segue('inject', breed, text)).stdout).toContain('This may be another species');
});

it('exports clips over a different sidecar only with --force', async () => {
  const out = temporaryFolder();
  const codeOf = async (...args) =>
    (await segue('export', 'clips', SAMPLE, '--out', out, '--actions', ...args)).code;
  expect([
    await codeOf('1'),
    await codeOf('1'),
    await codeOf('2'),
    await codeOf('2', '--force'),
  ]).toEqual([0, 0, 2, 0]);
});

it('injects nothing that is broken, and into nothing that is unsafe', async () => {
  const folder = temporaryFolder();
  const breed = put(join(folder, 'a.cat'), signed(breedFile()));
  const [scp, cut] = [
    put(join(folder, 'a.scp'), LONGER),
    put(join(folder, 'cut.scp'), LONGER.subarray(0, 90)),
  ];
  const outcomes = await Promise.all([
    segue('inject', breed, scp),
    segue('inject', breed, cut),
    segue('inject', scp, scp),
  ]);
  expect(outcomes.map(({ code }) => code)).toEqual([2, 2, 2]);
  expect(outcomes.map(({ stderr }) => stderr).join('')).toMatch(
    /a\.cat: .*it is signed.*segue convert.*\n.*cut\.scp: byte.*\n.*a\.scp: .*not a game file.*\n$/,
  );
  expect(readFileSync(breed).equals(signed(breedFile()))).toBe(true);
});

it('overlays a breed on the species in a library, given or indexed', async () => {
  const { folder, breed, library } = assembleInstall();
  const home = temporaryFolder();
  const run = async (...args: string[]): Promise<unknown> =>
    JSON.parse((await segueWith(home, ...args, '--json')).stdout);
  expect(await run('inspect', breed, '--parent', library)).toMatchObject({ actions: 44 });
  expect(await run('inspect', breed)).toMatchObject({ actions: 1 });
  expect(readdirSync(home)).toEqual([]);
  expect(await run('games', 'add', folder)).toMatchObject({
    folders: [{ path: folder, files: 4 }],
  });
  expect(await run('diff', SAMPLE, breed)).toMatchObject({
    actions: { added: [], removed: [], changed: [2] },
  });
  expect(await run('games')).toMatchObject({ folders: [{ path: folder }] });
  expect(await run('games', 'remove', folder)).toMatchObject({ folders: [] });
});

it('reads a controller though the store is broken', async () => {
  const home = temporaryFolder();
  put(join(home, 'segue.sqlite'), 'not a database, but long enough to be taken for one');
  expect(await segueWith(home, 'inspect', assembleInstall().breed)).toMatchObject({
    code: 0,
    stderr: '',
  });
});

describe.skipIf(!hasRealData)('the Orange Shorthair', () => {
  it('takes the whole cat’s SCP, and gives it back', async () => {
    const folder = temporaryFolder();
    const [copy, back] = [join(folder, 'big.cat'), join(folder, 'back.scp')];
    await segue('inject', ORANGE_SHORTHAIR, CAT, '--out', copy);
    await segue('convert', copy, back);
    expect(readFileSync(back).equals(readFileSync(CAT))).toBe(true);
  });
});
