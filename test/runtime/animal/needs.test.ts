import { describe, expect, test } from 'vitest';
import {
  animalWith,
  at,
  confirm,
  modesOf,
  resource,
  roam,
  step,
  steps,
  topSpeed,
} from './field.ts';

const HUNGRY = { hunger: 0.8 };
const resources = [resource('plant'), resource('water')];

describe('growth', () => {
  test('hunger and thirst grow at their rates, up to 1', () => {
    const animal = animalWith({ hungerRate: 0.2, thirstRate: 0.4 });
    expect(step(animal, { dt: 0.5 }).needs).toEqual({ hunger: 0.1, thirst: 0.2, fatigue: 0 });
    expect(steps(animal, 100).at(-1)?.needs).toEqual({ hunger: 1, thirst: 1, fatigue: 0 });
  });

  test.each([
    [0, 0],
    [3, 0.05],
    [6, 0.1],
    [60, 0.1],
  ])('a speed of %s tires by %s', (speed, fatigue) => {
    const answer = step(animalWith({ fatigueRate: 1 }), { velocity: [speed, 0, 0] });
    expect(answer.needs.fatigue).toBeCloseTo(fatigue);
  });

  test('a dead animal needs and does nothing', () => {
    const animal = animalWith({ hungerRate: 1 }, HUNGRY);
    expect(
      step(animal, { alive: false, resources, threats: [at(1)], velocity: [1, -2, 0] }),
    ).toMatchObject({ mode: 'idle', needs: HUNGRY, fear: 0, action: null, velocity: [0, -2, 0] });
  });

  test.each([
    [0.49, 'idle'],
    [0.5, 'eat'],
  ])('hunger of %s against a threshold of 0.5: %s', (hunger, mode) => {
    expect(step(animalWith({ needThreshold: 0.5 }, { hunger }), { resources }).mode).toBe(mode);
  });
});

describe('food and water', () => {
  test.each([
    ['herbivore', 'eat', 'search_food', 'search_food'],
    ['carnivore', 'search_food', 'eat', 'hunt'],
    ['omnivore', 'eat', 'eat', 'hunt'],
  ] as const)('a %s given a plant, meat or prey: %s, %s, %s', (diet, ...modes) => {
    const worlds = [
      { resources: [resource('plant')] },
      { resources: [resource('meat')] },
      { prey: [at(5)] },
    ];
    expect(worlds.map((world) => step(animalWith({ diet }, HUNGRY), world).mode)).toEqual(modes);
  });

  test('it walks to food and eats until satisfied', () => {
    const animal = animalWith({ biteAmount: 0.1, satisfiedThreshold: 0.4 }, HUNGRY);
    const run = roam(animal, 100, () => ({ resources: [resource('plant', 5)] }));
    expect(modesOf(run)).toEqual(['search_food', 'eat', 'idle']);
    expect(run[0]?.reason).toBe('Hungry, so heading for plant');
    expect(run.flatMap(({ action }) => action?.amount ?? [])).toEqual([0.1, 0.1, 0.1, 0.1]);
    expect(animal.status().needs.hunger).toBe(0.4);
  });

  test('it walks to water and sips no more than it needs', () => {
    const run = roam(animalWith({ sipAmount: 0.5 }, { thirst: 0.8 }), 100, () => ({
      resources: [resource('water', 5)],
    }));
    expect(modesOf(run)).toEqual(['search_water', 'drink', 'idle']);
    expect(run.flatMap(({ action }) => action?.amount ?? [])).toEqual([0.5, 0.3]);
  });

  test('it takes the nearest that is accessible and within its senses', () => {
    const fenced = { ...resource('plant', 1), accessible: false };
    const offered = [resource('plant', 29), fenced, resource('plant', -27)];
    expect(step(animalWith({}, HUNGRY), { resources: offered }).goal).toBeNull();
    expect(step(animalWith({ senseRadius: 30 }, HUNGRY), { resources: offered }).goal).toEqual([
      -27, 0, 0,
    ]);
  });

  test.each([
    [0.4, 'search_food'],
    [1, 'eat'],
  ])('food 1 away with an arrival radius of %s: %s', (arrivalRadius, mode) => {
    expect(
      step(animalWith({ arrivalRadius }, HUNGRY), { resources: [resource('plant', 1)] }).mode,
    ).toBe(mode);
  });

  test('with nothing in sight it searches without pausing', () => {
    const run = roam(
      animalWith({ wanderRadius: 2, wanderInterval: 100 }, { thirst: 0.7, hunger: 0.6 }),
      200,
    );
    expect(modesOf(run)).toEqual(['search_water']);
    expect(new Set(run.map(({ goal }) => String(goal))).size).toBeGreaterThan(5);
  });
});

