import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { projectOf } from '../../../documents/kinds.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { writeProject } from '../../../formats/project/project.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import {
  PUP,
  PUP_SIDECAR,
  Tiny,
  builtFrom,
  hasRealModels,
  pupSet,
  realModel,
} from '../../support/gltf.ts';

const tiny = () =>
  new Tiny([
    { name: 'root', children: [1] },
    { name: 'head', translation: [0, 2, 0] },
  ])
    .mesh()
    .slide('walk', 1, { events: [{ name: 'own', time: 0.5 }] })
    .slide(undefined, 2);
const WALK = { walk: { loop: true, events: { step: 0.25 }, note: 'kept' } };

function modelFile(bytes = tiny().glb(), clips = WALK, name = 'a.glb'): string {
  const folder = temporaryFolder();
  writeFileSync(join(folder, name), bytes);
  writeFileSync(join(folder, 'a_clips.json'), JSON.stringify({ clips }));
  return join(folder, name);
}

/** The pup with the proposed controller, and a brain that only walks. */
async function controlledPup() {
  const path = modelFile(readFileSync(PUP), JSON.parse(readFileSync(PUP_SIDECAR, 'utf8')).clips);
  const set = await pupSet();
  const document = builtFrom(set);
  const { actions, states } = namesOf(document);
  const pushes = [{ when: 'idle', choices: [{ action: actions.numberOf('walk') }] }];
  const stroll = { name: 'Stroll', position: [0, 0], pushes };
  const brain = { kind: 'machine', states: [stroll], transitions: [], anyPosition: [0, 0] };
  const project = projectOf(
    { ...document, behavior: { variables: {}, brain, scenarios: [] } },
    null,
  );
  writeFileSync(join(dirname(path), 'a.segue.json'), writeProject({ ...project, model: 'a.glb' }));
  return { path, actions, states };
}

it('inspects a model', async () => {
  const events = [
    { name: 'step', time: 0.25 },
    { name: 'own', time: 0.5 },
  ];
  const clips = [
    { name: 'walk', seconds: 1, loop: true, events },
    { name: 'animation1', seconds: 2, loop: false, events: [] },
  ];
  const path = modelFile();
  expect(await segueJson('inspect', path)).toMatchObject({ code: 0, json: { clips } });
  expect((await segue('inspect', path)).stdout).toMatch(
    /walk +1 s +loop +ground speed 1 +step at 0.25/,
  );
});

it('checks a model: 0 for warnings, 1 for what the runtime refuses', async () => {
  const problem = (severity, code, file) =>
    expect.objectContaining({ severity, code, file, message: expect.any(String) });
  const [plain, filmed] = [
    modelFile(),
    modelFile(
      tiny()
        .with((json) => (json.cameras = [{}]))
        .glb(),
    ),
  ];
  expect(await segueJson('check', plain)).toEqual({
    code: 0,
    json: {
      problems: [problem('warning', 'unaddressable-clip', plain)],
    },
  });
  const { code, json } = await segueJson('check', filmed);
  expect([code, json.problems[0]]).toEqual([1, problem('error', 'camera', filmed)]);
});

it('reports a buffer outside the folder, and gives no pose without its keys', async () => {
  const path = modelFile(tiny().gltf('../a.bin'), WALK, 'a.gltf');
  const { code, json } = await segueJson('check', path);
  expect([code, json.problems[0].code]).toEqual([1, 'path-outside']);
  expect(await segue('pose', path, '--clip', 'walk', '--time', '0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('../a.bin'),
  });
});

it.each([
  ['walk', '0.25', 0.25],
  ['walk', '7.5', 1],
  ['walk', '-1', 0],
  ['1', '1', 0.5],
])('poses clip %s at %s', async (clip, time, x) => {
  const world = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, 0, 1];
  const nodes = [
    { index: 0, name: 'root', world: world(0) },
    { index: 1, name: 'head', world: world(2) },
  ];
  const outcome = await segueJson('pose', modelFile(), '--clip', clip, '--time', time);
  expect(outcome).toMatchObject({ code: 0, json: { nodes } });
});

it.each([
  ['--seconds 1.25 --step 0.05', 'step 0.25, own 0.5, step 1.25'],
  ['--seconds 1.25 --step 7', 'step 0.25, own 0.5, step 1.25'],
  ['--seconds 0.75 --step 0.07 --speed -2', 'own 0.25, step 0.375, own 0.75'],
  ['--seconds 3 --step 0.1 --speed 0', ''],
])('lists the events of %s', async (options, expected) => {
  const { code, json } = await segueJson(
    'events',
    modelFile(),
    '--clip',
    'walk',
    ...options.split(' '),
  );
  expect([code, json.map(({ name, at }) => `${name} ${at}`).join(', ')]).toEqual([0, expected]);
});

it('exports a sidecar that gives the same clips', async () => {
  const [path, copy] = [modelFile(), modelFile(tiny().glb(), {})];
  const sidecar = join(dirname(copy), 'a_clips.json');
  const { code, stdout } = await segue('export', 'clips', path, '--out', dirname(copy), '--json');
  expect([code, JSON.parse(stdout).files]).toEqual([0, [sidecar]]);
  expect(JSON.parse(readFileSync(sidecar, 'utf8')).clips.walk).toEqual(WALK.walk);
  expect(await segueJson('inspect', copy)).toEqual(await segueJson('inspect', path));
});

