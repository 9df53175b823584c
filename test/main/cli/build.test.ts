import { copyFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { expect, it } from 'vitest';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { load } from '../../../main/cli/load.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { REPOSITORY } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { KETTLE, key, poseGap } from '../../support/kettle.ts';

const HOGLET = join(REPOSITORY, 'samples', 'hoglet', 'models', 'hoglet.bbmodel');

function copied(source) {
  const folder = temporaryFolder();
  copyFileSync(source, join(folder, basename(source)));
  return { folder, path: join(folder, basename(source)) };
}

it('builds a character that checks clean and answers its triggers', async () => {
  const { folder, path } = copied(KETTLE);
  const { code, json } = await segueJson('build', path);
  expect([code, json.idle, json.roles[key('Hit')]]).toEqual([0, key('Idle'), 'hit']);
  expect(readdirSync(folder).sort()).toEqual([
    'kettle.glb',
    'kettle.segue.json',
    'kettle_clips.json',
  ]);
  expect(readFileSync(path).equals(readFileSync(KETTLE))).toBe(true);
  expect((await segue('check', path)).stdout).toContain('No problems');
  expect((await segue('simulate', path, '--ticks', '40', '--set', 'die=true')).stdout).toContain(
    'Death',
  );
  expect(JSON.stringify((await segueJson('inspect', path)).json)).toContain('"groundSpeed":2.4');
});

it('changes no byte when it is run again', async () => {
  const { folder, path } = copied(KETTLE);
  const texts = () =>
    ['kettle.segue.json', 'kettle_clips.json'].map((name) =>
      readFileSync(join(folder, name), 'utf8'),
    );
  await segue('build', path);
  const first = texts();
  expect((await segue('build', path, '--behavior', 'animal')).code).toBe(0);
  expect(texts()).toEqual(first);
});

it('refuses what is not a model', async () => {
  expect(await segue('build', SAMPLE)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not a model'),
  });
});

it('gives Celestial the nearest clip of a blend, and says so', async () => {
  const { folder, path } = copied(KETTLE);
  await segue('build', path);
  const { code, stdout, stderr } = await segue(
    'export',
    'clips',
    path,
    '--out',
    join(folder, 'mod'),
  );
  expect([code, stdout + stderr]).toEqual([
    0,
    expect.stringMatching(/Celestial cannot blend, so it plays the nearest clip/),
  ]);
  expect(readFileSync(join(folder, 'mod', 'kettle_controller.lua'), 'utf8')).toContain(key('Run'));
});

it.each(['character', 'companion'])('exports a %s as a pet that checks clean', async (style) => {
  const { folder, path } = copied(KETTLE);
  await segue('build', path, '--behavior', style);
  const { code, stdout, stderr } = await segue(
    'export',
    'pet',
    path,
    '--out',
    join(folder, 'plugin'),
  );
  expect([code, stdout + stderr]).toEqual([0, expect.stringContaining('A pet cannot blend')]);
});

it.each([
  ['kettle_assembled.glb', KETTLE, key('Attack')],
  ['hoglet_assembled.bbmodel', HOGLET, 'sniff'],
])('writes the clips that the project makes into %s', async (name, source, of) => {
  const { folder, path } = copied(source);
  await segue('build', path);
  const projectPath = path.replace(/\.\w+$/, '.segue.json');
  const madeClips = [{ kind: 'cut', name: 'undo', of, start: 0.1, end: 0.6, isReversed: true }];
  writeFileSync(
    projectPath,
    JSON.stringify({ ...JSON.parse(readFileSync(projectPath, 'utf8')), madeClips }),
  );
  expect((await segue('export', 'clips', path, '--out', join(folder, 'mod'))).code).toBe(0);

  const written = join(folder, 'mod', name);
  const [{ clips: made }, { clips: read }] = [await load(path), await load(written)];
  expect(read.keys.filter((one) => !one.includes('_into_'))).toEqual(made.keys);
  for (const time of [0, 0.13, 0.5])
    expect(
      poseGap(...[made, read].map((set) => clipPose(set, set.find('undo'), time))),
    ).toBeLessThan(2e-3);
  expect(readFileSync(path).equals(readFileSync(source))).toBe(true);
  if (name.endsWith('.glb'))
    expect((await validateBytes(new Uint8Array(readFileSync(written)))).issues.numErrors).toBe(0);
});

it.each(['web', 'godot'])('sends no behavior with an error to %s', async (kind) => {
  const { folder, path } = copied(KETTLE);
  await segue('build', path);
  const project = join(folder, 'kettle.segue.json');
  writeFileSync(project, readFileSync(project, 'utf8').replace('"if": "die"', '"if": "dye"'));
  expect(await segueJson('export', kind, path, '--out', join(folder, 'out'))).toMatchObject({
    code: 1,
    json: { files: [], errors: [expect.stringContaining('dye')] },
  });
});

it('warns of a state that only death leads out of', async () => {
  const { folder, path } = copied(KETTLE);
  await segue('build', path);
  const projectPath = join(folder, 'kettle.segue.json');
  const project = JSON.parse(readFileSync(projectPath, 'utf8'));
  const { brain } = project.behavior;
  brain.transitions = brain.transitions.filter(({ from }) => from !== 'Attack');
  writeFileSync(projectPath, JSON.stringify(project));
  expect((await segue('check', path)).stdout).toContain('Nothing leaves the behavior state Attack');
});
