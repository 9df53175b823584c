import { describe, expect, test } from 'vitest';
import { animalWith, at, modesOf, roam, step, steps, topSpeed } from './field.ts';

test.each([
  ['timid', 10, 'flee', -1, undefined],
  ['timid', 1, 'flee', -1, undefined],
  ['defensive', 10, 'flee', -1, undefined],
  ['defensive', 2, 'defend', 0, undefined],
  ['defensive', 1.5, 'defend', 0, 'attack'],
  ['aggressive', 10, 'defend', 1, undefined],
  ['aggressive', 1, 'defend', 0, 'attack'],
] as const)('%s with a threat at %s: %s', (temperament, x, mode, heading, kind) => {
  const answer = step(animalWith({ temperament }), { threats: [at(x)] });
  expect([answer.mode, Math.sign(answer.velocity[0]), answer.action?.kind]).toEqual([
    mode,
    heading,
    kind,
  ]);
});

test('the defend distance sets where it turns', () => {
  const animal = animalWith({ temperament: 'defensive', defendDistance: 5 });
  expect([5.1, 5].map((x) => step(animal, { threats: [at(x)] }).mode)).toEqual(['flee', 'defend']);
});

test('alarm starts at the danger radius and ends past the safe radius', () => {
  const animal = animalWith({ dangerRadius: 5, safeRadius: 9 });
  const modes = [5.1, 5, 9, 9.1, 8].map((x) => step(animal, { threats: [at(x)] }).mode);
  expect(modes).toEqual(['idle', 'flee', 'flee', 'idle', 'idle']);
});

test('it runs until it is safe, from the nearest threat', () => {
  const run = roam(animalWith({ runSpeed: 4 }), 100, () => ({ threats: [at(3, 'fox')] }));
  expect(modesOf(run)).toEqual(['flee', 'idle']);
  expect(topSpeed(run)).toBeCloseTo(4);
  expect(run.at(-1)?.position[0]).toBeLessThan(-17);
  expect(step(animalWith(), { threats: [at(8, 'wolf'), at(-3, 'fox')] }).reason).toBe(
    'Running from fox',
  );
});

test('it gets away from a threat on its own spot', () => {
  expect(topSpeed([step(animalWith(), { threats: [at(0)] })])).toBeCloseTo(0.8);
});

test('a hidden threat, or the animal itself, is none', () => {
  const threats = [{ ...at(1), visible: false }, at(0, 'me')];
  expect(step(animalWith({ animalId: 'me' }), { threats }).mode).toBe('idle');
});

test('fear jumps to 1 and fades at its rate', () => {
  const animal = animalWith({ fearDecay: 0.5 });
  const run = [step(animal, { threats: [at(5)] }), ...steps(animal, 5, { dt: 0.5 })];
  expect(run.map(({ fear }) => fear)).toEqual([1, 0.75, 0.5, 0.25, 0, 0]);
});

describe('a vanished threat', () => {
  test('is fled for as long as it is remembered', () => {
    const animal = animalWith({ threatMemory: 1 });
    step(animal, { threats: [at(5)] });
    const run = steps(animal, 10);
    expect(run.map(({ mode }) => mode).indexOf('idle')).toBe(9);
    expect(run[0]?.reason).toBe('Running from where other was last seen');
  });

  test('is not attacked', () => {
    const animal = animalWith({ temperament: 'aggressive' });
    step(animal, { threats: [at(1)] });
    expect(step(animal)).toMatchObject({ mode: 'defend', goal: [1, 0, 0], action: null });
  });
});

describe('cornered', () => {
  test.each([
    ['timid', 'flee'],
    ['defensive', 'defend'],
  ] as const)('a %s animal stands in mode %s', (temperament, mode) => {
    const answer = step(animalWith({ temperament }), { threats: [at(8)], cornered: true });
    expect(answer).toMatchObject({ mode, velocity: [0, 0, 0], action: null });
  });

  test('by an escape with no path, until a path opens', () => {
    const animal = animalWith({ temperament: 'defensive' });
    const threats = [at(8)];
    expect(step(animal, { threats }).goal).toEqual([-20, 0, 0]);
    const modes = [false, false, true].map(
      (reachable) => step(animal, { threats, navigation: [{ goal: [-20, 0, 0], reachable }] }).mode,
    );
    expect(modes).toEqual(['defend', 'defend', 'flee']);
  });
});
