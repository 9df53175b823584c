import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { controllerFile } from '../../support/command-line.ts';
import { SAMPLE_FOLDER } from '../../support/data.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';
import { Tiny } from '../../support/gltf.ts';
import { BALL_SCP, put } from '../../support/install.ts';
import { startSegue } from '../../support/process.ts';

const MEGABYTE = 1024 * 1024;

/** In a process of its own, so that its heap can be kept small. */
const segue = (...args: string[]) =>
  startSegue(args, undefined, ['--max-old-space-size=1024']).outcome;

const fileOf = (name: string, content: Uint8Array | string) =>
  put(join(temporaryFolder(), name), content);
const lines = (length: number, line: (index: number) => string) =>
  Array.from({ length }, (_, index) => line(index)).join('\n');
const nest = (depth: number, open = '[', close = ']', inner = '') =>
  open.repeat(depth) + inner + close.repeat(depth);
const deepValue = () => JSON.parse(nest(201));
const actionOf = (id: number, steps: string) =>
  `action ${id} from 1 to 1\n  script\n${steps.replace(/^/gm, '    ')}\n`;

async function expectRefusal(path: string, cause: string, named = path) {
  const { code, stdout, stderr } = await segue('check', path);
  expect([code, stdout, stderr.trimEnd().split('\n').length]).toEqual([2, '', 1]);
  expect(stderr).toContain(named);
  expect(stderr).toContain(cause);
}

async function expectProblem(path: string, cause: string) {
  const { code, stdout, stderr } = await segue('check', path);
  expect([code, stderr]).toEqual([1, '']);
  expect(stdout).toContain(cause);
}

describe('a file one byte too large is refused', () => {
  it.each([
    ['x.scp', 64, 'PFM_[V2.001]'],
    ['x.scp.txt', 32, 'scp 1'],
    ['x.segue.json', 32, '{'],
    ['x.pet.yml', 32, 'model: x'],
    ['x.lua', 32, 'return'],
    ['x.bbmodel', 64, '{'],
    ['x.glb', 512, 'glTF'],
    ['x.cat', 512, 'MZ'],
  ])('%s at %i MB', async (name, megabytes, start) => {
    const path = fileOf(name, start);
    truncateSync(path, megabytes * MEGABYTE + 1);
    await expectRefusal(path, ` ${megabytes} MB`);
  });
});

describe('a count past its limit is refused', () => {
  it.each([
    ['65,535 states', 0, 65_536],
    ['200,000 actions', 16, 0xffff_ffff],
  ])('%s in an SCP', async (cause, field, value) => {
    const bytes = Buffer.from(BALL_SCP);
    bytes.writeUInt32LE(value, bytes.indexOf(0) + 1 + field);
    await expectRefusal(fileOf('x.scp', bytes), cause);
  });

  it('states in text', () => expectRefusal(fileOf('x.scp.txt', 'scp 1\nstates 65536'), '65535'));

  it('actions in text', () =>
    expectRefusal(controllerFile('action 1 from 1 to 1\n'.repeat(1_500_000)), '200,000 actions'));

  const holds = (length: number) => lines(length, () => 'frame 1 x999');

  it.each([
    ['one script', actionOf(0, holds(100_000))],
    ['many scripts', lines(1000, (id) => actionOf(id, holds(100)))],
  ])('steps that holds add up to, in %s of a text', (_, actions) =>
    expectRefusal(controllerFile(actions), 'limit of 64 MB'),
  );

  it('steps that holds add up to, in a project', () => {
    const model = fileOf('x.glb', new Tiny().glb());
    const actions = [{ id: 0, from: 0, to: 0, scripts: Array(1000).fill(holds(100)) }];
    const project = { format: 'segue-project', version: 2, authored: { stateCount: 1, actions } };
    const text = JSON.stringify({ ...project, model: 'x.glb' });
    return expectRefusal(model, 'limit of 64 MB', put(join(dirname(model), 'x.segue.json'), text));
  });

  it('actions in a project', () => {
    const actions = Array(200_001).fill(0);
    const project = { format: 'segue-project', version: 2, authored: { stateCount: 1, actions } };
    return expectRefusal(fileOf('x.segue.json', JSON.stringify(project)), '200,000 actions');
  });

  it('values in JSON', () =>
    expectRefusal(
      fileOf('x.gltf', `[${'{},'.repeat(10_000_000)}{}]`),
      '5,000,000 objects and lists',
    ));

  it.each([
    ['limit of 512 MB', 2 ** 32, 1],
    ['40,000,000 vertices', 30_000_000, 1000],
  ])('in a glTF of a few bytes: %s', (cause, count, uses) => {
    const tiny = new Tiny([{ mesh: 0 }]).with((json) => {
      json.accessors.push({ componentType: 5126, type: 'VEC3', count });
      json.meshes.push({ primitives: Array(uses).fill({ attributes: { POSITION: 0 } }) });
    });
    return expectRefusal(fileOf('x.glb', tiny.glb()), cause);
  });
});

