import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readBbmodel } from '../../formats/bbmodel/read.ts';
import { hogletModel } from '../../samples/hoglet/source/model.ts';
import { expectNear, poseAt } from '../formats/bbmodel/support.ts';

const committed = readFileSync(
  new URL('../../samples/hoglet/models/hoglet.bbmodel', import.meta.url),
);
const model = readBbmodel({ name: 'hoglet.bbmodel', bytes: committed });
const { animations, nodes, bounds } = model.skeleton;

/** Each animation, and the loops that it comes from and goes to. */
const JOINS = [
  ...['idle', 'walk', 'sit', 'sleep'].map((loop) => [loop, loop, loop]),
  ...['idle_to_sit', 'sit_to_idle', 'sit_to_sleep', 'sleep_to_sit'].map((link) => [
    link,
    ...link.split('_to_'),
  ]),
  ...['sniff', 'attack', 'interact', 'spawn'].map((once) => [once, 'idle', 'idle']),
];

const matrices = (name: string, time: number): number[] =>
  poseAt(model, time, name)
    .worldMatrices()
    .flatMap((world) => [...world]);

describe('the hoglet', () => {
  it('is committed as it is generated, and small', () => {
    expect(committed.equals(hogletModel())).toBe(true);
    expect(committed.length).toBeLessThan(130_000);
  });

  it('stands on the ground, textured, with a head in front and an unseen hitbox', () => {
    const named = (name: string): number => nodes.findIndex((node) => node.name === name);
    expect(model.findings).toEqual([]);
    expect(model.surface.images).toHaveLength(1);
    expect(bounds.min[1]).toBeCloseTo(0);
    expect(nodes[named('h_head')]?.translation[2]).toBeGreaterThan(0);
    expect(nodes[named('hitbox')]).toMatchObject({ parent: -1, probes: [] });
  });

  it('has its animations, each a whole number of ticks', () => {
    expect(animations.map(({ name, loop }) => [name, loop])).toEqual([
      ...JOINS.map(([name, from]) => [name, name === from]),
      ['graph_idle', true],
      ['graph_walk', true],
      ['graph_end', false],
    ]);
    for (const { seconds } of animations)
      expect(seconds * 20).toBeCloseTo(Math.round(seconds * 20));
  });

  it.each(JOINS)('plays %s from %s to %s with no pop', (name, from, to) => {
    const seconds = animations.find((each) => each.name === name)?.seconds ?? NaN;
    expectNear(matrices(name, 0), matrices(from, 0), 1e-6);
    expectNear(matrices(name, seconds), matrices(to, 0), 1e-6);
    expect(matrices(name, 0.4 * seconds)).not.toEqual(matrices(name, 0));
  });

  it.each(['"linear"', '"catmullrom"', '"bezier"', '"step"', 'query.anim_time'])(
    'uses %s',
    (text) => {
      expect(committed.includes(text)).toBe(true);
    },
  );
});
