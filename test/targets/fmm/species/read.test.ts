import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_MODULES, LOCOMOTIONS } from '../../../../targets/fmm/simulation/species.ts';
import { setKey } from '../../../../targets/fmm/species/edit.ts';
import { SPECIES_KEYS } from '../../../../targets/fmm/species/keys.ts';
import { readSpecies } from '../../../../targets/fmm/species/read.ts';
import { resolvePlain } from '../../../../targets/fmm/species/scalars.ts';

const name = 'models/woods/Red Fox.PET.yml';
const read = (text: string) => readSpecies({ name, text });

test.each(['', '\n', '# nothing yet\n', '---\n', '\ufeff'])('%j is a default species', (text) => {
  expect(read(text)).toMatchObject({
    problems: [],
    species: {
      file: name,
      id: 'red fox',
      model: 'Red Fox',
      isEnabled: true,
      locomotion: 'FLYING',
      follow: { distance: 5, leashDistance: 12, teleportDistance: 40, idleDistance: 20 },
      usesDefaults: true,
      variants: [],
    },
  });
});

test.each(LOCOMOTIONS)('%s has its default modules, in any letter case', (locomotion) => {
  const { behaviors } = read(`locomotion: ${locomotion.toLowerCase()}`).species;
  expect(behaviors.map((use) => use.name)).toEqual(DEFAULT_MODULES[locomotion]);
});

test.each<[string, unknown]>([
  ['yes', true],
  ['Off', false],
  ['y', 'y'],
  ['N', 'N'],
  ['oN', 'oN'],
  ['~', null],
  ['012', 10],
  ['09', '09'],
  ['1:30', 90],
  ['-1:30.5', -90.5],
  ['0x1F', 31],
  ['0b11', 3],
  ['1_000', 1000],
  ['1e3', 1000],
  ['e3', 'e3'],
  ['.5', 0.5],
  ['.', '.'],
  ['0o7', '0o7'],
  ['-.inf', -Infinity],
  ['2024-01-31', { date: '2024-01-31' }],
])('bare %s is %j', (source, value) => {
  expect(resolvePlain(source)).toEqual(value);
});

test.each<[string, number, RegExp, object?]>([
  ['\nlocomotion: grouned', 2, /default FLYING.*Did you mean "GROUNDED"/, { locomotion: 'FLYING' }],
  ['scale: "2"', 1, /needs a number.*Remove the quotes/, { scale: 1 }],
  ['scale: 1,5', 1, /decimal point/, { scale: 1 }],
  ['scale: .nan', 1, /needs a number/, { scale: 1 }],
  ['scale: 0', 1, /cannot be below 0.0625/, { scale: 0.0625 }],
  ['scale: 012', 1, /base 8/, { scale: 10 }],
  ['loveSeconds: 1:30', 1, /is 90.*base 60/],
  ['mutationChance: 2', 1, /cannot be above 1/],
  ['isEnabled: n', 1, /true or false/, { isEnabled: true }],
  ['isEnabled: "false"', 1, /Remove the quotes/, { isEnabled: true }],
  ['model: on', 1, /becomes "true"/, { model: 'true' }],
  ['model: 2024-01-31', 1, /a date/],
  ['tamingFood: APPLE', 1, /needs a list/],
  ['follow: 3', 1, /needs keys below it/],
  ['follow:\n  idleDistance: 90', 2, /counts as 39/, { follow: { idleDistance: 39 } }],
  ['follow:\n  idleDistance: 1', 2, /counts as 5/, { follow: { idleDistance: 5 } }],
  ['wildSpawn:\n  weight: 2.5', 2, /whole number/],
  ['wildSpawn:\n  minGroup: 3\n  maxGroup: 2', 3, /counts as 3/],
  ['wildSpawn:\n  minLight: 9\n  maxLight: 2', 3, /counts as 9/],
  ['wildSpawn:\n  environments: [neter]', 2, /Did you mean "NETHER"/],
  ['locomotion: GROUNDED\nriding: {}', 2, /Riding needs a body/],
  ['body: horse\nriding: {}', 2, /GROUNDED or AMPHIBIOUS/],
  ['rainBloom:\n  rise: 1', 1, /no longer does anything/],
  ['behaviours: []', 1, /Did you mean "behaviors"/, { usesDefaults: true }],
  ['follow:\n\u00a0\u00a0speed: 2', 2, /No-break spaces/],
  ['follow: {speed:2}', 1, /space after the colon/],
  ['modle: a', 1, /Did you mean "model"/],
  ['Scale: 2', 1, /Did you mean "scale"/, { scale: 1 }],
  ['follow:\n  leash_distance: 2', 2, /Did you mean "leashDistance"/],
  ['scale: 2\nscale: 3', 2, /also set on line 1/, { scale: 3 }],
  ['follow.speed: 2\nfollow:\n  distance: 3', 2, /also set on line 1/, { follow: { speed: 1 } }],
  ['behaviors: stay', 1, /default modules run/, { usesDefaults: true }],
  ['behaviors:', 1, /write \[\]/, { usesDefaults: true }],
  ['behaviors:\n- drift:\n  speed: 1', 2, /keys drift and speed.*Indent/, { behaviors: [] }],
  ['behaviors:\n- stay\n- STAY: {speed: 1}', 3, /line 2/, { behaviors: [{ line: 2 }] }],
  ['behaviors:\n- stay: 3', 2, /needs settings/, { behaviors: [{ name: 'stay' }] }],
  ['behaviors:\n- [stay]', 2, /skipped/, { behaviors: [] }],
  ['variants: red', 1, /needs a list/],
  ['variants:\n- red: 3', 2, /leave out the space: red:3/, { variants: [] }],
  ['variants:\n- red:lots', 2, /only a weight/],
  ['variants:\n- blue\n- red:-1', 3, /below 0/, { variants: [{ weight: 1 }, { weight: 0 }] }],
  ['variants:\n- red:2\n- blue\n- model: red', 4, /"red" is already listed, on line/],
  ['variants:\n- red:0', 1, /No variant has a weight/],
  ['variants:\n- weight: 2', 2, /no "model"/, { variants: [] }],
  ['variants:\n- model: a\n  wieght: 2', 3, /Did you mean "weight"/],
  ['variants:\n- model: a\n  inheritChance: 2', 3, /above 1/],
  ['variants:\n- model: a\n  behaviors: stay', 3, /needs a list/],
])('%j warns at line %i', (text, line, message, species = {}) => {
  expect(read(text)).toMatchObject({
    species,
    problems: [
      {
        code: 'species-value',
        place: { file: name, line },
        message: expect.stringMatching(message),
      },
    ],
  });
});