it.each([
  [
    'an unknown clip',
    () => ['pose', modelFile(), '--clip', 'wlak', '--time', '0'],
    /a\.glb.*--clip.*walk/,
  ],
  [
    'a step of 0',
    () => ['events', modelFile(), '--clip', '0', '--seconds', '1', '--step', '0'],
    /--step/,
  ],
  [
    'too many steps',
    () => ['events', modelFile(), '--clip', '0', '--seconds', '1e9', '--step', '1'],
    /1,000,000/,
  ],
  ['a cut-off model', () => ['check', modelFile(tiny().glb().subarray(0, 99))], /a\.glb: byte 99/],
  [
    'a broken sidecar',
    () => ['inspect', modelFile(undefined, { walk: { loop: 2 } })],
    /a_clips\.json: line 1.*loop/,
  ],
  ['a file that is no model', () => ['pose', SAMPLE, '--clip', '0', '--time', '0'], /not a model/],
  [
    'a trace with no controller',
    () => ['trace', modelFile(), '--from', '0', '--push', '0'],
    /no controller/,
  ],
])('exits with 2 and one line for %s', async (_, args, message) => {
  const { code, stdout, stderr } = await segue(...args());
  expect([code, stdout, stderr.trim().split('\n')]).toEqual([
    2,
    '',
    [expect.stringMatching(message)],
  ]);
});

describe('with a controller', () => {
  it('traces the hops that wake the pup', async () => {
    const { path, actions, states } = await controlledPup();
    const names = [
      'sleep_to_lie',
      'lie_to_sit',
      'sit_to_idle',
      'idle_to_walk',
      'walk_to_run',
      'run',
    ];
    const played = names.map((name) => ({
      action: actions.numberOf(name),
      script: 0,
      depth: 0,
      transition: name !== 'run',
      frames: [],
      clips: [name],
    }));
    expect(await segueJson('trace', path, '--from', 'sleep', '--push', 'run')).toMatchObject({
      code: 0,
      json: { played, state: states.numberOf('run') },
    });
  });

  it('simulates, and logs the clips’ events on every pass', async () => {
    const { code, json } = await segueJson(
      'simulate',
      (await controlledPup()).path,
      '--ticks',
      '60',
    );
    expect([code, json.log[0]]).toMatchObject([0, { tick: 0, type: 'enter', name: 'Stroll' }]);
    const ticks = json.log
      .filter(({ type, name }) => type === 'event' && name === 'step_fl')
      .map(({ tick }) => tick);
    // After the 0.6 s of idle_to_walk, at 0.075 s of each 0.6 s pass.
    expect(ticks).toEqual([14, 26, 38, 50]);
  });

  it('exports a Lua module too', async () => {
    const out = join(temporaryFolder(), 'mod');
    const { json } = await segueJson('export', 'clips', (await controlledPup()).path, '--out', out);
    const names = ['a_clips.json', 'a_controller.lua', 'a_assembled_clips.json', 'a_assembled.glb'];
    expect(json.files.map((file) => basename(file))).toEqual(names);
    expect(readdirSync(out)).toEqual(names.toSorted());
  });
});

it.skipIf(!hasRealModels)('opens a Draco model, which needs its decoder from disk', async () => {
  const { code, json } = await segueJson('check', realModel('DracoAstronaut.glb'));
  expect([code, json.problems.map((problem) => problem.code)]).toEqual([1, ['draco', 'loop-pop']]);
});

it('lists the events, loop flags and lengths in which two models differ', async () => {
  const walk = { seconds: 2, events: { step: 0.5, bark: 0.1 } };
  const [old, now] = [modelFile(), modelFile(tiny().glb(), { walk })];
  const { code, json } = await segueJson('diff', old, now);
  expect([code, json.clips]).toEqual([
    1,
    [
      { clip: 'walk', kind: 'loop', before: true, after: false },
      { clip: 'walk', kind: 'seconds', before: 1, after: 2 },
      { clip: 'walk', kind: 'event', name: 'step', before: 0.25, after: 0.5 },
      { clip: 'walk', kind: 'event', name: 'bark', before: null, after: 0.1 },
    ],
  ]);
  expect((await segue('diff', now, old)).stdout).toContain('"bark" at 0.1 s was removed');
  expect((await segue('diff', old, modelFile())).stdout).toBe('No differences.\n');
});

it('merges with the model’s own sidecar, and strips its comments only by force', async () => {
  const path = modelFile();
  const sidecar = join(dirname(path), 'a_clips.json');
  const run = (...more) => segue('export', 'clips', path, '--out', dirname(path), ...more);
  writeFileSync(sidecar, '// mine\n{ "clips": { "walk": { "loop": true } } }');
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining('Merged') });
  expect(readFileSync(sidecar, 'utf8')).toMatch(/^\/\/ mine\n.*"animation1"/s);
  expect((await run('--force')).code).toBe(0);
  expect(readFileSync(sidecar, 'utf8')).not.toContain('mine');
});

it('checks and exports a model with no sidecar by the loop flags that the editor proposes', async () => {
  const [path, out] = [join(temporaryFolder(), 'a.glb'), temporaryFolder()];
  writeFileSync(
    path,
    new Tiny()
      .mesh()
      .clip('walk', [[0, 'translation', [0, 1], [0, 0, 0, 0, 1, 0]]])
      .glb(),
  );
  expect((await segueJson('check', path)).json.problems).toMatchObject([{ code: 'loop-pop' }]);
  const { json } = await segueJson('export', 'clips', path, '--out', out);
  expect(json.notes).toEqual([expect.stringContaining('proposed')]);
  expect(JSON.parse(readFileSync(json.files[0], 'utf8')).clips).toEqual({ walk: { loop: true } });
});
