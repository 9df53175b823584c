import { once } from 'node:events';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  symlinkSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { PNG, Tiny } from '../../support/gltf.ts';
import { put } from '../../support/install.ts';
import { HOGLET } from '../../support/plugin-folder.ts';
import { startApi } from '../api/client.ts';
import { openDocument } from '../api/documents.ts';
import { copySamplesTo } from '../server/remote.ts';

/** Every file and folder below `top`, without following links. */
function contentsOf(top: string, except: string) {
  return readdirSync(top).flatMap((name) => {
    const path = join(top, name);
    const stats = lstatSync(path);
    if (path === except) return [];
    if (stats.isDirectory()) return [path, ...contentsOf(path, except)];
    return `${path} ${stats.ino} ${stats.mtimeMs}`;
  });
}

/** `theirs` holds the samples. It and `out` lie deep enough that a few `..` stay where the test looks. */
function setUp() {
  const top = temporaryFolder();
  const [theirs, out, outside] = ['theirs', 'out', 'outside'].map((name) =>
    join(top, 'a/b/c', name),
  );
  for (const folder of [out, outside]) mkdirSync(folder, { recursive: true });
  copySamplesTo(theirs);
  const at = (name: string) => join(theirs, name);
  /** A name with an extension becomes a link to a file outside, and any other to the folder. */
  function linkInOut(name: string) {
    mkdirSync(dirname(join(out, name)), { recursive: true });
    symlinkSync(name.includes('.') ? put(join(outside, 'mine'), 'mine') : outside, join(out, name));
  }
  function moveOutside(name: string) {
    const moved = join(outside, name.replaceAll('/', '-'));
    renameSync(at(name), moved);
    symlinkSync(moved, at(name));
  }
  const replaceIn = (name: string, text, replacement: string) => {
    const old = readFileSync(at(name), 'utf8');
    expect(old).toMatch(text);
    put(
      at(name),
      old.replace(text, () => replacement),
    );
  };
  async function changingOnly(folder: string, work) {
    const before = contentsOf(top, folder);
    const result = await work().catch((error) => error.message);
    expect(contentsOf(top, folder)).toEqual(before);
    return result;
  }
  return { at, out, outside, linkInOut, moveOutside, replaceIn, changingOnly };
}

const exportOf = (folder: string, files) => ({ folder, files, projectPath: folder, open: {} });

const modelWith = (uri: string) =>
  new Tiny()
    .mesh()
    .slide('walk')
    .with((json) => (json.images = [{ uri }]));

