import { expect, it } from 'vitest';
import { CUE, changes, needs, run } from '../../support/sandbox.ts';

const AT_FOOD = changes([0, 'creature', [0, 0]], [0, 'food', [0, 0]], [0, 'hunger', 0.8]);
const biting = (action: number, confirmOn?: number) =>
  needs({ deeds: { eat: { action, confirmOn } } });

it('counts the bite on the frame of its cue', () => {
  const result = run(3, biting(6, CUE), AT_FOOD);
  expect(result.world.values.hunger).toBe(0.8);
  expect(result.to(4).world.values.hunger).toBe(0.6);
  expect([result.timed('event'), result.timed('deed')]).toEqual([['gnawObject@3'], ['eat@3']]);
});

it('counts it when the action ends, if no cue is bound', () => {
  const result = run(10, biting(6), AT_FOOD);
  expect([result.timed('deed'), result.world.values.hunger]).toEqual([['eat@6'], 0.6]);
});

it('counts it at once, if no action is bound', () => {
  expect(run(1, needs(), AT_FOOD).world.values.hunger).toBe(0.6);
});

it('fails a bite whose cue never comes, and tries again', () => {
  const result = run(30, biting(1, CUE), AT_FOOD);
  expect(result.world.values.hunger).toBe(0.8);
  expect(result.all('deed').map(({ why }) => why)).toEqual([
    expect.stringMatching(/token 1 fails.*cue/),
    expect.stringMatching(/token 2 fails/),
  ]);
});

it('does not count a cue of the action before', () => {
  const brain = needs({ modes: { idle: 6 }, deeds: { eat: { action: 6, confirmOn: CUE } } });
  const result = run(
    12,
    brain,
    changes([1, 'creature', [0, 0]], [1, 'food', [0, 0]], [1, 'hunger', 0.8]),
  );
  expect(result.timed('deed')).toEqual(['eat@9']);
});

it('lets a need be set while a token is pending, and drops that bite', () => {
  const result = run(10, biting(6, CUE), [...AT_FOOD, ...changes([2, 'hunger', 0.9])]);
  expect([result.world.values.hunger, result.named('error')]).toEqual([0.9, []]);
  expect(result.to(30).world.values.hunger).toBe(0.7);
});

it('pushes the action of each mode as it walks to water and drinks', () => {
  const brain = needs({ modes: { search_water: 1, drink: 2 }, deeds: { drink: { action: 6 } } });
  const result = run(
    200,
    brain,
    changes([0, 'creature', [0, 0]], [0, 'water', [3, 0]], [0, 'thirst', 0.8]),
  );
  expect(result.named('enter').slice(0, 2)).toEqual(['search_water', 'drink']);
  expect([...new Set(result.named('action'))]).toEqual(['1', '6', '2']);
  expect(result.world.values.thirst).toBe(0.2);
});

it('drops its bite to flee at once', () => {
  const result = run(20, needs({ modes: { flee: 2 }, deeds: { eat: { action: 3 } } }), [
    ...AT_FOOD,
    ...changes([5, 'threat', [3, 0]]),
  ]);
  expect(result.timed('animation').slice(0, 2)).toEqual(['3@0', '2@5']);
  expect(result.to(30).world.values.hunger).toBe(0.8);
  expect(result.world.values.fear).toBeGreaterThan(0);
  expect(result.world.creature[0]).toBeLessThan(-1);
});

it.each([
  ['carnivore', ['attack', 'eat']],
  ['herbivore', []],
] as const)('hunts as a %s does', (diet, deeds) => {
  const brain = needs({ config: { diet }, deeds: { attack: { action: 6, confirmOn: CUE } } });
  const result = run(
    300,
    brain,
    changes([0, 'food', null], [0, 'prey', [0, 0]], [0, 'hunger', 0.8]),
  );
  expect([...new Set(result.named('deed'))]).toEqual(deeds);
  expect(result.world.places.prey).toEqual(diet === 'herbivore' ? [0, 0] : null);
});

it('joins a herd', () => {
  const distance = (timed: typeof AT_FOOD) => {
    const [x, y] = run(400, needs({ config: { wanderRadius: 2 } }), timed).world.creature;
    return Math.hypot(x + 2, y - 2);
  };
  expect(distance(changes([0, 'herd', [-2, 2]]))).toBeLessThan(5);
  expect(distance([])).toBeGreaterThan(6);
});

it.each([false, true])('rests unless it rains: rain is %s', (rain) => {
  expect(
    run(5, needs(), changes([0, 'fatigue', 0.9], [0, 'rain', rain]))
      .named('enter')
      .includes('rest'),
  ).toBe(!rain);
});

it('logs wrong settings instead of running', () => {
  expect(run(5, needs({ config: { walkSpeed: 99 } })).entries).toMatchObject([
    { tick: 0, type: 'error', name: expect.stringContaining('walkSpeed') as string },
  ]);
});

it.each([0, -1, -(2 ** 31), 2 ** 32 - 1])('runs under the seed %i', (seed) => {
  expect(run(1, needs(), AT_FOOD, seed).named('enter')).toEqual(['eat']);
});

it('reports how near a threat has to be: the danger radius, then the safe one', () => {
  const brain = needs({ config: { dangerRadius: 3, safeRadius: 7 } });
  const result = run(5, brain, changes([0, 'creature', [0, 0]], [5, 'threat', [2, 0]]));
  expect(result.brain.report().dangerRange).toBe(3);
  expect(result.to(6).brain.report().dangerRange).toBe(7);
});

it.each<[number, number]>([
  [0, 0],
  [-7.5, 1.6],
  [-9, 2],
])('gets away from a threat at %d, %d in a world that has room for that', (x, y) => {
  const result = run(1, needs(), changes([0, 'threat', [x, y]], [200, 'threat', null]));
  expect(result.to(200).named('enter').slice(0, 2)).toEqual(['flee', expect.any(String)]);
});

it('is cornered in a corner, or while it is held', () => {
  const brain = needs({ config: { dangerRadius: 5, safeRadius: 9 } });
  const small = run(100, brain, changes([0, 'creature', [16, 12]], [0, 'threat', [14, 10]]));
  expect(small.world.creature).toEqual([18, 14]);
  const held = run(5, needs(), changes([0, 'pickedUp', true], [0, 'threat', [-9, 2]]));
  for (const { brain } of [small, held]) expect(brain.report().why).toMatch(/^Cornered/);
});
