import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { segue, segueJson } from '../../support/command-line.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { HOGLET, folderOfTexts, hogletFolder, moduleText } from '../../support/plugin-folder.ts';

const SPECIES = join(HOGLET, 'models', 'hoglet.pet.yml');
const MODEL = join(HOGLET, 'models', 'hoglet.bbmodel');

async function named(type, ...args) {
  const { json } = await segueJson('simulate', ...args);
  return json.log.filter((entry) => entry.type === type).map(({ name }) => name);
}

describe('check', () => {
  it('finds nothing in the sample', async () => {
    expect(await segueJson('check', HOGLET, MODEL)).toEqual({ code: 0, json: { problems: [] } });
  });

  it('names the file and line of each problem in a plugin folder, once', async () => {
    const folder = hogletFolder({
      'models/twin.pet.yml': 'species: hoglet\nmodel: hoglit\nbehaviors:\n  - wandr\n',
      'pet_behaviors/mine/odd.lua': moduleText('other'),
    });
    const { code, json } = await segueJson('check', folder);
    expect(code).toBe(1);
    expect(
      json.problems
        .map(({ file, place, code }) => `${relative(folder, file)}:${place.line} ${code}`)
        .sort(),
    ).toEqual([
      'models/twin.pet.yml:1 duplicate-species',
      'models/twin.pet.yml:1 missing-model',
      'models/twin.pet.yml:4 unknown-module',
      'pet_behaviors/mine/odd.lua:2 module-id',
    ]);
    expect((await segue('check', folder)).stdout).toMatch(
      /twin\.pet\.yml:4: error unknown-module: .*"wander"/,
    );
  });

  it('checks animations against each variant’s model, and only for the modules that it runs', async () => {
    const bare = JSON.stringify({ ...JSON.parse(readFileSync(MODEL, 'utf8')), animations: [] });
    const folder = hogletFolder({ 'models/bare.bbmodel': bare, 'models/bare.pet.yml': '' });
    expect(
      (await segueJson('check', folder, join(folder, 'pet_behaviors/forage.lua'))).json,
    ).toEqual({ problems: [] });
    folderOfTexts(
      {
        'models/both.pet.yml':
          'locomotion: GROUNDED\nbehaviors: [forage]\nvariants: [hoglet, bare]',
      },
      folder,
    );
    expect((await segue('check', folder)).stdout).toMatch(
      /missing-animation: For the variant bare: .*sniff/,
    );
  });

  it.each([
    ['babyModel: bare', /For the baby model bare: .*"sniff"/],
    ['variants: [{ model: hoglet, babyModel: bare }]', /For the baby model bare: .*"sniff"/],
    ['babyModel: bear', /missing-model: .*"bear"/],
  ])('checks the model of a baby, with %s', async (line, said) => {
    const bare = JSON.stringify({ ...JSON.parse(readFileSync(MODEL, 'utf8')), animations: [] });
    const species = `locomotion: GROUNDED\nbehaviors: [forage]\n${line}`;
    const folder = hogletFolder({ 'models/bare.bbmodel': bare, 'models/hoglet.pet.yml': species });
    expect((await segue('check', folder)).stdout).toMatch(said);
  });

  it('does not blame the author for a later version’s setting', async () => {
    const folder = hogletFolder({
      'models/hoglet.pet.yml': 'behaviors:\n  - follow_owner: { wild: true }',
    });
    expect((await segueJson('check', folder)).json.problems).toMatchObject([
      { code: 'not-simulated' },
    ]);
  });

  it('gives a module only its own problems', async () => {
    const folder = hogletFolder({ 'pet_behaviors/broken.lua': 'return {' });
    expect((await segueJson('check', join(folder, 'pet_behaviors', 'forage.lua'))).code).toBe(0);
    expect((await segueJson('check', join(folder, 'pet_behaviors', 'broken.lua'))).code).toBe(1);
  });
});

describe('simulate', () => {
  it('runs a species, with its switches set', async () => {
    expect(await named('enter', SPECIES, '--ticks', '300')).toContain('fmm:pet/forage');
    expect(await named('animation', SPECIES, '--ticks', '400', '--set', 'night=true')).toContain(
      'sit_to_sleep',
    );
  });

  it('runs one module, and modules from another folder', async () => {
    const night = moduleText(
      'nap',
      'can_start = function(c) return c.pet.night end, tick = function(c) end',
    );
    const modules = folderOfTexts({ 'nap.lua': night });
    const species = join(folderOfTexts({ 'a.pet.yml': 'behaviors: [nap]' }), 'a.pet.yml');
    const atNight = ['--ticks', '20', '--set', 'night=true'];
    expect(await named('enter', join(modules, 'nap.lua'), '--ticks', '20')).toEqual([]);
    expect(await named('enter', join(modules, 'nap.lua'), ...atNight)).toEqual(['fmm:pet/nap']);
    expect(await named('enter', species, '--modules', modules, ...atNight)).toEqual([
      'fmm:pet/nap',
    ]);
  });

  it('logs a species that cannot be read as an error', async () => {
    const folder = folderOfTexts({ 'a.pet.yml': 'behaviors:\n\t- stay' });
    expect(await named('error', folder, '--ticks', '1')).toEqual([expect.stringMatching(/tab/i)]);
  });

  it('stops an endless loop, and logs it once with its line', async () => {
    const folder = folderOfTexts({
      'spin.lua': moduleText('spin', 'tick = function(c) while true do end end'),
    });
    const { code, json } = await segueJson('simulate', join(folder, 'spin.lua'), '--ticks', '50');
    expect(code).toBe(1);
    expect(json.log.filter(({ type }) => type === 'error')).toEqual([
      expect.objectContaining({ why: 'spin.lua, line 5' }),
    ]);
  });
});

