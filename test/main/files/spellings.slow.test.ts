import { mkdirSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { segue, segueWith } from '../../support/command-line.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { PNG, Tiny } from '../../support/gltf.ts';
import { put } from '../../support/install.ts';
import { startApi } from '../api/client.ts';
import { openDocument } from '../api/documents.ts';
import { copySamplesTo } from '../server/remote.ts';

const namesBelow = (folder: string) => readdirSync(folder, { recursive: true }).sort();

/** The samples with every name in capitals and every reference in backslashes, in a folder with an awkward name. */
function awkwardSamples() {
  const top = copySamplesTo(join(temporaryFolder(), 'Mes bêtes (été) 100% #1'));
  for (const name of namesBelow(top).reverse()) {
    const path = join(top, name);
    if (name.endsWith('.segue.json')) {
      const project = JSON.parse(readFileSync(path, 'utf8'));
      for (const key of ['controller', 'parent', 'frames', 'model'])
        project[key] &&= `.\\${project[key].replaceAll('/', '\\')}`;
      put(path, JSON.stringify(project));
    }
    // The plugin takes a module's id from its name.
    const capitals = name.endsWith('.lua')
      ? basename(name).replace('.lua', '.LUA')
      : basename(name).toUpperCase();
    renameSync(path, join(dirname(path), capitals));
  }
  const lnz = join(top, 'MOUSE/MOUSE.LNZ');
  const look = readFileSync(lnz, 'latin1').replace('mousefur.bmp', '\\Art\\Poil é\\mousefur.bmp');
  put(lnz, Buffer.from(look, 'latin1'));
  mkdirSync(join(top, 'MOUSE/ART/POIL É'), { recursive: true });
  renameSync(join(top, 'MOUSE/MOUSEFUR.BMP'), join(top, 'MOUSE/ART/POIL É/MOUSEFUR.BMP'));
  return (name = '') => join(top, name.toUpperCase().replace('FORAGE.LUA', 'forage.LUA'));
}

function plainSamples() {
  const top = copySamplesTo(temporaryFolder());
  return (name = '') => join(top, name);
}

describe('a command gives what it gives on plain names', () => {
  /** A word with a slash is a file. */
  async function run(at, command: string) {
    const args = command
      .split(' ')
      .map((word) => (word.includes('/') ? at(word.replace('NEW', 'new é')) : word));
    const { code, stdout, stderr } = await segueWith(temporaryFolder(), ...args);
    const written = [...stdout.matchAll(/^Wrote (.*)/gm)].map(([, path]) =>
      readFileSync(path, 'latin1').toLowerCase(),
    );
    return { code, stderr, written, stdout: stdout.replaceAll(at(), '').toLowerCase() };
  }

  it.each([
    'inspect mouse/mouse.scp',
    'inspect dormouse/Dormouse.cat',
    'inspect hoglet/models/hoglet.pet.yml',
    'route mouse/mouse.segue.json --from running --action 29',
    'routes dormouse/Dormouse.cat.DM.segue.json',
    'trace pup/pup.segue.json --from 0 --push 1',
    'check mouse/mouse.scp dormouse/Dormouse.cat pup/pup.glb pup/pup_clips.json hoglet/ hoglet/pet_behaviors/forage.lua',
    'diff mouse/mouse.scp dormouse/Dormouse.cat',
    'convert dormouse/Dormouse.cat mouse/NEW.scp.txt',
    'convert mouse/mouse.scp mouse/NEW.scp',
    'inject dormouse/Dormouse.cat mouse/mouse.scp --out dormouse/NEW.cat',
    'render mouse/mouse.bhd --frame 3 --lnz mouse/mouse.lnz --size 64 --out mouse/NEW.png',
    'render dormouse/Dormouse.cat --from 7 --push 29 --size 32 --out mouse/NEW.gif',
    'pose hoglet/models/hoglet.bbmodel --clip walk --time 0.1',
    'events pup/pup.glb --clip walk --seconds 1',
    'simulate hoglet/models/hoglet.pet.yml --ticks 60',
    'simulate hoglet/pet_behaviors/forage.lua --ticks 60',
    'export clips pup/pup.glb --out pup/NEW',
    'export graph mouse/mouse.scp --out pup/NEW',
    'export animal mouse/forager.segue.json --out pup/NEW',
    'export pet hoglet/models/hoglet.bbmodel --out pup/NEW',
    'export pet hoglet/models/hoglet.pet.yml --out pup/NEW',
    'games add mouse/',
  ])('%s', async (command) => {
    const plain = await run(plainSamples(), command);
    const awkward = await run(awkwardSamples(), command);
    expect(plain.stderr).toBe('');
    expect(awkward).toEqual(plain);
  });
});

it.each([
  ['mouse/mouse.scp', 'Copie é.SCP'],
  ['mouse/scavenger.segue.json', 'Copie é.SCP'],
  ['dormouse/Dormouse.cat', 'Copie é.SCP'],
  ['pup/pup.glb', 'Copie é.GLB'],
  ['pup/pup_clips.json', 'Copie é.glb'],
  ['hoglet/models/hoglet.segue.json', 'Copie é.BBMODEL'],
  ['hoglet/models/hoglet.pet.yml', 'Copie é'],
  ['hoglet/pet_behaviors/forage.lua', 'Copie é'],
])('the editor saves %s into the files that it opened, and as %s', async (file, copy) => {
  const [at, api] = [awkwardSamples(), startApi()];
  const before = namesBelow(at());
  const { opened, save, saveAs } = await openDocument(api, at(file));
  expect(opened).toMatchObject({ isCopy: false, warnings: [] });
  await save();
  const added = namesBelow(at()).filter((name) => !before.includes(name));
  expect(added.map((name) => basename(name))).toEqual(opened.pet ? ['HOGLET.PET.segue.json'] : []);
  const saved = await saveAs(at() + `/${copy}`);
  for (const path of [at(file), saved.modelPath ?? saved.path]) {
    const again = (await openDocument(api, path)).opened;
    expect(again).toMatchObject({
      project: { edited: true },
      warnings: [],
      framesPath: opened.framesPath,
    });
    if (opened.pet)
      expect(again.pet.modules).toMatchObject([{ text: expect.stringMatching(/-- edited\n$/) }]);
  }
});

it('follows a project to a species in another folder, and still does after saving', async () => {
  const [at, api] = [awkwardSamples(), startApi()];
  const project = { format: 'segue-project', version: 2, species: 'models\\hoglet.pet.yml' };
  const path = put(at('hoglet/a.segue.json'), JSON.stringify(project));
  await (await openDocument(api, path)).save();
  expect((await openDocument(api, path)).opened.path).toBe(at('hoglet/models/hoglet.pet.yml'));
});

it('finds a model’s files whichever way an accent is stored', async () => {
  const folder = temporaryFolder();
  const model = new Tiny()
    .mesh()
    .slide('walk')
    .with((json) => (json.images = [{ uri: 'Été\\poil.png' }]));
  put(join(folder, 'été'.normalize('NFD'), 'POIL.PNG'), PNG);
  put(join(folder, 'CLÉS 1.BIN'), model.binary);
  const path = put(join(folder, 'Bête.GLTF'), model.gltf('.\\cl%C3%A9s%201.bin'));
  const { stdout, stderr } = await segue('check', path);
  expect([stdout, stderr]).toEqual([expect.not.stringMatching(/missing-image|path-outside/), '']);
});
