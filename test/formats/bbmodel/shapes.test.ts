import { describe, expect, it } from 'vitest';
import { at } from '../../../samples/pup/source/numbers.ts';
import { bone, cornersOf, cube, expectNear, firstPrimitive, placeAt, read } from './support.ts';

const oneFace = (side: string, face: object = {}, more: object = {}): Record<string, number[]> =>
  cornersOf(
    read({
      elements: [cube({ faces: { [side]: { uv: [1, 2, 3, 4], texture: 0, ...face } }, ...more })],
    }),
  );

describe('bones', () => {
  const outliner = [
    bone('Body', [bone('h_head', ['cube'], { origin: [4, 16, -8] })], { origin: [0, 8, 0] }),
  ];

  it('are joints in blocks, facing +Z', () => {
    const { nodes, bounds } = read({ outliner }).skeleton;
    expect(nodes).toMatchObject([
      { name: 'Body', parent: -1, isJoint: true, translation: [0, 0.5, 0] },
      { name: 'h_head', parent: 0, isJoint: true, translation: [-0.25, 0.5, 0.5] },
    ]);
    expectNear([...bounds.min, ...bounds.max], [-1, 0, -1, 0, 1, 0], 1e-6);
  });

  it('take their fields from the groups of format 5', () => {
    const groups = [{ uuid: 'a', name: 'tail', origin: [0, 16, 0], children: [] }];
    const { skeleton, surface } = read({ groups, outliner: [{ uuid: 'a', children: ['cube'] }] });
    expect(skeleton.nodes).toMatchObject([{ name: 'tail', translation: [0, 1, 0] }]);
    expect(surface.parts).toHaveLength(1);
  });

  it('turn about X, then Y, then Z, which was reversed before 3.2', () => {
    const turned = [bone('arm', [], { rotation: [90, 90, 90] })];
    expectNear(placeAt(read({ outliner: turned }), 0, [1, 2, 3]), [3, 2, -1]);
    expectNear(
      placeAt(read({ outliner: turned, meta: { format_version: '3.0' } }), 0, [1, 2, 3]),
      [-3, -2, -1],
    );
  });

  it.each([
    ['a hitbox at any depth', [bone('a', [bone('Hitbox', [bone('b', ['cube'])])])], {}, 0],
    ['a b_ bone', [bone('b_a', ['cube'])], {}, 0],
    ['the child of a b_ bone', [bone('b_a', [bone('b', ['cube'])])], {}, 1],
    ['a hidden bone', [bone('a', ['cube'], { visibility: false })], {}, 0],
    ['an unexported branch', [bone('a', [bone('b', ['cube'])], { export: false })], {}, 0],
    ['a hidden cube', ['cube'], { visibility: false }, 0],
    ['an unexported cube', ['cube'], { export: false }, 0],
    ['a cube in no bone', ['cube'], {}, 1],
    ['a cube with no outliner', [], {}, 1],
    ['a cube listed twice', [bone('a', ['cube', 'gone']), bone('b', ['cube'])], {}, 1],
  ])('draw or leave out %s', (_, tree, more, parts) => {
    expect(read({ outliner: tree, elements: [cube(more)] }).surface.parts).toHaveLength(parts);
  });
});