it('inspects a species and a Blockbench model', async () => {
  expect((await segueJson('inspect', SPECIES)).json).toMatchObject({
    locomotion: 'GROUNDED',
    modules: expect.arrayContaining([expect.objectContaining({ name: 'forage', standIn: false })]),
  });
  expect((await segueJson('inspect', MODEL)).json.clips).toContainEqual(
    expect.objectContaining({ name: 'walk', loop: true }),
  );
});

describe('export pet', () => {
  it('replaces a namesake in a subfolder, and a file that is no earlier export only with --force', async () => {
    const out = folderOfTexts({ 'models/mine/Hoglet.pet.yml': '# By hand.' });
    expect(await segue('export', 'pet', MODEL, '--out', out)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--force'),
    });
    const { json } = await segueJson('export', 'pet', MODEL, '--out', out, '--force');
    expect(json.files).toContain(join(out, 'models/mine/Hoglet.pet.yml'));
    expect((await segue('export', 'pet', MODEL, '--out', out, '--graph-first')).stdout).toContain(
      'Replaced the file that was there',
    );
  });

  it('lists the problems that stop it', async () => {
    const folder = folderOfTexts({ 'a.pet.yml': 'behaviors: [wandr]' });
    const { code, json } = await segueJson('export', 'pet', folder, '--out', temporaryFolder());
    expect([code, json.notes]).toEqual([
      1,
      [expect.stringMatching(/^a\.pet\.yml, line 1: .*wandr/)],
    ]);
  });
  it('writes a graph as files that check clean and run', async () => {
    const out = temporaryFolder();
    const { json } = await segueJson(
      'export',
      'pet',
      MODEL,
      '--out',
      out,
      '--species',
      'Spike',
      '--locomotion',
      'amphibious',
    );
    expect(json.files.map((file) => relative(out, file)).sort()).toEqual([
      'models/spike.pet.yml',
      'pet_behaviors/spike.lua',
    ]);
    folderOfTexts({ 'models/hoglet.bbmodel': readFileSync(MODEL) }, out);
    expect((await segueJson('check', out)).json).toEqual({ problems: [] });
    expect(await named('enter', out, '--ticks', '400')).toContain('fmm:pet/spike');
  });

  it('writes a corrected copy of a model that would look wrong, and has its species wear that', async () => {
    const text = readFileSync(MODEL, 'utf8').replaceAll('"override":true', '"override":false');
    const folder = hogletFolder({ 'models/hoglet.bbmodel': text });
    const [model, species] = ['bbmodel', 'pet.yml'].map((end) =>
      join(folder, `models/hoglet.${end}`),
    );
    expect((await segue('check', model)).stdout).toMatch(/clip-on-pet: .*lack Override/);
    const kept = await segueJson(
      'export',
      'pet',
      model,
      '--out',
      temporaryFolder(),
      '--keep-model',
    );
    expect(kept.json).toMatchObject({
      files: { length: 2 },
      notes: [expect.stringMatching(/lack Override/)],
    });

    appendFileSync(species, 'variants: [hoglet:2, { model: other, babyModel: hoglet }]\n');
    const { json } = await segueJson('export', 'pet', model, '--out', folder);
    expect(readFileSync(species, 'utf8')).toMatch(/hoglet_graph:2.*other, babyModel: hoglet_graph/);
    expect(json.files.at(-1)).toBe(join(folder, 'models/hoglet_graph.bbmodel'));
    expect(readFileSync(model, 'utf8')).toBe(text);
    expect(readFileSync(species, 'utf8')).toMatch(/^model: hoglet_graph #/m);
    const { problems } = (await segueJson('check', species)).json;
    expect(problems.filter(({ file }) => file.endsWith('hoglet.lua'))).toEqual([]);
  });

  it('writes a species with the modules that it needs, and never one of the plugin’s own', async () => {
    const folder = hogletFolder({
      'pet_behaviors/wander.lua': moduleText('wander'),
      'pet_behaviors/unused.lua': moduleText('unused'),
    });
    const out = temporaryFolder();
    const { json } = await segueJson('export', 'pet', folder, '--out', out);
    expect(json.files.map((file) => relative(out, file))).toEqual([
      'models/hoglet.pet.yml',
      'pet_behaviors/forage.lua',
    ]);
    expect(json.notes[0]).toMatch(/^wander\.lua is left out/);
    expect(existsSync(join(out, 'pet_behaviors', 'wander.lua'))).toBe(false);
  });
});
