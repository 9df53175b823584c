import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { toBase64 } from '@exodus/bytes/base64.js';
import { latin1Text } from '../../../formats/binary.ts';
import { resourceOf } from '../../../formats/pe/extract.ts';
import { EMPTY_PROJECT } from '../../../formats/project/empty-project.ts';
import type { OpenedFiles } from '../../../main/api/file-routes.ts';
import { sourceAt } from '../../support/creatures.ts';
import { assembleInstall, breedFile, breedScp, put, signed } from '../../support/install.ts';
import { startApi } from './client.ts';

const EDITED = breedScp('frames 190..191\n    cue scuff');

async function openBreed() {
  const install = assembleInstall();
  const api = startApi();
  const events = await (await api.send('game/add', { path: install.folder })).text();
  const opened = await api.call<OpenedFiles>('files/open', { path: install.breed });
  const save = (change: object = {}) =>
    api.send('files/save', {
      ...opened,
      base64: toBase64(EDITED),
      project: EMPTY_PROJECT,
      parentPath: opened.parent?.path,
      expected: opened.hashes,
      ...change,
    });
  return { ...install, ...api, events, opened, save };
}

it('streams the indexing of a folder, or why it failed', async () => {
  const { events, send, folder } = await openBreed();
  expect(events).toMatch(/^\{"type":"progress".*\{"type":"done","skipped":\[\]\}\n$/s);
  expect(await (await send('game/add', { path: join(folder, 'none') })).text()).toMatch(
    /"failed".*no such file/,
  );
});

it('saves into the game file, keeps the old one, and opens again from the project', async () => {
  const { breed, save, call, services } = await openBreed();
  expect((await save()).status).toBe(200);
  expect(resourceOf(sourceAt(breed), 'HV.scp').bytes).toEqual(EDITED);
  const kept = services.store.history
    .versions(breed)
    .map(({ id }) => toBase64(services.store.history.version(id) ?? EDITED));
  expect(kept).toEqual([toBase64(breedFile())]);
  expect(await call('files/open', { path: `${breed}.HV.segue.json` })).toMatchObject({
    path: join(breed, 'HV.scp'),
    gameFile: breed,
    isCopy: false,
    project: { controller: 'Harvest.cat/HV.scp', parent: '../Mouz 4 Rez.DLL/MOUSE.scp' },
    warnings: [],
  });
});

it('keeps another program’s change to another resource, and asks about one to the SCP', async () => {
  const { breed, save } = await openBreed();
  put(breed, breedFile(breedScp('frame 190')));
  expect((await save()).status).toBe(409);
  put(breed, breedFile(breedScp(), 'repainted'));
  expect((await save()).status).toBe(200);
  expect(latin1Text(resourceOf(sourceAt(breed), 'HV.lnz').bytes)).toBe('repainted');
});

it('writes nothing, not even the project, if the game file is refused', async () => {
  const { breed, save } = await openBreed();
  put(breed, signed(breedFile()));
  expect(await (await save()).json()).toMatchObject({ kind: 'unwritable game file' });
  expect(readdirSync(dirname(breed))).toEqual(['Harvest.cat']);
  expect(readFileSync(breed).equals(signed(breedFile()))).toBe(true);
});

it('saves a copy of the game file, and leaves the original', async () => {
  const { breed, folder, save } = await openBreed();
  const copy = join(folder, 'Copy.cat');
  const saved = await save({
    path: join(copy, 'HV.scp'),
    copyOf: breed,
    projectPath: null,
    expected: null,
  });
  expect(await saved.json()).toMatchObject({
    gameFile: copy,
    projectPath: `${copy}.HV.segue.json`,
  });
  expect(resourceOf(sourceAt(copy), 'HV.scp').bytes).toEqual(EDITED);
  expect(readFileSync(breed).equals(breedFile())).toBe(true);
});
