import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readModel } from '../../../main/files/model-files.ts';
import { morphNames } from '../../../runtime/clips/model.ts';
import { REAL_DATA } from '../../support/data.ts';
import { PNG, Tiny, readBytes } from '../../support/gltf.ts';

const BEE = join(REAL_DATA, 'characters', 'Bee.glb');

/** Two triangles, 0 1 2 and 1 2 3, on a skin of two joints. */
function skinned(changed: Record<string, number[]>) {
  return new Tiny([{ mesh: 0, skin: 0 }, {}, {}]).slide('move').with((json, tiny) => {
    const values = {
      POSITION: [5, 5, 5, 6, 5, 5, 5, 6, 5, 6, 6, 5],
      WEIGHTS_0: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0],
      ...changed,
    };
    const attributes = Object.fromEntries(
      Object.entries(values).map(([name, all]) => [
        name,
        tiny.accessor(all, `VEC${all.length / 4}`),
      ]),
    );
    attributes.JOINTS_0 = tiny.accessor(Uint8Array.of(9, 9, 9, 9, ...Array(12).fill(1)), 'VEC4');
    if (!changed.WEIGHTS_0) attributes.JOINTS_0 = tiny.accessor(new Uint8Array(16), 'VEC4');
    const indices = tiny.accessor(Uint8Array.of(0, 1, 2, 1, 2, 3), 'SCALAR');
    json.meshes = [{ name: 'body', primitives: [{ attributes, indices }] }];
    json.skins = [{ joints: [1, 2] }];
  });
}

async function openWithWarning(tiny: Tiny, attribute: string) {
  const { findings, surface, skeleton } = await tiny.read();
  expect(findings).toMatchObject([{ code: 'bad-vertices', severity: 'warning' }]);
  expect(findings[0].message).toMatch(new RegExp(`"body".*${attribute} of 1 vertex`));
  return { ...surface.parts[0].primitives[0], bounds: skeleton.bounds };
}

describe('a vertex with a value that is not a number', () => {
  it('follows a neighbour’s joints if its weights are lost', async () => {
    const WEIGHTS_0 = [NaN, NaN, NaN, NaN, ...Array(3).fill([0.5, 0.5, 0, 0]).flat()];
    const { joints, weights } = await openWithWarning(skinned({ WEIGHTS_0 }), 'WEIGHTS_0');
    expect([...joints.subarray(0, 4), ...weights.subarray(0, 4)]).toEqual([
      1, 1, 0, 0, 0.5, 0.5, 0, 0,
    ]);
  });

  it('adds nothing to the model’s size if its position is lost', async () => {
    const POSITION = [Infinity, 0, 0, 6, 5, 5, 5, 6, 5, 6, 6, 5];
    const { bounds } = await openWithWarning(skinned({ POSITION }), 'POSITION');
    expect(bounds).toEqual({ min: [5, 5, 5], max: [6, 6, 5] });
  });

  it.each([
    ['NORMAL', [0, 0, 1], ({ normals }) => normals],
    ['COLOR_0', [1, 0, 1], ({ colours }) => colours],
    ['TEXCOORD_0', [0.5, 1], ({ uvSets }) => uvSets[0]],
  ])('takes a neighbour’s %s', async (name, good, valuesOf) => {
    const tiny = skinned({ [name]: [good, good, good, good.map(() => NaN)].flat() });
    expect([...valuesOf(await openWithWarning(tiny, name))]).toEqual(Array(4).fill(good).flat());
  });

  it('gets zeros if it has no good neighbour', async () => {
    const { surface } = await skinned({ WEIGHTS_0: Array(16).fill(NaN) }).read();
    const { joints, weights } = surface.parts[0].primitives[0];
    expect([...joints, ...weights]).toEqual(Array(32).fill(0));
  });

  it.skipIf(!existsSync(BEE))('does not keep a real character from opening', async () => {
    const { findings, surface } = await readModel(BEE);
    expect(findings.filter(({ code }) => code === 'bad-vertices')).toHaveLength(1);
    for (const { weights } of surface.parts.flatMap(({ primitives }) => primitives))
      expect(weights.every(Number.isFinite)).toBe(true);
  });
});

describe('keys before 0', () => {
  const clipFrom = (times: number[]) =>
    new Tiny().clip('move', [[0, 'translation', times, [0, 0, 0, 0, 2, 0]]]).read();

  it.each([
    [[-1, 1], 1],
    [[-1, -0.5], 0],
  ])('are reported, since they never play: %j', async (times, seconds) => {
    const { findings, skeleton } = await clipFrom(times);
    expect(skeleton.animations[0].seconds).toBe(seconds);
    expect(findings).toMatchObject([{ code: 'keys-before-zero', place: { clip: 'move' } }]);
    expect(findings[0].message).toMatch(/"move", the keys start at -1 s.*never play/);
  });

  it('are not reported when only rounding put them there', async () => {
    expect((await clipFrom([-1e-7, 1])).findings).toEqual([]);
  });
});

it.each([
  ['VRM', { specVersion: '0.0', meta: { texture: -1 }, humanoid: { humanBones: [{ node: 0 }] } }],
  ['VRMC_vrm', { specVersion: '1.0', humanoid: { humanBones: { hips: { node: 0 } } } }],
])('opens an avatar with the %s extension, and names its morphs', async (extension, content) => {
  const avatar = new Tiny()
    .mesh(0, ['', ''])
    .slide('wave')
    .with((json, tiny) => {
      json.extensionsUsed = [
        extension,
        'VRMC_springBone',
        'VRMC_materials_mtoon',
        'KHR_materials_unlit',
      ];
      json.extensions = { [extension]: content, VRMC_springBone: { springs: [] } };
      json.nodes[0].extensions = { VRMC_node_constraint: { constraint: {} } };
      json.materials = [{ extensions: { KHR_materials_unlit: {}, VRMC_materials_mtoon: {} } }];
      json.images = [{ name: 'thumbnail', bufferView: tiny.view(PNG) }];
      json.animations[0].channels.push({ sampler: 0, target: { path: 'translation' } });
      // UniVRM names morphs on the primitive, and has written empty ones and too few weights.
      const [mesh] = json.meshes;
      Object.assign(mesh, { extras: undefined, weights: [0] });
      mesh.primitives[0].extras = { targetNames: ['blink', 'smile'] };
      mesh.primitives[0].targets[1] = {};
    });
  const { skeleton, findings } = await readBytes(avatar.glb(), 'avatar.vrm');
  expect([findings, morphNames(skeleton)]).toEqual([[], ['blink', 'smile']]);
  expect(skeleton.animations).toMatchObject([{ seconds: 1, tracks: [{ node: 0 }] }]);
});
