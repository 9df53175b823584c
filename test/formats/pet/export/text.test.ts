import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LATER_MODULES } from '../../../../engine/behavior/pet/library.ts';
import type { Action } from '../../../../engine/controller/model.ts';
import { readSpecies } from '../../../../formats/pet/species/read.ts';
import { STAND_INS } from '../../../../formats/pet/stand-ins.ts';
import { clipDocument, tinyClips } from '../../../support/tiny-rig.ts';
import { compare } from './comparison.ts';
import { HOGLET, exported, machineOf, problemsOf, reopened, sample, withBrain } from './exports.ts';
import type { Graph } from './exports.ts';
import { chains, graphsOf, machines } from './generated-graphs.ts';

const AWKWARD = [
  ...['say "hi"', "it's", 'two\nlines', 'cr\r-- x', 'a]]b', '--[[', 'back\\slash', 'Éloïse', '犬'],
  ...['on', 'no', 'end', '012', '1:30', 'a: b # c', '../../up', 'C:\\x', 'nul', '__proto__'],
];

/** One name for a state, an action, a pose, a clip, a comment and a variable. */
function graphNamed(name: string): Graph {
  const steps = [
    { kind: 'comment', text: name, trailing: false },
    { kind: 'clip', clip: name, options: {} },
  ] as const;
  const action: Action = { id: 0, from: 1, to: 1, flagged: false, scripts: [{ steps }] };
  const document = clipDocument([action], { states: { 1: { name } }, actions: { 0: { name } } });
  const machine = machineOf(
    [
      { name: 'First' },
      {
        name,
        pushes: [{ when: 'idle', choices: [{ action: 0 }, { action: 0 }] }],
        sets: [{ variable: name, to: '2' }],
      },
    ],
    ['First', name, 'time > 0.1'],
  );
  const clips = tinyClips({ [name]: { seconds: 0.5 } });
  return withBrain({ document, clips }, machine, { [name]: 1 });
}

it.each(AWKWARD)('the name %j stays text', (name) => {
  const graph = graphNamed(name);
  const result = exported(graph, { species: name, model: name, keepsOwnerFirst: false });
  expect(result.files.map((file) => file.name)).toEqual([
    expect.stringMatching(/^pet_behaviors\/[a-z0-9_]+\.lua$/),
    expect.stringMatching(/^models\/[a-z0-9_]+\.pet\.yml$/),
  ]);
  const pet = reopened(result);
  expect(problemsOf(pet, graph.clips)).toEqual([]);
  expect(readSpecies(pet.species).species.behaviors.map((use) => `${use.name}.lua`)).toEqual([
    pet.modules[0]?.name,
  ]);
  const run = compare(graph, pet, { seed: 1, changes: [] }, 1);
  expect(run.pet).toMatchObject({
    states: ['First@0', `${name}@3`],
    animations: [`${name}@3`, `${name}@13`],
  });
});

it.each(['on', 'no', '012'])(
  'quotes %s, which the plugin’s YAML would not read as text',
  (name) => {
    const { text } = reopened(exported(HOGLET, { species: name, model: name })).species;
    expect(text.match(new RegExp(`(name:|model:|-) (['"])${name}\\2$`, 'gm'))).toHaveLength(3);
  },
);

it('never takes the name of one of the plugin’s modules', () => {
  const taken = [...STAND_INS.map(({ name }) => basename(name, '.lua')), ...LATER_MODULES];
  expect(taken).toEqual(expect.arrayContaining(['stay', 'owner_effect', 'huddle']));
  for (const species of taken)
    expect(exported(HOGLET, { species }).files[0]?.name).toBe(`pet_behaviors/${species}_graph.lua`);
});

const hasLuac = spawnSync('luac5.2', ['-v']).status === 0;

// Under CI a missing compiler has to fail, or the check could lapse unseen.
describe.skipIf(!hasLuac && !process.env.CI)('Debian’s luac5.2', () => {
  const compiles = (input: string | undefined): true | string => {
    const { status, stderr, error } = spawnSync('luac5.2', ['-p', '-'], {
      input,
      encoding: 'utf8',
    });
    return status === 0 || (error?.message ?? stderr);
  };
  const accepts = (graph: Graph, species = 'critter'): void =>
    expect(compiles(reopened(exported(graph, { species })).modules[0]?.text)).toBe(true);

  it('refuses newer Lua', () => {
    expect(compiles('return 7 // 2')).toContain('unexpected symbol');
  });

  it.each([
    'hoglet/models/hoglet.bbmodel',
    'pup/pup.glb',
    'mouse/mouse.segue.json',
    'mouse/scavenger.segue.json',
  ])('accepts the export of %s', async (path) => accepts(await sample(path)));

  it('accepts awkward names', () => {
    for (const name of AWKWARD) accepts(graphNamed(name), name);
  });

  it('accepts generated graphs', () => {
    for (const graph of fc.sample(graphsOf(fc.oneof(machines, chains)), { seed: 6, numRuns: 30 }))
      accepts(graph);
  });
});