describe.skipIf(process.platform === 'win32')('a link that leads out of the folder', () => {
  it.each([
    ['clips', 'pup/pup.glb', 'pup_controller.lua'],
    ['clips', 'mouse/mouse.scp', 'mouse_clips.json'],
    ['graph', 'mouse/mouse.scp', 'mouse_behavior.svg'],
    ['animal', 'mouse/forager.segue.json', 'field_mouse.animal.json'],
    ['pet', 'hoglet/models/hoglet.bbmodel', 'models'],
    ['pet', 'hoglet/models/hoglet.pet.yml', 'pet_behaviors/forage.lua'],
  ])('stops export %s of %s at %s', async (kind, file, link) => {
    const { at, out, linkInOut, changingOnly } = setUp();
    linkInOut(link);
    const run = () => segue('export', kind, at(file), '--out', out, '--force');
    expect(await changingOnly('', run)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('leads out of'),
    });
  });

  it('stops the editor’s exports, before any folder is made', async () => {
    const [{ out, linkInOut, changingOnly }, { call }] = [setUp(), startApi()];
    linkInOut('models');
    linkInOut('graph.svg');
    for (const [route, json] of [
      ['export/write', exportOf(out, [{ name: 'models/new/a.lua', text: '' }])],
      ['export/named', { path: join(out, 'graph.svg'), base64: '' }],
    ])
      expect(await changingOnly('', () => call(route, json))).toContain('leads out of');
  });

  it.each([
    ['mouse/mouse.scp', 'mouse/mouse.segue.json'],
    ['dormouse/Dormouse.cat', 'dormouse/Dormouse.cat.DM.segue.json'],
    ['pup/pup.glb', 'pup/pup.segue.json'],
    ['pup/pup.glb', 'pup/pup_clips.json'],
    ['hoglet/models/hoglet.pet.yml', 'hoglet/pet_behaviors'],
    ['hoglet', 'hoglet/models'],
  ])('stops the save of %s at %s', async (file, link) => {
    const { at, moveOutside, changingOnly } = setUp();
    moveOutside(link);
    const { save } = await openDocument(startApi(), at(file));
    const change = link.endsWith('_clips.json') ? { base64: btoa('{"clips":{}}') } : {};
    expect(await changingOnly('', () => save(change))).toContain('leads out of');
  });

  it.each([
    [SAMPLE, 'copy.scp', 'copy.scp'],
    [SAMPLE, 'copy.scp', 'copy.segue.json'],
    [SAMPLE, 'copy.scp', 'copy-files'],
    ['a.glb', 'copy.glb', 'copy.glb'],
    ['a.glb', 'copy.glb', 'copy_clips.json'],
    ['a.glb', 'copy.glb', 'maps'],
    [HOGLET, '', 'models/hoglet.bbmodel'],
    [HOGLET, '', 'pet_behaviors'],
  ])('stops Save As (%#) at its link', async (file, target, link) => {
    const { at, out, linkInOut, changingOnly } = setUp();
    put(at('maps/fur/a.png'), PNG);
    const model = put(at('a.glb'), modelWith('maps/fur/a.png').glb());
    linkInOut(link);
    const { saveAs } = await openDocument(startApi(), file === 'a.glb' ? model : file);
    expect(await changingOnly('', () => saveAs(join(out, target)))).toContain('leads out of');
  });

  it('makes a project open as a copy, though a link that the user opens is saved through', async () => {
    const [{ at, outside, moveOutside }, api] = [setUp(), startApi()];
    moveOutside('mouse/mouse.scp');
    expect((await openDocument(api, at('mouse/mouse.segue.json'))).opened.isCopy).toBe(true);
    const { opened, save } = await openDocument(api, at('mouse/mouse.scp'));
    const { base64 } = (await openDocument(api, at('dormouse/Dormouse.cat'))).opened;
    await save({ base64 });
    expect([opened.isCopy, readFileSync(join(outside, 'mouse-mouse.scp'), 'base64')]).toEqual([
      false,
      base64,
    ]);
  });

  it('is no obstacle where it is the chosen folder itself', async () => {
    const { at, out, outside, linkInOut } = setUp();
    linkInOut('linked');
    await segue('export', 'pet', at('hoglet'), '--out', join(out, 'linked'));
    expect(readdirSync(outside)).toEqual(['models', 'pet_behaviors']);
  });
});

it.each([
  ['controller', '../mouse/mouse.scp'],
  ['controller', '..\\dormouse\\Dormouse.cat\\DM.scp'],
  ['model', '..\\pup\\pup.glb'],
  ['species', 'THEIRS/hoglet/models/hoglet.pet.yml'],
])('opens a project whose %s is %s as a copy', async (key, reference) => {
  const { at } = setUp();
  const project = {
    format: 'segue-project',
    version: 2,
    [key]: reference.replace('THEIRS', at('')),
  };
  const path = put(at('gift/a.segue.json'), JSON.stringify(project));
  expect((await openDocument(startApi(), path)).opened.isCopy).toBe(true);
});

