import { describe, expect, it } from 'vitest';
import { LOCOMOTIONS } from '../../../../targets/fmm/simulation/species.ts';
import { PetRun, petOf } from '../../../support/pets.ts';
import { distanceFrom, printed, shown, ticking } from './lua.ts';

const given = { creature: [0, 0], water: [0, 0] } as const;
const steering = (locomotion: string, y: number, x = 6): PetRun =>
  ticking(`print(pet:steer_to({ x = ${x}, y = ${y}, z = 0 }, 0.2), pet.speed)`, {
    locomotion,
    given,
  });

describe('steer_to', () => {
  it('eases a flyer up to its cruise, and slows it as it arrives', () => {
    const run = steering('FLYING', 68).to(100);
    const speeds = printed(run).map((line) => Number(line.split(' ')[1]));
    expect(speeds[1]).toBeCloseTo(0.03);
    expect(Math.max(...speeds)).toBeCloseTo(0.2);
    expect(speeds.at(-1)).toBeCloseTo(0);
    expect(distanceFrom(run, [6, 0])).toBeLessThan(0.06);
    expect(run.report.height).toBeCloseTo(4, 1);
  });

  it('keeps a walker on the ground, at no less than a quarter of its pace', () => {
    const run = steering('GROUNDED', 68).to(100);
    expect([distanceFrom(run, [6, 0]), run.report.height]).toEqual([expect.closeTo(0), 0]);
    const crawl = ticking('pet:steer_to(pet.anchor, 0.001)', { given }).to(10);
    expect(distanceFrom(crawl, [0, 0])).toBeCloseTo(0.35);
    expect(shown('pet:steer_to(pet.anchor, 0)')).toBe('false');
  });

  it('keeps a swimmer in its pond', () => {
    const run = steering('AQUATIC', 62).to(100);
    expect(distanceFrom(run, [0, 0])).toBeGreaterThan(2.5);
    expect(distanceFrom(run, [0, 0])).toBeLessThanOrEqual(3);
    expect(run.report.height).toBeLessThan(-1);
  });

  it('lets an amphibian dive, and climb out', () => {
    expect(steering('AMPHIBIOUS', 62, 1).to(100).report.height).toBeCloseTo(-2);
    const run = steering('AMPHIBIOUS', 62).to(100);
    expect([distanceFrom(run, [6, 0]), run.report.height]).toEqual([expect.closeTo(0), 0]);
  });

  it('does not move a stationary body', () => {
    const run = steering('STATIONARY', 64).to(10);
    expect([printed(run)[0], run.world.creature]).toEqual(['false 0', [0, 0]]);
  });
});

it('starts a swimmer and its home in the pond, unless they are there already', () => {
  const places = 'xyz(pet.position), xyz(pet.home)';
  expect(shown(places, { locomotion: 'AQUATIC', given: { wild: true } })).toBe('-4,63,-5 -4,64,-5');
  const inPond = { wild: true, water: [0, 0], creature: [1, 0], home: [0, 1] } as const;
  expect(shown(places, { locomotion: 'AQUATIC', given: inPond })).toBe('1,63,0 0,64,1');
});

it.each(LOCOMOTIONS)('runs the default modules of %s through a changing world', (locomotion) => {
  const run = new PetRun(petOf(`locomotion: ${locomotion}`), {
    changes: [
      [200, 'owner', [-4, -1]],
      [400, 'staying', true],
      [500, 'staying', false],
      [600, 'owner', null],
      [700, 'wild', true],
      [900, 'water', null],
      [900, 'home', null],
    ],
  }).to(1100);
  expect(run.problems).toEqual([]);
  expect(run.named('enter')).toEqual(expect.arrayContaining(['follow_owner', 'stay']));
  expect([...run.world.creature, run.report.height].every(Number.isFinite)).toBe(true);
});
