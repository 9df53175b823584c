import { expect, test } from 'vitest';
import { Animal } from '../../../runtime/animal/animal.ts';
import { DEFAULT_CONFIG } from '../../../runtime/animal/config.ts';
import { SETTINGS } from '../../../runtime/animal/form.ts';
import { configFaults } from '../../../runtime/animal/settings.ts';

test('the defaults are the documented ones, and valid', () => {
  expect(DEFAULT_CONFIG).toEqual({
    animalId: 'animal',
    species: 'generic',
    diet: 'herbivore',
    temperament: 'timid',
    space: 'ground',
    walkSpeed: 2,
    runSpeed: 6,
    acceleration: 8,
    senseRadius: 25,
    dangerRadius: 12,
    safeRadius: 20,
    defendDistance: 2,
    attackReach: 1.5,
    hungerRate: 0.005,
    thirstRate: 0.008,
    fatigueRate: 0.003,
    needThreshold: 0.6,
    satisfiedThreshold: 0.2,
    restRecovery: 0.08,
    fearDecay: 0.3,
    threatMemory: 3,
    herdRadius: 12,
    separationDistance: 1,
    followDistance: 3,
    wanderRadius: 8,
    wanderInterval: 5,
    arrivalRadius: 0.4,
    actionInterval: 1,
    attackDamage: 10,
    biteAmount: 0.2,
    sipAmount: 0.3,
    seed: 1,
  });
  expect(configFaults(DEFAULT_CONFIG)).toEqual([]);
});

test('the form lists each setting once', () => {
  expect(SETTINGS.map(({ key }) => key).sort()).toEqual(Object.keys(DEFAULT_CONFIG).sort());
});

test.each(SETTINGS)('$key refuses a wrong type or range with one fault', (setting) => {
  const wrong = setting.kind === 'number' ? ['1', NaN, setting.min - 1, setting.max + 1] : [1, ''];
  for (const value of [...wrong, null, {}]) {
    expect(configFaults({ [setting.key]: value }).map(({ key }) => key)).toEqual([setting.key]);
  }
});

test.each([0, 1.5])('%s is no seed', (seed) => {
  expect(configFaults({ seed })[0]?.message).toContain('a whole number from 1');
});

test('a misspelt key or option gets the nearest name', () => {
  expect(configFaults({ walkspeed: 1, diet: 'carnivor' })).toEqual([
    { key: 'walkspeed', message: expect.stringContaining('Did you mean "walkSpeed"?') },
    { key: 'diet', message: expect.stringContaining('Did you mean "carnivore"?') },
  ]);
});

test.each([
  ['walkSpeed', 'runSpeed'],
  ['attackReach', 'defendDistance'],
  ['defendDistance', 'dangerRadius'],
  ['dangerRadius', 'safeRadius'],
  ['safeRadius', 'senseRadius'],
  ['separationDistance', 'followDistance'],
  ['followDistance', 'herdRadius'],
  ['herdRadius', 'senseRadius'],
] as const)('%s may equal %s but not pass it', (lower, upper) => {
  const limit = DEFAULT_CONFIG[upper];
  expect(configFaults({ [lower]: limit })).toEqual([]);
  expect(configFaults({ [lower]: limit + 1 })).toEqual([
    { key: lower, message: `${lower} (${limit + 1}) must be at most ${upper} (${limit}).` },
  ]);
});

test('the thresholds may not meet, and the changed one is blamed', () => {
  expect(configFaults({ needThreshold: 0.2 })).toEqual([
    {
      key: 'needThreshold',
      message: 'satisfiedThreshold (0.2) must be below needThreshold (0.2).',
    },
  ]);
});

test('creation checks the settings and fills in the rest', () => {
  expect(() => new Animal({ runSpeed: 1 })).toThrow('must be at most runSpeed');
  expect(new Animal({ seed: 7, diet: undefined }).config).toEqual({ ...DEFAULT_CONFIG, seed: 7 });
});
