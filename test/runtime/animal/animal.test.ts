import { describe, expect, test } from 'vitest';
import { Animal } from '../../../runtime/animal/animal.ts';
import type { Observation } from '../../../runtime/animal/inputs.ts';
import { ACTION_KINDS, MODES } from '../../../runtime/animal/model.ts';
import { animalWith, at, confirm, resource, roam, step, steps } from './field.ts';

const resources = [resource('plant')];

function biting(): Animal {
  const animal = animalWith({}, { hunger: 0.8 });
  step(animal, { resources });
  return animal;
}

function busyWorld(tick: number): Partial<Observation> {
  const phase = tick % 3000;
  return {
    resources: [resource('water', -4), ...(phase > 1500 ? [resource('meat', 4)] : [])],
    prey: [at(6, 'vole')],
    threats: phase < 20 ? [at(0, 'fox')] : [],
    cornered: phase < 10,
  };
}

describe('tokens', () => {
  test('an action stays pending and gives no relief until it is confirmed', () => {
    expect(steps(biting(), 50, { resources }).at(-1)).toMatchObject({
      action: { kind: 'eat', token: 1, target: 'plant', amount: 0.2 },
      needs: { hunger: 0.8 },
    });
  });

  test.each([
    [{ success: true }, 0.6],
    [{ success: true, amount: 0.05 }, 0.75],
    [{ success: true, amount: 5 }, 0.6],
    [{ success: false, amount: 0.1 }, 0.8],
  ])('%o leaves a hunger of %s', (verdict, hunger) => {
    expect(biting().resolve({ token: 1, ...verdict })).toMatchObject({
      needs: { hunger },
      action: null,
    });
  });

  test('a wrong token or amount leaves the action pending, and a token works once', () => {
    const animal = biting();
    expect(() => animal.resolve({ token: 2, success: true })).toThrow('stale action token');
    expect(() => animal.resolve({ token: 1, success: true, amount: -1 })).toThrow('amount must be');
    expect(animal.resolve({ token: 1, success: true }).amount).toBe(0.2);
    expect(() => animal.resolve({ token: 1, success: true })).toThrow('stale action token');
  });

  test.each<[string, Partial<Observation>]>([
    ['danger', { threats: [at(5)] }],
    ['death', { alive: false }],
    ['losing the target', { resources: [] }],
    ['being carried off', { position: [5, 0, 0] }],
  ])('%s ends the action', (_, change) => {
    const animal = biting();
    expect(step(animal, { resources, ...change }).action).toBeNull();
    expect(() => animal.resolve({ token: 1, success: true })).toThrow('stale action token');
  });

  test('nearer food does not end it', () => {
    const crowded = [resource('plant', 0, 'nearer'), resource('plant', 0.3)];
    expect(step(biting(), { resources: crowded }).action?.token).toBe(1);
  });

  test('requests are an action interval apart', () => {
    const run = roam(animalWith({ actionInterval: 0.5 }, { hunger: 0.8 }), 20, () => ({
      resources,
    }));
    expect(run.flatMap(({ action }, tick) => (action ? [[tick, action.token]] : []))).toEqual([
      [0, 1],
      [5, 2],
      [10, 3],
    ]);
  });

  test('setNeeds and save wait for the action, which a failure ends too', () => {
    const animal = biting();
    expect(() => animal.setNeeds({ hunger: 0 })).toThrow('pending');
    expect(() => animal.save()).toThrow('pending');
    animal.resolve({ token: 1, success: false });
    animal.setNeeds({ thirst: 0.5 });
    expect(animal.save().state.needs).toEqual({ hunger: 0.8, thirst: 0.5, fatigue: 0 });
  });
});

describe('state', () => {
  const lively = {
    diet: 'carnivore',
    temperament: 'defensive',
    fatigueRate: 0.05,
    seed: 9,
  } as const;

  test('a long life reaches every mode and action', () => {
    const run = roam(new Animal(lively), 12_000, busyWorld);
    expect(new Set(run.map(({ mode }) => mode))).toEqual(new Set(MODES));
    expect(new Set(run.flatMap(({ action }) => action?.kind ?? []))).toEqual(new Set(ACTION_KINDS));
  });

  test.each([0, 15, 400, 1300, 2000])('a save after %s steps replays the same life', (ticks) => {
    const [original, restored] = [new Animal(lively), new Animal()];
    roam(original, ticks, busyWorld);
    restored.load(JSON.parse(JSON.stringify(original.save())));
    const later = (tick: number): Partial<Observation> => busyWorld(tick + ticks);
    expect(roam(restored, 1000, later)).toEqual(roam(original, 1000, later));
  });

  test('a bad save changes nothing, and a good one drops the pending action', () => {
    const animal = biting();
    const saved = new Animal().save();
    expect(() => animal.load({ ...saved, version: 2 })).toThrow('only 1 can be read');
    expect(() => animal.load({ ...saved, state: { ...saved.state, fear: 2 } })).toThrow(
      'saved.state.fear',
    );
    expect(animal.status().action?.token).toBe(1);
    expect(animal.load(saved).action).toBeNull();
  });

  test('a preview answers as the real thing will, and draws nothing from it', () => {
    const animal = new Animal();
    const foreseen = animal.preview((copy) => steps(copy, 200));
    expect(steps(animal, 200)).toEqual(foreseen);
  });

  test('a clone keeps the pending action', () => {
    const animal = biting();
    const twin = animal.clone();
    confirm(animal, step(animal, { resources }));
    expect(twin.resolve({ token: 1, success: true }).needs).toEqual(animal.status().needs);
  });
});
