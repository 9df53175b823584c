import { expect, it } from 'vitest';
import { ARENA, SandboxWorld, changeFault } from '../../../engine/sandbox/world.ts';
import type { Change } from '../../../runtime/behavior/model.ts';
import { distanceTo } from '../../../runtime/behavior/world.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { Run, SAMPLES, changes, machine, run, sampleSetup } from '../../support/sandbox.ts';

function worldAfter(
  ticks: number,
  movement: Parameters<SandboxWorld['follow']>[0],
  ...timed: Change[]
): SandboxWorld {
  const world = new SandboxWorld({}, seededRandom(1));
  for (const { set, to } of [...changes([0, 'creature', [0, 0]]), ...timed]) world.set(set, to);
  for (let tick = 0; tick < ticks; tick++) world.follow(movement);
  return world;
}

it('stops on its goal, facing the way that it came', () => {
  const world = worldAfter(
    100,
    { kind: 'goTo', thing: 'food', speed: 7 },
    ...changes([0, 'food', [0, 3]]),
  );
  expect([distanceTo(world, 'food'), world.heading]).toEqual([
    expect.closeTo(0),
    expect.closeTo(Math.PI / 2),
  ]);
});

it('flees from a thing on top of it, as far as the edge', () => {
  expect(
    worldAfter(
      200,
      { kind: 'fleeFrom', thing: 'threat', speed: 7 },
      ...changes([0, 'threat', [0, 0]]),
    ).creature,
  ).toEqual([ARENA.x, 0]);
});

it('stays put when held, or when its goal is absent', () => {
  expect(
    worldAfter(9, { kind: 'wander', speed: 7 }, ...changes([0, 'pickedUp', true])).creature,
  ).toEqual([0, 0]);
  expect(worldAfter(9, { kind: 'goTo', thing: 'prey', speed: 7 }).creature).toEqual([0, 0]);
});

it('wanders at its speed', () => {
  expect(Math.hypot(...worldAfter(10, { kind: 'wander', speed: 2 }).creature)).toBeCloseTo(1);
});

it('keeps things inside the arena', () => {
  expect(run(1, machine({}), changes([0, 'food', [99, -99]])).world.places.food).toEqual([
    ARENA.x,
    -ARENA.y,
  ]);
});

it.each<[string, Change['to'], boolean]>([
  ['night', true, true],
  ['night', 1, false],
  ['hunger', 1, true],
  ['hunger', 1.1, false],
  ['hunger', NaN, false],
  ['threat', null, true],
  ['threat', true, false],
  ['creature', null, false],
  ['creature', [1, 2], true],
  ['valueOf', 5, true],
  ['toString', 1, false],
  ['danger', true, false],
])('setting %s to %j is allowed: %s', (set, to, isAllowed) => {
  expect(changeFault({ set, to }, { valueOf: 0 }) === null).toBe(isAllowed);
});

it('applies changes in order of time, and goes on after a wrong one', () => {
  const result = run(
    9,
    machine({}),
    changes([5, 'rain', true], [1, 'snow', true], [2, 'night', true], [2, 'night', false]),
  );
  expect(result.timed('set')).toEqual(['night@2', 'night@2', 'rain@5']);
  expect(result.world.values).toMatchObject({ night: false, rain: true });
  expect(result.named('error')).toEqual([expect.stringContaining('"snow"')]);
});

it.each(SAMPLES)('replays the %s identically, and without errors', (name) => {
  const setup = sampleSetup(name);
  const [one, other] = [new Run(setup).to(4000), new Run(setup).to(4000)];
  expect([one.entries, one.world.creature]).toEqual([other.entries, other.world.creature]);
  expect(one.named('error')).toEqual([]);
});

it.each(SAMPLES)('runs the %s differently under another seed', (name) => {
  const setup = sampleSetup(name);
  const reseeded = { ...setup, scenario: { ...setup.scenario, seed: 2 } };
  expect(new Run(reseeded).to(2000).world.creature).not.toEqual(
    new Run(setup).to(2000).world.creature,
  );
});
