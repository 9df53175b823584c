import { describe, expect, it } from 'vitest';
import { checkPet } from '../../../../targets/fmm/check/check-pet.ts';
import { LOCOMOTIONS } from '../../../../targets/fmm/simulation/species.ts';
import type { CreateLuaVm } from '../../../../targets/fmm/simulation/vm.ts';
import { STAND_INS } from '../../../../targets/fmm/stand-ins.ts';
import { createVm } from '../vm/harness.ts';
import { MODEL, MOVES, behavior, check, moduleOf, problemsOf, sensor } from './harness.ts';

const matching = (...patterns: RegExp[]): unknown[] =>
  patterns.map((pattern) => expect.stringMatching(pattern));

describe('a sound pet', () => {
  it.each(LOCOMOTIONS)('has no problem when %s', (locomotion) => {
    expect(problemsOf(`locomotion: ${locomotion}`, [], MODEL)).toEqual([]);
  });

  it('has none with the stand-ins as its own files', () => {
    const asOwn = STAND_INS.map(({ name, text }) => ({ name, text }));
    expect(problemsOf('', asOwn, MODEL)).toEqual([]);
  });

  it('is outlined as plain data', () => {
    const fields = `settings = { size = 2 }, memories = { drift_n = 'integer' },
      dependencies = { 'fmm:pet/night_glow' }, ${behavior(`priority = 3, ${MOVES}`, 'drift')}`;
    const own = moduleOf('drift', fields, '-- Goes\n-- about.\n\n-- Not this.\n');
    const result = check('behaviors: [drift, {sting: {wild: false}}]', [own]);
    expect(structuredClone(result)).toEqual(result);
    expect(result.program).toEqual({
      owned: ['night_glow', 'drift', 'sting'],
      wild: ['night_glow', 'drift'],
    });
    expect(result.modules).toHaveLength(STAND_INS.length);
    expect(result.modules[0]).toMatchObject({
      file: 'drift.lua',
      isStandIn: false,
      loads: true,
      summary: 'Goes about.',
      settings: [['size', 2]],
      memories: [['drift_n', 'integer']],
      behaviors: [{ id: 'fmm:pet/drift', priority: 3, controls: ['move', 'look'], line: 7 }],
    });
    for (const { summary } of result.modules) expect(summary).toMatch(/^(?!.*stand-in).+\.$/);
  });

  it('runs the chosen variant', () => {
    const species = 'behaviors: [stay]\nvariants:\n- red\n- {model: blue, behaviors: [sting]}';
    expect(check(species).program.owned).toEqual(['stay']);
    expect(check(species, [], null, 'blue').program.owned).toEqual(['stay', 'sting']);
  });
});

describe('files', () => {
  it('are checked whether listed or not, and sorted', () => {
    const modules = [
      { name: 'e name.lua', text: '' },
      { name: 'd.lua', text: '\nreturn {' },
      { ...moduleOf('other'), name: 'c.lua' },
      { name: 'b/twin.lua', text: moduleOf('twin', '-- differs').text },
      { ...moduleOf('twin'), name: 'a/twin.lua' },
      { ...moduleOf('twin'), name: 'z/twin.lua' },
      moduleOf('f', "dependencies = { 'fmm:pet/drfit' }"),
      moduleOf('g', sensor('error("boom")')),
    ];
    expect(problemsOf('', modules)).toEqual(
      matching(
        /^b\/twin.lua:1 duplicate-module/,
        /^c.lua:1 module-id/,
        /^d.lua:2 module-failed/,
        /^e name.lua:1 module-id/,
        /^f.lua:2 module-dependency .*fmm:pet\/drift/,
        /^g.lua:2 callback-failed/,
      ),
    );
  });

  it('cannot spoil each other, or leave a VM open', () => {
    let open = 0;
    const counting: CreateLuaVm = (options) => {
      const vm = createVm(options);
      const close = vm.close.bind(vm);
      open++;
      return Object.assign(vm, { close: () => (open--, close()) });
    };
    const modules = [
      moduleOf('a', '', 'while true do end'),
      moduleOf('b', '', 'grab = "x" while true do grab = grab .. grab end'),
      moduleOf('c', sensor('')),
    ];
    const species = { name: 'a.pet.yml', text: '' };
    const result = checkPet({ species, modules }, new Map(), counting);
    expect(result.modules.filter(({ loads }) => !loads).map(({ name }) => name)).toEqual([
      'a',
      'b',
    ]);
    expect(open).toBe(0);
  });

  it('may hold cycles and very long expressions', () => {
    const above = `a = b b = a.x function f(x) return f(x) end function g() return 1${' + 1'.repeat(9000)} end`;
    const module = moduleOf('mine', behavior('can_start = function(c) return f(c) end'), above);
    expect(() => check('', [module])).not.toThrow();
  });
});

