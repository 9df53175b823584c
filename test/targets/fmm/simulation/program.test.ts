import { describe, expect, it } from 'vitest';
import type { ModuleSource } from '../../../../targets/fmm/simulation/module.ts';
import { PetRun, moduleOf, petOf } from '../../../support/pets.ts';
import { behavior, printed, running, sensor } from './lua.ts';

const listing = (items: string, ...modules: ModuleSource[]): PetRun =>
  new PetRun(petOf(`behaviors: [${items}]`, ...modules)).to(1);
const codes = (run: PetRun): string[] => run.problems.map(({ code }) => code);
const saying = (name: string, fields = ''): ModuleSource =>
  sensor(name, `print('${name}')`, fields);

describe('loading', () => {
  it.each([
    ['module-failed', { name: 'a.lua', text: 'return {' }],
    ['module-invalid', { name: 'a.lua', text: 'return {}' }],
    ['module-id', { name: 'a.lua', text: moduleOf('b', '').text }],
    ['module-invalid', moduleOf('a', 'revision = 0')],
    ['module-invalid', moduleOf('a', `behaviors = { ai.behavior { id = 'a' } }`)],
    ['module-invalid', moduleOf('a', `memories = { Big = 'integer' }`)],
    ['module-invalid', moduleOf('a', `memories = { a = 'table' }`)],
    ['module-invalid', moduleOf('a', 'settings = { a = { 1 } }')],
    ['module-invalid', behavior('a', `controls = { 'fly' }`)],
    ['module-invalid', behavior('a', 'probe_interval = 1.5')],
    ['module-invalid', behavior('a', `probe_interval = '2'`)],
  ])('skips a module for %s, and runs the others (%#)', (code, module) => {
    const run = listing('a, z', module, saying('z'));
    expect(codes(run)).toEqual([code, 'unknown-module']);
    expect(printed(run)).toEqual(['z']);
  });

  it('always starts a behavior whose can_start is misspelt, and says so', () => {
    const run = listing('a', behavior('a', 'can_strat = function() return false end'));
    expect([run.active, codes(run)]).toEqual([['a'], ['unknown-field']]);
  });

  it('prefers the user’s file to a stand-in, and the path that sorts first', () => {
    const inFolder = (folder: string): ModuleSource => ({
      name: `${folder}/Hover.lua`,
      text: sensor('hover', `print('${folder}')`).text,
    });
    const run = listing('hover', inFolder('z'), inFolder('y'));
    expect([printed(run), codes(run)]).toEqual([['y'], ['duplicate-module']]);
  });

  it('suggests a near name, and does not blame the author for a later module', () => {
    const run = listing('wandr, defend_owner');
    expect(codes(run)).toEqual(['unknown-module', 'not-simulated']);
    expect(run.problems[0]?.message).toContain('wander');
  });

  it('keeps top-level locals from tick to tick', () => {
    const { name, text } = sensor('a', 'count = count + 1 print(count)');
    expect(printed(running([{ name, text: `local count = 0 ${text}` }]).to(2))).toEqual(['1', '2']);
  });
});

describe('dependencies', () => {
  const needing = (name: string, other: string): ModuleSource =>
    saying(name, `dependencies = { 'fmm:pet/${other}' }`);
  const base = sensor('base', 'print(c.settings.n)', 'settings = { n = 1, pets = true }');

  it('run first and once, at their defaults unless they are listed too', () => {
    const modules = [needing('a', 'base'), needing('b', 'base'), base];
    expect(printed(listing('a, b', ...modules))).toEqual(['1', 'a', 'b']);
    expect(printed(listing('a, base: { n: 2 }', ...modules))).toEqual(['2', 'a']);
  });

  it('keep a module that is switched off for this kind of pet', () => {
    expect(printed(listing('base: { pets: false }', base))).toEqual([]);
    expect(printed(listing('base: { pets: false }, a', base, needing('a', 'base')))).toEqual([
      '1',
      'a',
    ]);
  });

  it('leave a module out when they are missing or circular', () => {
    const run = listing('a, b', needing('a', 'nothing'), needing('b', 'c'), needing('c', 'b'));
    expect([printed(run), codes(run)]).toEqual([[], ['module-dependency', 'module-dependency']]);
  });
});

it('keeps the first of two modules that clash', () => {
  const shared = `memories = { shared = 'integer' }`;
  const run = listing('b, a', saying('a', shared), saying('b', shared));
  expect([printed(run), codes(run)]).toEqual([['b'], ['module-clash']]);
});

describe('settings', () => {
  const module = sensor(
    'a',
    `local s = c.settings print(s.num + 0, s.flag == true, s.text .. '', table.concat(s.list, '+'))`,
    `settings = { num = 1, flag = false, text = 'x', list = { 'p', 'q' } }`,
  );

  it.each([
    ['{}', '1 false x p+q', 0],
    [`{ num: '2.5', flag: 'TRUE', text: 7, list: word }`, '2.5 true 7 word', 0],
    ['{ flag: yes, text: true, list: [] }', '1 true true ', 0],
    ['{ num: many, flag: 1, text: [a], list: two words }', '1 false x p+q', 4],
    ['{ num: null, Flag: true, list: [1] }', '1 false x p+q', 3],
  ])('fits %s to the defaults’ types', (given, seen, warnings) => {
    const run = listing(`a: ${given}`, module);
    expect(printed(run)).toEqual([seen]);
    expect(codes(run)).toEqual(Array(warnings).fill('bad-setting'));
  });

  it('keeps what a module writes to them', () => {
    const counter = sensor(
      'a',
      'c.settings.n = c.settings.n + 1 print(c.settings.n)',
      'settings = { n = 0 }',
    );
    expect(printed(running([counter]).to(2))).toEqual(['1', '2']);
  });

  it('lays a variant’s over the species’, and adds its modules at the end', () => {
    const species = `behaviors: [a: { num: 2, text: mine }]
variants:
  - plain
  - model: fancy
    behaviors: [b, a: { num: 3, text: null }]`;
    const pet = petOf(species, module, sensor('b', 'print(c.pet.model)'));
    expect(printed(new PetRun(pet).to(1))).toEqual(['2 false mine p+q']);
    expect(printed(new PetRun({ ...pet, variant: 'fancy' }).to(1))).toEqual([
      '3 false mine p+q',
      'fancy',
    ]);
  });
});