describe.each(['../../up', '..\\..\\up', 'OUTSIDE/up', 'C:\\up', '..'])('the name %s', (given) => {
  const nameIn = (outside: string) => given.replace('OUTSIDE', outside);

  it('of a resource, species, preset or clip leads no export out', async () => {
    const { at, out, outside, replaceIn, changingOnly } = setUp();
    const name = nameIn(outside);
    const quoted = JSON.stringify(name);
    put(at('a.cat'), createContainer([{ type: 'SCP', name, bytes: readFileSync(SAMPLE) }]));
    put(at('a.glb'), new Tiny().slide(name).glb());
    replaceIn('mouse/forager.segue.json', '"field mouse"', quoted);
    replaceIn(
      'hoglet/models/hoglet.pet.yml',
      /^species: .*\nmodel: \w+/m,
      `species: ${quoted}\nmodel: ${quoted}`,
    );
    for (const [kind, file, ...options] of [
      ['graph', 'a.cat'],
      ['clips', 'a.cat'],
      ['clips', 'a.glb'],
      ['animal', 'mouse/forager.segue.json'],
      ['pet', 'hoglet/models/hoglet.pet.yml'],
      ['pet', 'hoglet/models/hoglet.bbmodel', '--species', name],
    ]) {
      const run = () => segueJson('export', kind, at(file), '--out', out, '--force', ...options);
      const { json } = await changingOnly(out, run);
      expect(json.files[0]).toContain(out);
    }
  });

  it('of a module or an exported file is refused by the editor', async () => {
    const [{ at, out, outside, changingOnly }, api] = [setUp(), startApi()];
    const files = [{ name: `${nameIn(outside)}/a.lua`, text: '' }];
    const { save, saveAs } = await openDocument(api, at('hoglet'));
    for (const write of [
      () => save({ modules: files }),
      () => saveAs(out, { modules: files }),
      () => api.call('export/write', exportOf(out, files)),
    ])
      expect(await changingOnly('', write)).toContain('would not be inside');
  });

  it('of a model’s image or a new species is not followed', async () => {
    const [{ at, out, outside, changingOnly }, api] = [setUp(), startApi()];
    const name = nameIn(outside);
    for (const path of [join(outside, 'up/a.png'), at('up/a.png'), at('deep/a.png')])
      put(path, PNG);
    const modelPath = put(at('deep/er/a.glb'), modelWith(`${name}/a.png`).glb());
    const { saveAs } = await openDocument(api, modelPath);
    await changingOnly(out, () => saveAs(join(out, 'a.glb')));
    expect(readdirSync(out)).toEqual(['a.glb', 'a.segue.json', 'a_clips.json']);
    expect(dirname((await api.call('pets/draft', { modelPath, name })).path)).toBe(
      dirname(modelPath),
    );
  });
});

it('asks no server for what a model or a project names', async () => {
  const [{ at, out }, api] = [setUp(), startApi()];
  const asked = [];
  const listener = createServer(
    (request, response) => (asked.push(request.url), response.end(PNG)),
  );
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void listener.close().closeAllConnections());
  const url = `http://127.0.0.1:${listener.address().port}`;

  put(at('a.gltf'), modelWith(`${url}/a.png`).gltf(`${url}/a.bin`));
  const blocks = JSON.parse(readFileSync(at('hoglet/models/hoglet.bbmodel'), 'utf8'));
  for (const texture of blocks.textures)
    texture.source = texture.path = texture.relative_path = `${url}/b.png`;
  put(at('b.bbmodel'), JSON.stringify(blocks));
  const project = JSON.parse(readFileSync(at('mouse/mouse.segue.json'), 'utf8'));
  put(
    at('mouse/c.segue.json'),
    JSON.stringify({ ...project, frames: `${url}/c.bhd`, parent: `${url}/c.scp` }),
  );

  for (const [name, message] of [
    ['a.gltf', 'path-outside'],
    ['b.bbmodel', 'is not embedded'],
    ['mouse/c.segue.json', 'was not found'],
  ])
    expect((await segue('check', at(name))).stdout).toContain(message);
  for (const name of ['a.gltf', 'b.bbmodel']) {
    expect((await api.send('files/model', { path: at(name) })).status).toBe(200);
    await (await openDocument(api, at(name))).saveAs(join(out, name));
    expect(existsSync(join(out, name))).toBe(true);
  }
  await fetch(`${url}/the-test`);
  expect(asked).toEqual(['/the-test']);
});

it('refuses a project from a newer Segue in every way, and leaves it as it is', async () => {
  const [{ at, out, replaceIn, changingOnly }, { call }] = [setUp(), startApi()];
  replaceIn('mouse/mouse.segue.json', '"version": 1', '"version": 99');
  for (const path of [at('mouse/mouse.segue.json'), at('mouse/mouse.scp')]) {
    expect(await changingOnly('', () => call('files/open', { path }))).toContain('newer Segue');
    const convert = () => segue('convert', path, join(out, 'a.scp'));
    expect((await changingOnly('', convert)).stderr).toContain('newer Segue');
  }
});