describe('cubes', () => {
  it.each([
    ['north', '16,16,0', '0,0,0'],
    ['east', '16,16,16', '16,0,0'],
    ['south', '0,16,16', '16,0,16'],
    ['west', '0,16,0', '0,0,16'],
    ['up', '0,16,0', '16,16,16'],
    ['down', '0,0,16', '16,0,0'],
  ])('lay a picture on the %s side', (side, topLeft, bottomRight) => {
    expect(oneFace(side)).toMatchObject({ [topLeft]: [1, 2], [bottomRight]: [3, 4] });
  });

  it('turn a picture clockwise', () => {
    expect(oneFace('south', { rotation: 90 })['16,16,16']).toEqual([1, 2]);
    expect(oneFace('south', { rotation: 270 })['0,0,16']).toEqual([1, 2]);
  });

  it('face outward', () => {
    const { positions, normals } = firstPrimitive(
      read({ elements: [cube({ from: [-16, -16, -16] })] }),
    );
    expect(positions).toHaveLength(72);
    expect(positions.reduce((sum, part, index) => sum + part * (normals?.[index] ?? 0), 0)).toBe(
      24,
    );
  });

  it('unfold box UV, mirrored or not', () => {
    const box = (side: string, mirror_uv: boolean): Record<string, number[]> => {
      const faces = Object.fromEntries(
        ['north', 'east', 'south', 'west', 'up', 'down'].map((each) => [
          each,
          { texture: each === side ? 0 : null },
        ]),
      );
      return cornersOf(
        read({
          elements: [cube({ to: [2.4, 3, 4], box_uv: true, uv_offset: [1, 1], mirror_uv, faces })],
        }),
      );
    };
    expect(box('north', false)).toMatchObject({ '2,3,0': [5, 5], '0,0,0': [7, 8] });
    expect(box('north', true)).toMatchObject({ '2,3,0': [7, 5], '0,0,0': [5, 8] });
    expect(box('east', false)).toMatchObject({ '2,3,4': [1, 5], '2,0,0': [5, 8] });
    expect(box('east', true)).toMatchObject({ '2,3,4': [11, 5], '2,0,0': [7, 8] });
    expect(box('up', false)).toMatchObject({ '0,3,0': [7, 5], '2,3,4': [5, 1] });
    expect(box('down', false)).toMatchObject({ '0,0,4': [9, 1], '2,0,0': [7, 5] });
  });

  it('inflate, stretch, rescale and turn about their origin', () => {
    expect(oneFace('north', {}, { inflate: 1, stretch: [2, 1, 1] })).toHaveProperty(['26,17,-1']);
    expect(oneFace('north', {}, { rotation: [0, 90, 0], origin: [16, 0, 0] })['16,0,16']).toEqual([
      3, 4,
    ]);
    expect(oneFace('north', {}, { rotation: [0, 45, 0], rescale: true })['16,16,-16']).toEqual([
      1, 2,
    ]);
  });

  it('have two sides, a little apart, when flat', () => {
    const model = read({ elements: [cube({ to: [16, 0, 16] })] });
    expect(firstPrimitive(model).indices).toHaveLength(12);
    expect(model.skeleton.bounds.max[1]).toBeGreaterThan(model.skeleton.bounds.min[1]);
  });
});

describe('other elements', () => {
  const vertices = { a: [0, 0, 0], b: [16, 0, 0], c: [16, 16, 0], d: [0, 16, 0] };
  const mesh = (order: string, more: object = {}): object => ({
    elements: [
      {
        type: 'mesh',
        uuid: 'cube',
        vertices,
        faces: { f: { vertices: [...order], uv: { c: [4, 8] }, texture: 0 } },
        ...more,
      },
    ],
  });

  it.each(['abcd', 'abdc', 'acdb'])('fill a quad that is stored as %s', (order) => {
    const { positions, normals, indices } = firstPrimitive(read(mesh(order)));
    const side = (one: number, other: number): number =>
      Math.hypot(
        ...[0, 1].map(
          (axis) => (positions[3 * one + axis] ?? 0) - (positions[3 * other + axis] ?? 0),
        ),
      );
    expect([side(0, 1), side(1, 2), side(2, 3), indices.length]).toEqual([1, 1, 1, 6]);
    expect(normals?.[2]).toBe(-1);
  });

  it('turn a mesh about Z first, and move it to its origin', () => {
    expect(
      cornersOf(read(mesh('abc', { rotation: [90, 0, 90], origin: [1, 0, 0] })))['-15,0,16'],
    ).toEqual([4, 8]);
  });

  it('refuse a face on a missing vertex', () => {
    expect(() => read(mesh('abx', { name: 'fin' }))).toThrow(
      'pet.bbmodel: mesh "fin", face "f": the mesh has no vertex "x"',
    );
  });

  it('are reported once for each type that would have shown', () => {
    const { findings } = read({
      elements: ['locator', 'spline', 'spline'].map((type) => ({ type, name: 'rope' })),
    });
    expect(findings).toMatchObject([{ code: 'blockbench-feature', severity: 'warning' }]);
    expect(at(findings, 0).message).toContain('"spline", such as "rope"');
  });
});
