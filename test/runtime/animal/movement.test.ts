import { describe, expect, test } from 'vitest';
import type { Animal } from '../../../runtime/animal/animal.ts';
import type { Resource } from '../../../runtime/animal/inputs.ts';
import type { Path } from '../../../targets/fmm/species/locate.ts';
import { animalWith, at, modesOf, resource, roam, step, steps, topSpeed } from './field.ts';

const HUNGRY = { hunger: 0.8 };
const resources = [resource('plant', 10)];

describe('steering', () => {
  test('speed builds at the acceleration, up to a walk', () => {
    const run = roam(animalWith({ acceleration: 5, walkSpeed: 1 }, HUNGRY), 3, () => ({
      resources,
    }));
    expect(run.map(({ velocity }) => velocity[0])).toEqual([0.5, 1, 1]);
  });

  test('it comes to rest within even a tight arrival radius', () => {
    const run = roam(animalWith({ arrivalRadius: 0.01 }, HUNGRY), 200, () => ({ resources }));
    expect(modesOf(run)).toEqual(['search_food', 'eat', 'idle']);
  });

  test('a step of no time changes nothing', () => {
    expect(
      step(animalWith({}, HUNGRY), { dt: 0, resources, velocity: [1, 0, 0] }).velocity,
    ).toEqual([1, 0, 0]);
  });

  test.each([-0.1, 0.6, NaN])('a dt of %s is refused', (dt) => {
    expect(() => step(animalWith(), { dt })).toThrow('dt must be a number from 0 to 0.5');
  });
});

describe('space', () => {
  const overhead: Resource[] = [{ ...resource('plant'), position: [0, 5, 0] }];

  test('on the ground, the vertical velocity is kept and height is ignored', () => {
    expect(step(animalWith({}, HUNGRY), { resources, velocity: [0, -9, 0] }).velocity).toEqual([
      0.8, -9, 0,
    ]);
    expect(step(animalWith({}, HUNGRY), { resources: overhead }).mode).toBe('eat');
  });

  test('in free space, it climbs', () => {
    expect(step(animalWith({ space: 'free' }, HUNGRY), { resources: overhead }).velocity).toEqual([
      0, 0.8, 0,
    ]);
  });

  test.each([
    ['ground', false],
    ['free', true],
  ] as const)('wandering in %s space changes height: %s', (space, climbs) => {
    expect(step(animalWith({ space, wanderRadius: 8 })).goal?.[1] !== 0).toBe(climbs);
  });
});

describe('navigation', () => {
  const velocityWith = (navigation: Path[]): unknown =>
    step(animalWith({}, HUNGRY), { resources, navigation }).velocity;

  test('it names its goal, and stops until there is a path', () => {
    expect(
      step(animalWith({}, HUNGRY), { resources, navigation: [], velocity: [2, 0, 0] }),
    ).toMatchObject({ goal: [10, 0, 0], velocity: [0, 0, 0] });
  });

  test('a path must end within the arrival radius of the goal', () => {
    expect(velocityWith([{ goal: [10.3, 0, 0], reachable: true }])).toEqual([0.8, 0, 0]);
    expect(velocityWith([{ goal: [10.5, 0, 0], reachable: true }])).toEqual([0, 0, 0]);
  });

  test('it heads for the waypoint', () => {
    expect(velocityWith([{ goal: [10, 0, 0], reachable: true, waypoint: [0, 0, 3] }])).toEqual([
      0, 0, 0.8,
    ]);
  });

  test('food and prey with no path are passed over', () => {
    const navigation: Path[] = [{ goal: [10, 0, 0], reachable: false }];
    const animal = animalWith({ diet: 'omnivore' }, HUNGRY);
    expect(step(animal, { resources, prey: [at(10), at(-15)], navigation }).goal).toEqual([
      -15, 0, 0,
    ]);
  });
});

describe('wandering', () => {
  const goalsOf = (animal: Animal): string[] => [
    ...new Set(steps(animal, 100).map(({ goal }) => String(goal))),
  ];

  test('it strolls and pauses within the radius of where it started', () => {
    const run = roam(animalWith({ wanderRadius: 3 }), 2000);
    expect(new Set(modesOf(run))).toEqual(new Set(['wander', 'idle']));
    const farthest = Math.max(...run.map(({ position }) => Math.hypot(...position)));
    expect(farthest).toBeGreaterThan(2);
    expect(farthest).toBeLessThan(3.1);
  });

  test('a radius of 0 keeps it still', () => {
    const run = roam(animalWith({ wanderRadius: 0 }), 100);
    expect([modesOf(run), topSpeed(run)]).toEqual([['idle'], 0]);
  });

  test.each([
    [5, 2],
    [2, 5],
  ])('an interval of %s makes %s goals in 10 seconds', (wanderInterval, goals) => {
    expect(goalsOf(animalWith({ wanderRadius: 100, wanderInterval }))).toHaveLength(goals);
  });

  test('the seed fixes the goals', () => {
    const [one, same, other] = [7, 7, 8].map((seed) =>
      goalsOf(animalWith({ wanderRadius: 8, seed })),
    );
    expect(same).toEqual(one);
    expect(other).not.toEqual(one);
  });

  test('the game can move the home', () => {
    expect(step(animalWith({ wanderRadius: 3 }), { home: [50, 0, 0] }).goal?.[0]).toBeGreaterThan(
      47,
    );
  });
});

describe('herd', () => {
  test.each([
    [3, [6, 0, 0]],
    [6, null],
  ])('with a follow distance of %s, its goal is %j', (followDistance, goal) => {
    expect(step(animalWith({ followDistance }), { herd: [at(4), at(8)] }).goal).toEqual(goal);
  });

  test('it comes well inside the follow distance before it stops', () => {
    const run = roam(animalWith(), 100, () => ({ herd: [at(10)] }));
    expect(modesOf(run)).toEqual(['wander', 'idle']);
    expect(run.at(-1)?.position[0]).toBeCloseTo(8.3, 0);
  });

  test('only others of its species within the herd radius count', () => {
    const herd = [
      at(0, 'me'),
      { ...at(-5), species: 'goat' },
      at(9),
      { ...at(7), species: 'deer' },
    ];
    expect(
      step(animalWith({ animalId: 'me', species: 'deer', herdRadius: 8 }), { herd }).goal,
    ).toEqual([7, 0, 0]);
  });

  test('it steps away until it has its room', () => {
    const run = roam(animalWith({ separationDistance: 2 }), 50, () => ({ herd: [at(0.5)] }));
    expect(modesOf(run)).toEqual(['wander', 'idle']);
    expect(run.at(-1)?.position[0]).toBeLessThanOrEqual(-1.5);
  });

  test('a need comes before the herd', () => {
    expect(step(animalWith({}, HUNGRY), { resources, herd: [at(-8)] }).goal).toEqual([10, 0, 0]);
  });
});
