import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { LATER_MODULES } from '../../../../targets/fmm/simulation/library.ts';
import { readSpecies } from '../../../../targets/fmm/species/read.ts';
import { STAND_INS } from '../../../../targets/fmm/stand-ins.ts';
import { AWKWARD, graphNamed } from './awkward-names.ts';
import { compare } from './comparison.ts';
import { HOGLET, exported, problemsOf, reopened } from './exports.ts';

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
