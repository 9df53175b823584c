import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { locate } from '../../../main/files/locate.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { put } from '../../support/install.ts';
import { startApi } from '../api/client.ts';
import { openDocument, replacing } from '../api/documents.ts';
import { copySamplesTo } from '../server/remote.ts';

function setUp() {
  const folder = copySamplesTo(temporaryFolder());
  return { at: (name: string) => join(folder, name), api: startApi() };
}

describe('an unrelated model of the same name', () => {
  function withNamesake() {
    const { at, api } = setUp();
    put(at('pup/pup.bbmodel'), readFileSync(at('hoglet/models/hoglet.bbmodel')));
    return { at, api };
  }

  it.each([
    ['the project names the other', []],
    ['only the clips tell', ['pup/pup.segue.json']],
  ])('takes neither its events nor its controller, where %s', async (_, removed) => {
    const { at } = withNamesake();
    for (const name of removed) rmSync(at(name));
    expect(await locate(at('pup/pup.bbmodel'))).toMatchObject({ isNew: true, project: null });
    expect((await locate(at('pup/pup.glb'))).file.name).toBe(at('pup/pup_clips.json'));
  });

  it('saves files of its own, which each lead back to it, even once the other is gone', async () => {
    const { at, api } = withNamesake();
    const before = ['pup/pup_clips.json', 'pup/pup.segue.json'].map((name) =>
      readFileSync(at(name)),
    );
    const { save } = await openDocument(api, at('pup/pup.bbmodel'));
    await save({ base64: btoa('{"clips":{"walk":{"events":{"thud":0.1}}}}') });
    expect(
      ['pup/pup_clips.json', 'pup/pup.segue.json'].map((name) => readFileSync(at(name))),
    ).toEqual(before);
    expect((await locate(at('pup/pup_clips.json'))).modelPath).toBe(at('pup/pup.glb'));
    rmSync(at('pup/pup.glb'));
    for (const name of ['pup.bbmodel', 'pup.bbmodel_clips.json', 'pup.bbmodel.segue.json'])
      expect(await locate(at(`pup/${name}`))).toMatchObject({
        modelPath: at('pup/pup.bbmodel'),
        file: { name: at('pup/pup.bbmodel_clips.json') },
        projectPath: at('pup/pup.bbmodel.segue.json'),
      });
  });

  it('does not take a Blockbench model’s project by being a glTF', async () => {
    const { at } = setUp();
    put(at('hoglet/models/hoglet.glb'), readFileSync(at('pup/pup.glb')));
    expect((await locate(at('hoglet/models/hoglet.glb'))).project).toBeNull();
    expect((await locate(at('hoglet/models/hoglet.bbmodel'))).project.authored).toBeDefined();
  });

  it('inherits them once the model that they were for is gone, as after a change of format', async () => {
    const { at } = withNamesake();
    rmSync(at('pup/pup.glb'));
    expect(await locate(at('pup/pup.bbmodel'))).toMatchObject({
      isNew: false,
      project: { model: 'pup.glb' },
    });
  });
});

describe('Save As', () => {
  it.each([
    ['mouse/mouse.scp', 'dormouse/a.scp'],
    ['pup/pup.glb', 'dormouse/a.glb'],
  ])(
    'of %s asks about a project that is there, and then saves all of the work',
    async (name, target) => {
      const { at, api } = setUp();
      const named = name.endsWith('.glb') ? { version: 2, model: 'a.glb' } : { version: 1 };
      put(at('dormouse/a.segue.json'), JSON.stringify({ format: 'segue-project', ...named }));
      const { opened, saveAs, saveAsRequest } = await openDocument(api, at(name));
      const before = readdirSync(at('dormouse'));
      await expect(saveAs(at(target))).rejects.toThrow(/^409 .*another project/);
      expect(readdirSync(at('dormouse'))).toEqual(before);
      await replacing(api, 'files/save', saveAsRequest(at(target)));
      expect((await locate(at(target))).project.behavior).toEqual(opened.project.behavior);
    },
  );

  it.each([
    ['a.scp.txt', 'scp 1\nstates 3\nneutral 2\nwildcard 0\n# mine\n', /comment “mine”/],
    ['a.scp', null, /another game file/],
  ])('asks before %s loses what an SCP cannot hold', async (name, text, cause) => {
    const { at, api } = setUp();
    put(at(name), text ?? readFileSync(at('dormouse/Dormouse.cat')));
    const { saveAs } = await openDocument(api, at('mouse/mouse.scp'));
    await expect(saveAs(at(name))).rejects.toThrow(cause);
  });
});

it('lets one of two saves with the same expected hash land, and stops the other', async () => {
  const { at, api } = setUp();
  const { opened, saveRequest } = await openDocument(api, at('mouse/mouse.scp'));
  const saves = [api, startApi()].map(({ send }, index) =>
    send('files/save', saveRequest({ project: { ...opened.project, savedBy: index } })),
  );
  expect((await Promise.all(saves)).map(({ status }) => status).sort()).toEqual([200, 409]);
});

describe('a project that names a network share', () => {
  // Elsewhere than on Windows this spelling is an ordinary path, so no server is ever asked.
  it.skipIf(process.platform === 'win32')(
    'opens without following it, until the user has saved with a file from there',
    async () => {
      const { at, api } = setUp();
      const [path, onShare] = [at('a.scp'), `/${at('mouse/mouse.bhd')}`];
      put(path, readFileSync(at('mouse/mouse.scp')));
      const naming = JSON.stringify({ format: 'segue-project', version: 1, frames: onShare });
      put(at('a.segue.json'), naming);
      const { opened, save } = await openDocument(api, path);
      expect(opened).toMatchObject({
        framesPath: null,
        warnings: [expect.stringContaining('network path')],
      });
      await save();
      expect(await api.call('files/open', { path })).toMatchObject({
        framesPath: null,
        project: { frames: onShare },
      });

      await (await openDocument(api, path)).save({ framesPath: onShare });
      put(at('a.segue.json'), naming);
      expect(await api.call('files/open', { path })).toMatchObject({
        framesPath: at('mouse/mouse.bhd'),
        warnings: [],
      });
    },
  );
});
