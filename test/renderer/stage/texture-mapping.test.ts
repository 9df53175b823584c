import { Texture, Vector2 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it } from 'vitest';
import { ModelScene } from '../../../renderer/views/stage/model/scene.ts';
import { PNG, Tiny, dataUri } from '../../support/gltf.ts';

const MAPS = ['map', 'normalMap', 'roughnessMap'];

const moved = (transform: object, texCoord?: number) => ({
  texCoord,
  extensions: { KHR_texture_transform: transform },
});

function textured([colour, normal, roughness]: object[]): Tiny {
  return new Tiny().mesh().with((json, tiny) => {
    const [primitive] = json.meshes[0].primitives;
    primitive.material = 0;
    primitive.attributes.NORMAL = tiny.accessor([0, 0, 1, 0, 0, 1, 0, 0, 1], 'VEC3');
    for (const set of [0, 1, 2, 3])
      primitive.attributes[`TEXCOORD_${set}`] = tiny.accessor([set, 0.1, 1, set, 0.3, 1], 'VEC2');
    Object.assign(json.accessors[0], { min: [0, 0, 0], max: [1, 1, 0] });
    const pbrMetallicRoughness = {
      baseColorTexture: { index: 0, ...colour },
      metallicRoughnessTexture: { index: 0, ...roughness },
    };
    Object.assign(json, {
      extensionsUsed: ['KHR_texture_transform'],
      scenes: [{ nodes: [0] }],
      images: [{ uri: dataUri(PNG) }],
      textures: [{ source: 0 }],
      materials: [{ pbrMetallicRoughness, normalTexture: { index: 0, ...normal } }],
    });
  });
}

/** Where each of a mesh's maps is read at each corner, as three.js's shader works it out. */
function lookupsOf({ geometry, material }): number[] {
  return MAPS.flatMap((name) => {
    const texture = material[name];
    if (texture.matrixAutoUpdate) texture.updateMatrix();
    const uvs = geometry.getAttribute(`uv${texture.channel || ''}`);
    return [0, 1, 2].flatMap((corner) =>
      new Vector2().fromBufferAttribute(uvs, corner).applyMatrix3(texture.matrix).toArray(),
    );
  });
}

async function onStage(tiny: Tiny) {
  const look = { nearest: false, double_sided: false };
  return new ModelScene((await tiny.read()).surface, [{}], look).group.children[0];
}

async function inThree(tiny: Tiny) {
  // Node cannot decode a picture.
  const loader = new GLTFLoader().register(() => ({
    name: 'blank textures',
    loadTexture: async () => new Texture(),
  }));
  return (await loader.parseAsync(new Uint8Array(tiny.glb()).buffer, '')).scene.children[0];
}

it.each([
  ['nothing special', [{}, {}, {}]],
  ['a UV set for each map', [{ texCoord: 1 }, { texCoord: 3 }, { texCoord: 2 }]],
  [
    'a transform for each map',
    [moved({ offset: [0.25, 0.5] }), moved({ scale: [2, -3] }), moved({ rotation: 1 })],
  ],
  ['a whole transform', [moved({ offset: [0.1, 0.2], rotation: 0.7, scale: [2, 5] }, 1), {}, {}]],
  [
    'a transform that names its own UV set',
    [moved({ texCoord: 2 }, 1), moved({ texCoord: 0 }, 1), {}],
  ],
])('reads textures where three.js does, with %s', async (_, uses) => {
  const tiny = textured(uses);
  const wanted = lookupsOf(await inThree(tiny)).map((part) => expect.closeTo(part, 5));
  expect(lookupsOf(await onStage(tiny))).toEqual(wanted);
});

it('leaves out only the map whose UV set is missing', async () => {
  const { material } = await onStage(textured([{}, { texCoord: 7 }, {}]));
  expect(MAPS.map((name) => material[name] !== null)).toEqual([true, false, true]);
});
