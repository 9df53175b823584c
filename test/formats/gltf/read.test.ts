import { describe, expect, it } from 'vitest';
import { encodeText } from '../../../formats/text.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { topBones } from '../../../runtime/clips/bones.ts';
import { morphNames, sizeOf } from '../../../runtime/clips/model.ts';
import {
  FACTS,
  PNG,
  Tiny,
  dataUri,
  hasRealModels,
  readBytes,
  realModel,
} from '../../support/gltf.ts';

const codes = ({ findings }) => [...new Set(findings.map(({ code }) => code))].sort();

const textured = (images, texture = { source: 0 }) =>
  new Tiny().mesh().with((json) => {
    const materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
    Object.assign(json, { images, materials, textures: [texture] });
  });

it('reads the same from a .glb, a .gltf and a .gltf with a BOM', async () => {
  const tiny = new Tiny().mesh().slide('walk', 2.8);
  const { skeleton } = await tiny.read();
  expect(skeleton.animations).toMatchObject([{ name: 'walk', seconds: 2.8 }]);
  for (const start of ['', '\ufeff']) {
    const bytes = Buffer.concat([encodeText(start), tiny.gltf()]);
    expect((await readBytes(bytes, 'tiny.gltf')).skeleton).toEqual(skeleton);
  }
});

it('names morphs from targetNames, else by number', async () => {
  const { skeleton } = await new Tiny().mesh(0, ['inhale', '']).read();
  expect(morphNames(skeleton)).toEqual(['inhale', 'morph1']);
});

it.each([
  ['strip', 5, [0, 1, 2, 1, 3, 2]],
  ['fan', 6, [0, 1, 2, 0, 2, 3]],
])('converts a %s to triangles', async (_, mode, expected) => {
  const tiny = new Tiny().mesh().with((json, tiny) => {
    json.meshes[0].primitives = [
      { mode, attributes: { POSITION: tiny.accessor(Array(12).fill(0), 'VEC3') } },
    ];
  });
  expect([...(await tiny.read()).surface.parts[0].primitives[0].indices]).toEqual(expected);
});

it('reads both forms of events in extras, and warns of any other', async () => {
  const model = await new Tiny()
    .slide('list', 1, { events: [{ time: 0.3, name: 'hit' }] })
    .slide('object', 1, { events: { hit: 0.3 } })
    .slide('text', 1, { events: 'hit', loop: true })
    .read();
  const events = [{ name: 'hit', time: 0.3 }];
  expect(model.skeleton.animations).toMatchObject([
    { events },
    { events },
    { events: [], loop: true },
  ]);
  expect(codes(model)).toEqual(['bad-extras']);
});

it('opens a texture with no source', async () => {
  const model = await textured([], {}).read();
  expect([model.surface.materials[0].colourMap, model.findings]).toEqual([null, []]);
});

it('opens untextured without an image, and warns', async () => {
  const tiny = textured([{ uri: 'fur.png' }]);
  const [lacking, whole] = [await tiny.read(), await tiny.read(async () => PNG)];
  expect(lacking.findings).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('fur.png') },
  ]);
  expect(lacking.surface.materials[0].colourMap).toBeNull();
  expect(whole.surface.materials[0].colourMap).toMatchObject({ image: 0 });
});