describe('nesting past its limit is refused', () => {
  it.each([
    ['x.segue.json', `{"format": "segue-project", "version": 1, "x": ${nest(1_000_000)}}`],
    ['x.gltf', JSON.stringify({ asset: { version: '2.0' }, extras: deepValue() })],
    ['x.glb', new Tiny().slide('walk', 1, deepValue()).glb()],
    ['x.bbmodel', JSON.stringify({ elements: [], history: deepValue() })],
  ])('in %s', (name, content) => expectRefusal(fileOf(name, content), 'limit of 200'));

  it('in a sidecar', () => {
    const model = fileOf('x.glb', new Tiny().glb());
    const sidecar = put(join(dirname(model), 'x_clips.json'), `{"x": ${nest(200)}}`);
    return expectRefusal(model, 'limit of 200', sidecar);
  });

  it.each([
    ['brackets', `a: ${nest(100_000)}`],
    [
      'aliases',
      `a0: &a0 x\n${lines(3, (at) => `a${at + 1}: &a${at + 1} ${nest(99, '[', ']', `*a${at}`)}`)}`,
    ],
    ['dotted keys', nest(100, `{${'a.'.repeat(150)}a: `, '}', '1')],
  ])('in a species, by %s', (_, text) => expectProblem(fileOf('x.pet.yml', text), 'limit of 200'));

  it('in Lua', () =>
    expectProblem(fileOf('x.lua', `return ${nest(201, '{', '}')}`), 'limit of 200'));

  it('in a condition', () => {
    const path = join(copyOfSample(), 'mouse.segue.json');
    const project = JSON.parse(readFileSync(path, 'utf8'));
    project.behavior.brain.transitions[0].if = nest(201, '(', ')', 'done');
    writeFileSync(path, JSON.stringify(project));
    return expectProblem(path, 'limit of 200');
  });

  it.each([
    ['blocks', lines(66, (depth) => '  '.repeat(depth) + (depth < 65 ? 'loop 1' : 'frame 1'))],
    ['random values', `cue ${'rand2 1 '.repeat(100_000)}1`],
    ['brackets', `frame ${nest(100_000, '(', ')', '1')}`],
  ])('in a script, by %s', (_, steps) =>
    expectRefusal(controllerFile(actionOf(0, steps)), 'limit of 64'),
  );
});

describe('what refers to itself', () => {
  it('a YAML alias bomb is refused', () => {
    const bomb = lines(30, (at) => `a${at + 1}: &a${at + 1} [${`*a${at}, `.repeat(9)}]`);
    return expectProblem(fileOf('x.pet.yml', `a0: &a0 x\n${bomb}`), '100,000 values');
  });

  it('a cycle of glTF nodes is refused', () =>
    expectRefusal(
      fileOf('x.glb', new Tiny([{ children: [1] }, { children: [0] }]).glb()),
      'form a cycle',
    ));

  it('an LNZ that is its own parent is drawn without one', async () => {
    const folder = copyOfSample();
    const lnz = join(folder, 'own.lnz');
    copyFileSync(join(SAMPLE_FOLDER, 'mouse.lnz'), lnz);
    writeFileSync(lnz, '\n[Default Linez File]\nown.lnz\n', { flag: 'a' });
    const [scp, out] = [join(folder, 'mouse.scp'), join(folder, 'x.png')];
    const { code, stdout, stderr } = await segue(
      'render',
      scp,
      '--frame',
      '0',
      '--lnz',
      lnz,
      '--out',
      out,
    );
    expect(code).toBe(0);
    expect(stdout + stderr).toContain('its parents go round in a circle');
  });
});

describe('a trace is cut', () => {
  const chain = (length: number, times: number) =>
    lines(length, (id) => actionOf(id, `play ${id + 1} ${times}`)) +
    actionOf(length, 'frames 0..999');
  const traced = (path: string, from = '1') => segue('trace', path, '--from', from, '--push', '0');

  it('at calls 65 deep', async () => {
    const { code, stdout } = await traced(controllerFile(chain(65, 1)));
    expect([code, stdout]).toEqual([1, expect.stringContaining('limit of 64')]);
  });

  it('where calls multiply', async () => {
    const { code, stdout } = await traced(controllerFile(chain(60, 9)));
    expect([code, stdout]).toEqual([0, expect.stringContaining('limit of 1,000,000 steps')]);
  });

  it('in an endless loop of a clip', async () => {
    const model = fileOf('x.glb', new Tiny().slide('walk', 1, { events: { step: 0.5 } }).glb());
    const actions = [{ id: 0, from: 0, to: 0, scripts: ['loop 999\n  clip walk'] }];
    const project = { format: 'segue-project', version: 2, authored: { stateCount: 1, actions } };
    put(join(dirname(model), 'x.segue.json'), JSON.stringify({ ...project, model: 'x.glb' }));
    const { code, stdout } = await traced(model, '0');
    expect([code, stdout]).toEqual([0, expect.stringContaining('limit of 1,000,000 steps')]);
  });
});
