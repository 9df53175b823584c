import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { originOf } from '../../../runtime/clips/pose.ts';
import { REAL_DATA } from '../../support/data.ts';
import { poseAt, readText } from './support.ts';

const FOLDER = join(REAL_DATA, 'bbmodel');

const textOf = (name: string): string => readFileSync(join(FOLDER, `${name}.bbmodel`), 'utf8');

describe.skipIf(!existsSync(FOLDER))('real Blockbench models', () => {
  it.each([
    ['demon_knight', 10, 3],
    ['gem_golem', 8, 1],
    ['steve', 1, 1],
    ['tuff_golem', 9, 1],
  ])('%s is textured and animated, with nothing to report', (name, animations, images) => {
    const { skeleton, surface, findings } = readText(textOf(name));
    expect([findings, skeleton.animations.length, surface.images.length]).toEqual([
      [],
      animations,
      images,
    ]);
    expect(surface.materials.every(({ colourMap }) => colourMap)).toBe(true);
    const uvs = surface.parts.flatMap(({ primitives }) =>
      primitives.flatMap((one) => [...(one.uvSets[0] ?? [])]),
    );
    expect(uvs.every((part) => part >= 0 && part <= 1)).toBe(true);
    for (const { tracks } of skeleton.animations) {
      expect(tracks.length).toBeGreaterThan(0);
      for (const { times } of tracks) expect(times).toEqual(times.toSorted());
    }
  });

  it.each([
    ['demon_knight', 'death', 2.5, 'h_head'],
    ['steve', 'roll', 0.11, 'h_ph_head'],
  ])('%s falls toward +Z in %s', (name, clip, time, head) => {
    const model = readText(textOf(name));
    const node = model.skeleton.nodes.findIndex((each) => each.name === head);
    const [first, then] = [0, time].map((when) =>
      originOf(poseAt(model, when, clip).worldMatrices()[node]),
    );
    expect(then?.[1]).toBeLessThan((first?.[1] ?? 0) - 0.2);
    expect(then?.[2]).toBeGreaterThan((first?.[2] ?? 0) + 0.2);
  });

  it('keeps its surface when its textures are trimmed as in an .fmmodel', () => {
    const file = JSON.parse(textOf('demon_knight')) as { textures: Record<string, unknown>[] };
    const textures = file.textures.map(({ source, id, name }) => ({ source, id, name }));
    const uvsOf = (model: object): string[] =>
      readText(JSON.stringify(model)).surface.parts.flatMap(({ primitives }) =>
        primitives.map(({ uvSets }) => String(uvSets[0])),
      );
    expect(uvsOf({ ...file, textures })).toEqual(uvsOf(file));
  });
});