describe('hunting', () => {
  const hunter = { diet: 'carnivore', attackDamage: 7, attackReach: 1 } as const;

  test('it needs hunger, and meat comes first', () => {
    expect(step(animalWith(hunter), { prey: [at(1)] }).mode).toBe('idle');
    expect(
      step(animalWith(hunter, HUNGRY), { prey: [at(1)], resources: [resource('meat', 20)] }).mode,
    ).toBe('search_food');
  });

  test('an attack needs reach and a clear line, and does not feed', () => {
    const animal = animalWith(hunter, HUNGRY);
    expect(step(animal, { prey: [at(1.1)] }).action).toBeNull();
    expect(step(animal, { prey: [{ ...at(1), lineClear: false }] }).action).toBeNull();
    expect(step(animal, { prey: [at(1)] }).action).toEqual({
      kind: 'attack',
      token: 1,
      target: 'other',
      amount: 7,
    });
    expect(animal.resolve({ token: 1, success: true }).needs.hunger).toBe(0.8);
  });

  test('it runs down prey that is a little slower, and stays within reach', () => {
    const run = roam(animalWith(hunter, HUNGRY), 200, (tick) => ({ prey: [at(5 + tick * 0.55)] }));
    expect(topSpeed(run)).toBeCloseTo(6);
    expect(run.slice(-20).filter(({ action }) => action)).toHaveLength(2);
  });
});

describe('rest', () => {
  test('it recovers at its rate until satisfied', () => {
    const run = steps(animalWith({ restRecovery: 1 }, { fatigue: 0.6 }), 5);
    expect(run.map(({ needs }) => needs.fatigue)).toEqual([0.5, 0.4, 0.3, 0.2, 0.2]);
    expect(modesOf(run)).toEqual(['rest', 'idle']);
  });

  test("it needs the game's approval", () => {
    expect(step(animalWith({}, { fatigue: 0.9 }), { canRest: false })).toMatchObject({
      mode: 'idle',
      needs: { fatigue: 0.9 },
      reason: expect.stringContaining('unable to rest'),
    });
  });

  test('it waits for fear to fade', () => {
    const animal = animalWith({ threatMemory: 0 }, { fatigue: 0.9 });
    expect(modesOf([step(animal, { threats: [at(5)] }), ...steps(animal, 20)])).toEqual([
      'flee',
      'idle',
      'rest',
    ]);
  });
});

describe('several needs', () => {
  test.each([
    [{ hunger: 0.9, thirst: 0.8, fatigue: 0.8 }, 'eat'],
    [{ hunger: 0.8, thirst: 0.8, fatigue: 0.9 }, 'rest'],
    [{ hunger: 0.8, thirst: 0.8, fatigue: 0.8 }, 'drink'],
  ])('%o: %s', (needs, mode) => {
    expect(step(animalWith({}, needs), { resources }).mode).toBe(mode);
  });

  test('one that cannot be met does not hold up the others', () => {
    const animal = animalWith({}, { thirst: 1, hunger: 0.7 });
    expect(step(animal, { resources: [resource('plant')] }).mode).toBe('eat');
  });

  test('each is finished before the next', () => {
    const animal = animalWith({}, { hunger: 0.9, thirst: 0.8, fatigue: 0.7 });
    expect(modesOf(roam(animal, 200, () => ({ resources })))).toEqual([
      'eat',
      'drink',
      'rest',
      'idle',
    ]);
  });

  test('a meal that danger interrupted is taken up again', () => {
    const animal = animalWith({ threatMemory: 0 }, { hunger: 0.6 });
    confirm(animal, step(animal, { resources }));
    expect(step(animal, { resources, threats: [at(5)] }).mode).toBe('flee');
    expect(step(animal, { resources })).toMatchObject({ mode: 'eat', needs: { hunger: 0.4 } });
  });
});