describe('the species file', () => {
  it.each([
    ['behaviors:\n- drfit', /:2 unknown-module .*"drift"/],
    ['behaviors:\n- defend_owner', /:2 not-simulated/],
    ['behaviors:\n- drift: {sped: 1}', /:2 bad-setting .*"speed"/],
    ['behaviors:\n- drift: {speed: fast}', /:2 bad-setting .*a number/],
    ['behaviors:\n- sting:\n    effect: POISSON', /:3 unknown-effect/],
    ['behaviors:\n- night_glow:\n    lantern_bone: lamp', /:2 missing-animation .*"glow"/],
    ['variants:\n- a\n- model: b\n  behaviors: [stng]', /:4 unknown-module/],
    ['locomotion: HOPPING', /:1 species-value/],
  ])('%s', (species, pattern) => {
    expect(problemsOf(species, [], MODEL)).toEqual(matching(pattern));
  });

  it('has a clash in any variant, wild or owned', () => {
    const memories = "memories = { drift_to = 'position' }";
    const species = 'variants:\n- a\n- model: b\n  behaviors: [mine]';
    for (const only of ['wild', 'pets'])
      expect(
        problemsOf(species, [moduleOf('mine', `settings = { ${only} = false }, ${memories}`)]),
      ).toEqual(matching(/^pet.pet.yml:4 module-clash/));
  });

  it('gets the problem of an animation that it sets', () => {
    const plays = sensor('c.pet:play_animation(c.settings.clip)');
    const modules = [moduleOf('mine', `settings = { clip = 'bow' }, ${plays}`)];
    const given = (settings: string): string[] =>
      problemsOf(`behaviors:\n- mine: {${settings}}`, modules, MODEL);
    expect(given('')).toEqual(matching(/^mine.lua:2 missing-animation/));
    expect(given('clip: nod')).toEqual(matching(/^pet.pet.yml:2 missing-animation/));
    expect(given('clip: wave')).toEqual([]);
  });
});

describe('memories', () => {
  const reads = (name: string, more = ''): ReturnType<typeof moduleOf>[] => [
    moduleOf(
      'mine',
      `memories = { mine_n = 'integer' }, ${more} ${sensor(`c.memory:get(${name})`)}`,
    ),
  ];

  it('have to be declared', () => {
    const given = (name: string): string[] => problemsOf('behaviors: [mine]', reads(name));
    expect(given('"mine_m"')).toEqual(matching(/undeclared-memory .*"mine_n"/));
    expect(given('"mine_" .. math.floor(1)')).toEqual(matching(/undeclared-memory .*"mine_1"/));
    expect(given('"drift_to"')).toEqual(matching(/undeclared-memory .*belongs to drift/));
    expect(given('"fmm:mine_n"')).toEqual([]);
  });

  it('are pooled with neighbours and dependencies', () => {
    expect(problemsOf('behaviors: [mine, drift]', reads('"drift_to"'))).toEqual([]);
    const needs = "dependencies = { 'fmm:pet/drift' },";
    expect(problemsOf('behaviors: [mine]', reads('"drift_to"', needs))).toEqual([]);
    expect(problemsOf('behaviors: []', reads('"drift_to"'))).toEqual([]);
  });
});

describe('a behavior that can never win', () => {
  const against = (rival: string, list = 'mine, rival', more = moduleOf('more')): string[] =>
    problemsOf(`behaviors: [${list}]`, [
      moduleOf('mine', behavior("priority = 40, controls = { 'look' }")),
      moduleOf('rival', behavior(rival, 'rival')),
      more,
    ]);

  it.each([
    MOVES,
    `${MOVES}, can_start = function(c) return true end`,
    `${MOVES}, can_continue = function(c) return true end`,
  ])('is behind %s', (rival) => {
    expect(against(rival)).toEqual(matching(/^mine.lua:2 never-wins .*fmm:pet\/rival/));
  });

  it.each([
    "controls = { 'move' }",
    `${MOVES}, can_start = function(c) return c.pet.night end`,
    `${MOVES}, can_continue = function(c) return c.tick < 5 end`,
    `${MOVES}, start = function() done = true end, can_start = function(c) return not done end`,
  ])('is not behind %s', (rival) => expect(against(rival)).toEqual([]));

  it('loses a tie by its id', () => {
    expect(against(`priority = 40, ${MOVES}`)).toEqual(matching(/^rival.lua:2 never-wins/));
  });

  it('gets a turn when its rival can be put out by a third', () => {
    const third =
      "priority = -1, controls = { 'move' }, can_start = function(c) return c.pet.baby end";
    expect(against(MOVES, 'mine, rival, more', moduleOf('more', behavior(third, 'more')))).toEqual(
      [],
    );
  });

  it('is behind two that take turns', () => {
    expect(against('', 'mine, stay, hover')).toEqual(matching(/never-wins .*stay.*hover/));
    expect(against('', 'mine, hover')).toEqual([]);
  });

  it('is reported in the species file if it is a stand-in', () => {
    expect(against(MOVES, 'rival, drift')).toEqual(matching(/^pet.pet.yml:1 never-wins/));
  });
});