test.each<[string, object]>([
  ['follow:\n  distance: 3\nfollow.speed: 2', { follow: { distance: 3, speed: 2 } }],
  [
    'x: &x {speed: 2, distance: 3}\nfollow:\n  speed: 4\n  <<: *x',
    { follow: { distance: 3, speed: 4 } },
  ],
  ['follow.teleportDistance: 10', { follow: { idleDistance: 9 } }],
  ['species: FOX\nisEnabled: no\nmodel: !!str 012', { id: 'fox', isEnabled: false, model: '012' }],
  ['behaviors: []', { behaviors: [], usesDefaults: false }],
  ['sounds: {hurt: x}\nsize: 3\nwildSpawn: {chance: 0.5}\nscale:', { scale: 1 }],
  ['model: a\rscale: 2\r', { model: 'a', scale: 2 }],
  [
    'variants: [a, "b:2.5", {model: c, biomes: PLAINS, behaviors: [sting]}]',
    { variants: [{ weight: 1 }, { model: 'b', weight: 2.5 }, { behaviors: [{ name: 'sting' }] }] },
  ],
])('%j is read with no problem', (text, species) => {
  expect(read(text)).toMatchObject({ species, problems: [] });
});

test('settings keep their spelling, value and line', () => {
  const text = 'behaviors:\n  - " Drift ":\n      a.B: "2"\n      blocks: [X]\n  - hover:\n';
  expect(read(text).species.behaviors).toEqual([
    {
      name: 'drift',
      line: 2,
      settings: new Map([
        ['a.B', { value: '2', line: 3 }],
        ['blocks', { value: ['X'], line: 4 }],
      ]),
    },
    { name: 'hover', line: 5, settings: new Map() },
  ]);
});

const bomb = Array.from({ length: 12 }, (_, level) =>
  level === 0 ? 'a0: &a0 [x]' : `a${level}: &a${level} [${`*a${level - 1}, `.repeat(9)}]`,
).join('\n');

test.each<[string, string, RegExp, number?]>([
  ['a tab', 'follow:\n\tspeed: 2', /tab/, 2],
  ['a colon in text', 'scale: 2\nname: a: b', /quote text/, 2],
  ['a no-break space', 'name:\u00a0a\nscale: 2', /no-break space/, 1],
  ['a Markdown fence', '```yml\nscale: 2\n```', /pasted text/, 1],
  ['a list', '- stay', /model: fox/, 1],
  ['two documents', 'scale: 2\n---\nscale: 3', /second document/, 2],
  ['an alias with no anchor', 'name: *star', /no &star/, 1],
  ['an alias of itself', 'a: &a [*a]', /its own anchor/, 1],
  ['a tag', 'name: !wow', /tag/, 1],
  ['a control character', '\nname: a\0', /control character/, 2],
  ['an alias bomb', bomb, /too many values/],
  ['deep nesting', `a: ${'['.repeat(5000)}${']'.repeat(5000)}`, /too deeply/],
])('%s makes the file unreadable', (_, text, message, line) => {
  const { species, problems } = read(text);
  expect(species).toEqual(read('').species);
  expect(problems).toMatchObject([
    {
      code: 'species-unreadable',
      message: expect.stringMatching(message),
      place: line ? { line } : {},
    },
  ]);
});

test('every default of the key table is a valid value', () => {
  const context = { stem: 'Red Fox', locomotion: 'FLYING' } as const;
  const text = SPECIES_KEYS.filter(({ group }) => group !== 'Riding').reduce(
    (sofar, key) => setKey(sofar, key.path, key.fallback(context)),
    '',
  );
  expect(read(text)).toEqual(read(''));
});

test('no text makes the reader throw', () => {
  const pieces = [
    'behaviors',
    'variants',
    'follow',
    ':',
    ': ',
    '\n',
    '  ',
    '- ',
    '? ',
    '&a ',
    '*a',
    '<<',
    '[',
    ']',
    '{',
    '}',
    ',',
    '"',
    '1',
    '.',
    '|',
    '#',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12, size: 'max' }), (parts) => {
      for (const { message } of read(parts.join('')).problems)
        expect(message).not.toMatch(/too deeply|undefined|properties of/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
