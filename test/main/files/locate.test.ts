import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFrameFiles } from '../../../main/files/frame-files.ts';
import { locate } from '../../../main/files/locate.ts';
import { copyOfSample } from '../../support/folders.ts';

function setUp() {
  const folder = copyOfSample();
  const at = (name: string) => join(folder, name);
  const writeProject = (name: string, keys: object) =>
    writeFileSync(at(name), JSON.stringify({ format: 'segue-project', version: 1, ...keys }));
  return { at, writeProject };
}

it.each(['mouse.scp', 'mouse.segue.json'])(
  'finds the SCP, its project and its frames from %s',
  async (name) => {
    const { at } = setUp();
    expect(await locate(at(name))).toMatchObject({
      file: { name: at('mouse.scp') },
      projectPath: at('mouse.segue.json'),
      framesPath: at('mouse.bhd'),
      parent: null,
      warnings: [],
    });
  },
);

it('finds frames in any letter case, and leaves a gap for a missing BDT', async () => {
  const { at } = setUp();
  renameSync(at('mouse.bhd'), at('MOUSE.BHD'));
  rmSync(at('mouse1.bdt'));
  expect((await locate(at('mouse.scp'))).framesPath).toBe(at('MOUSE.BHD'));
  const { bdts } = await readFrameFiles(at('MOUSE.BHD'));
  expect(bdts.slice(0, 2)).toMatchObject([{ name: at('mouse0.bdt') }, null]);
});

it('takes the only BHD in the folder, but does not guess between two', async () => {
  const { at } = setUp();
  renameSync(at('mouse.scp'), at('other.scp'));
  expect(await locate(at('other.scp'))).toMatchObject({
    project: null,
    framesPath: at('mouse.bhd'),
  });
  writeFileSync(at('cat.bhd'), '');
  expect((await locate(at('other.scp'))).framesPath).toBeNull();
});

it('follows a breed’s project to its species and to the frames of that', async () => {
  const { at, writeProject } = setUp();
  mkdirSync(at('breeds'));
  writeFileSync(at('breeds/fancy.scp'), '');
  writeProject('breeds/fancy.segue.json', { parent: '..\\mouse.scp' });
  expect(await locate(at('breeds/fancy.scp'))).toMatchObject({
    parent: { file: { name: at('mouse.scp') } },
    framesPath: at('mouse.bhd'),
  });
});

it('opens without a parent that is gone, and says so', async () => {
  const { at, writeProject } = setUp();
  writeProject('mouse.segue.json', { parent: 'gone.scp' });
  expect(await locate(at('mouse.scp'))).toMatchObject({
    parent: null,
    warnings: [expect.stringContaining('gone.scp')],
  });
});

it('refuses a project whose controller is gone', async () => {
  const { at, writeProject } = setUp();
  writeProject('mouse.segue.json', { controller: 'gone.scp' });
  await expect(locate(at('mouse.segue.json'))).rejects.toThrow('gone.scp was not found');
});

it('does not follow a path that is spelled like a network share', async () => {
  const { at, writeProject } = setUp();
  writeProject('mouse.segue.json', { controller: `//${at('mouse.scp')}` });
  await expect(locate(at('mouse.segue.json'))).rejects.toThrow('network path');
});