describe('what the runtime refuses', () => {
  const image = (start) => (json) =>
    (json.images = [{ mimeType: 'image/png', uri: dataUri(Buffer.from(start, 'latin1')) }]);
  const bones = (length) => (json) => {
    json.nodes.push(...Array.from({ length }, () => ({})));
    json.skins = [{ joints: Array.from({ length }, (_, joint) => joint + 1) }];
  };
  // In a mesh that no node shows, which keeps the test quick.
  const vertices = (count) => (json) => {
    const POSITION =
      json.accessors.push({ componentType: 5120, type: 'VEC3', count: count - 3 }) - 1;
    json.meshes.push({ primitives: [{ attributes: { POSITION } }] });
  };
  const fifthWeight = (json, tiny) => {
    for (const name of ['JOINTS_0', 'WEIGHTS_0', 'JOINTS_1', 'WEIGHTS_1'])
      json.meshes[0].primitives[0].attributes[name] = tiny.accessor(new Uint8Array(12), 'VEC4');
  };
  const listing = (name) => (json) => (json.extensionsUsed = [name]);
  const light = (json) =>
    (json.extensions = { KHR_lights_punctual: { lights: [{ type: 'point' }] } });
  const open = (change) => new Tiny().mesh().slide('walk').with(change).read();

  it.each([
    ['Draco', listing('KHR_draco_mesh_compression'), /Compression/],
    ['meshopt', listing('EXT_meshopt_compression'), /Gltfpack/],
    ['JPEG', image('\xff\xd8\xff\xe0'), /PNG.*Images/],
    ['WebP', image('RIFF\0\0\0\0WEBP'), /Images/],
    ['KTX2', image('\xabKTX 20\xbb\r\n'), /Images/],
    ['camera', (json) => (json.cameras = [{}]), /Cameras/],
    ['light', light, /Punctual Lights/],
    ['1,024 bones', bones(1025), /Deformation Bones Only/],
    ['4 bone weights', fifthWeight, /Bone Influences/],
    ['2 million', vertices(2_000_001), /Decimate/],
    ['folder', (json) => (json.images = [{ uri: '../fur.png' }]), /Keep Original/],
  ])('opens, and names "%s" with the Blender setting', async (reason, change, setting) => {
    const { findings, skeleton, surface } = await open(change);
    expect(findings).toMatchObject([{ severity: 'error' }]);
    for (const part of [reason, 'Blender', setting]) expect(findings[0].message).toMatch(part);
    expect([skeleton.animations[0].tracks.length, surface.parts.length]).toEqual([1, 1]);
  });

  it('leaves out a model that is exactly at the limits', async () => {
    for (const change of [bones(1024), vertices(2_000_000)])
      expect(codes(await open(change))).toEqual([]);
  });
});

describe.skipIf(!hasRealModels)('real models', () => {
  it.each(Object.entries(FACTS))('opens %s as it was measured', async (name, facts) => {
    const model = await readModel(realModel(name));
    const { skeleton, surface, resources } = model;
    expect(skeleton.animations).toMatchObject(
      facts.clips.map(({ name, seconds }) => ({ name, seconds: expect.closeTo(seconds, 5) })),
    );
    expect(skeleton.nodes).toHaveLength(facts.nodes);
    expect(skeleton.nodes.filter(({ isJoint }) => isJoint)).toHaveLength(facts.joints);
    if (facts.joints > 0)
      expect(
        topBones(skeleton)
          .map((top) => skeleton.nodes[top].name)
          .sort(),
      ).toEqual(facts.topJoints.toSorted());
    expect(morphNames(skeleton)).toHaveLength(facts.morphTargets[0]?.count ?? 0);
    expect(resources.toSorted()).toEqual(facts.externalFiles.toSorted());
    expect(surface.parts).not.toEqual([]);
    const uses = JSON.stringify([facts.extensionsUsed, facts.imageMimeTypesFromBytes]);
    expect(codes(model).filter((code) => code !== 'unknown-extension')).toEqual(
      Object.entries({ draco: /draco/, 'image-format': /jpeg/, meshopt: /meshopt/ })
        .filter(([, pattern]) => pattern.test(uses))
        .map(([code]) => code),
    );
  });

  it.each(['BoxDraco/BoxDraco.gltf', 'BoxMeshopt.glb'])('never reads %s as zeros', async (name) => {
    const { skeleton, surface } = await readModel(realModel(name));
    expect(sizeOf(skeleton)).toBeCloseTo(Math.sqrt(3), 2);
    expect(surface.parts[0].primitives[0].indices).toHaveLength(36);
  });
});
