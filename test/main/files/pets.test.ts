import { existsSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { decodeText } from '../../../formats/text.ts';
import { locate } from '../../../main/files/locate.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { folderOfTexts, hogletFolder, moduleText } from '../../support/plugin-folder.ts';
import { startApi } from '../api/client.ts';
import { openDocument, replacing } from '../api/documents.ts';

const namesOf = ({ pet }) => pet.modules.map(({ name }) => name);

describe('finding a pet’s files', () => {
  it('takes a folder’s first species, and every module below pet_behaviors', async () => {
    const folder = hogletFolder({
      'pet_behaviors/mine/Nap.LUA': moduleText('nap'),
      'models/z/Zebra.PET.YML': '',
    });
    const located = await locate(folder);
    expect(located.file.name).toBe(join(folder, 'models', 'hoglet.pet.yml'));
    expect(namesOf(located)).toEqual(['forage.lua', 'mine/Nap.LUA']);
    expect(located.pet.speciesPaths).toHaveLength(2);
    expect(namesOf(await locate(join(folder, 'models/z/Zebra.PET.YML')))).toEqual(namesOf(located));
  });

  it('takes the loose modules beside a species, and no other Lua', async () => {
    const folder = folderOfTexts({
      'a.pet.yml': '',
      'nap.lua': moduleText('nap'),
      'notes.lua': 'print(1)',
    });
    expect(namesOf(await locate(join(folder, 'a.pet.yml')))).toEqual(['nap.lua']);
  });

  it('skips a link that leads out of pet_behaviors, and says so', async () => {
    const folder = hogletFolder({ 'outside.lua': moduleText('outside') });
    symlinkSync(join(folder, 'outside.lua'), join(folder, 'pet_behaviors', 'outside.lua'));
    const located = await locate(folder);
    expect(namesOf(located)).toEqual(['forage.lua']);
    expect(located.warnings).toEqual([expect.stringMatching(/outside\.lua: it links outside/)]);
  });

  it('runs a module alone, or for the editor in the species that lists it', async () => {
    const module = join(hogletFolder(), 'pet_behaviors', 'forage.lua');
    const alone = await locate(module);
    expect([alone.isNew, alone.pet.openedModule]).toEqual([true, 'forage.lua']);
    expect(decodeText(alone.file)).toMatch(/behaviors:\n {2}- forage\n/);
    expect(
      (await locate(module, undefined, undefined, { prefersSpecies: true })).file.name,
    ).toMatch(/hoglet\.pet\.yml$/);
  });

  it('keeps a module that lies outside pet_behaviors where it is', async () => {
    const folder = hogletFolder({ 'draft.lua': moduleText('draft') });
    expect((await locate(join(folder, 'draft.lua'))).pet.modulesFolder).toBe(folder);
  });

  it('refuses a folder with no pet in it', async () => {
    await expect(locate(temporaryFolder())).rejects.toThrow(
      /holds no \.pet\.yml file and no pet module/,
    );
  });
});

describe('saving a pet', () => {
  async function opened(folder) {
    const api = startApi();
    const document = await openDocument(api, folder);
    const { base64, pet } = document.opened;
    const changes = ({ text, modules = pet.modules }) => ({
      base64: text === undefined ? base64 : Buffer.from(text).toString('base64'),
      modules,
      project: null,
    });
    return { ...document, api, changes, save: (change) => document.save(changes(change)) };
  }
  const utf16 = Buffer.from('\ufeff# é\r\nscale: 2\r\n', 'utf16le');

  it('writes nothing that was not edited, whatever its encoding', async () => {
    const folder = folderOfTexts({ 'a.pet.yml': utf16, 'nap.lua': moduleText('nap') });
    const { save } = await opened(folder);
    writeFileSync(join(folder, 'nap.lua'), '-- changed by another program');
    expect((await save({})).written).toEqual([]);
    expect(readFileSync(join(folder, 'a.pet.yml'))).toEqual(utf16);
    expect(readdirSync(folder)).toEqual(['a.pet.yml', 'nap.lua']);
  });

  it('writes an edited file as UTF-8 with its line ends, and keeps the old one', async () => {
    const folder = folderOfTexts({ 'a.pet.yml': utf16 });
    const { save, api } = await opened(folder);
    await save({ text: '# é\nscale: 3\n', modules: [{ name: 'new.lua', text: 'x' }] });
    expect(readFileSync(join(folder, 'a.pet.yml'), 'utf8')).toBe('# é\r\nscale: 3\r\n');
    expect(readFileSync(join(folder, 'pet_behaviors', 'new.lua'), 'utf8')).toBe('x');
    expect(api.services.store.history.versions(join(folder, 'a.pet.yml'))).toMatchObject([
      { size: utf16.length },
    ]);
  });

  it('writes no file at all while one that was edited has also changed on disk', async () => {
    const folder = hogletFolder();
    const { save, api, saveRequest, changes, opened: species } = await opened(folder);
    const module = join(folder, 'pet_behaviors', 'forage.lua');
    writeFileSync(module, '-- theirs');
    const edits = { text: 'scale: 2\n', modules: [{ name: 'forage.lua', text: '-- mine' }] };
    await expect(save(edits)).rejects.toThrow('forage.lua: it has changed on disk');
    expect(readFileSync(species.path, 'base64')).toBe(species.base64);
    await replacing(api, 'files/save', saveRequest(changes(edits)));
    expect(readFileSync(module, 'utf8')).toBe('-- mine');
  });

  it('refuses a module whose name leads out of the folder', async () => {
    const folder = hogletFolder();
    const { save } = await opened(folder);
    await expect(save({ modules: [{ name: '../out.lua', text: '' }] })).rejects.toThrow(/inside/);
    expect(existsSync(join(folder, 'out.lua'))).toBe(false);
  });

  it('copies a pet with its model, and asks before it replaces another file', async () => {
    const folder = hogletFolder();
    const { api, saveAsRequest, changes, opened: species } = await opened(folder);
    const target = folderOfTexts({ 'pet_behaviors/forage.lua': '-- theirs' });
    const copy = saveAsRequest(join(target, 'pet_behaviors'), changes({}));
    await expect(api.call('files/save', copy)).rejects.toThrow('forage.lua: another file');
    const located = await locate((await replacing(api, 'files/save', copy)).path);
    expect(located.pet.modules).toEqual(species.pet.modules);
    expect(located.pet.models).toEqual([['hoglet', join(target, 'models', 'hoglet.bbmodel')]]);
  });
});

it('names a new pet’s file readably, and apart from another’s that sounds the same', async () => {
  const modelPath = join(hogletFolder(), 'models', 'hoglet.bbmodel');
  const pathFor = async (name) => (await startApi().call('pets/draft', { modelPath, name })).path;
  const paths = [await pathFor('猫'), await pathFor('毛')];
  expect(paths).toEqual([
    expect.stringMatching(/mao_\w{4}\.pet\.yml$/),
    expect.stringContaining('mao_'),
  ]);
  expect(paths[0]).not.toBe(paths[1]);
});
