import {
  Document,
  WebIO,
  TextureInfo,
  type Accessor,
  type GLTF,
  type Mesh,
  type Node,
} from '@gltf-transform/core';
import { Matrix4 } from 'three';
import { bodyParts } from './mesh/body.ts';
import { headParts } from './mesh/head.ts';
import { assemble, type Vertex, type Weights } from './mesh/part.ts';
import type { Clip } from './motion/clip.ts';
import { MORPHS } from './motion/tracks.ts';
import { at, range, round } from './numbers.ts';
import { BONES, offsetOf, parentOf, placeOf, type Bone } from './skeleton.ts';
import { texturePng } from './texture.ts';

const KEY_TYPES = {
  translation: 'VEC3',
  rotation: 'VEC4',
  scale: 'VEC3',
  weights: 'SCALAR',
} as const;

function accessor(
  document: Document,
  type: GLTF.AccessorType,
  array: Parameters<Accessor['setArray']>[0],
): Accessor {
  const buffer = at(document.getRoot().listBuffers(), 0);
  return document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
}

const floats = (values: number[]): Float32Array<ArrayBuffer> => Float32Array.from(values, round);

/** The four strongest bones, with weights in 255ths that sum to exactly 255. */
function influences(weights: Weights): { joint: number; weight: number }[] {
  const strongest = weights
    .map(([bone, weight]) => ({
      joint: BONES.indexOf(bone),
      weight: Math.round(round(weight) * 255),
    }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .slice(0, 4);
  at(strongest, 0).weight += strongest.reduce((left, { weight }) => left - weight, 255);
  return range(4).map((slot) => strongest[slot] ?? { joint: 0, weight: 0 });
}

function addMesh(document: Document): Mesh {
  const { vertices, indices } = assemble([...bodyParts(), ...headParts()]);
  const vectors = (name: keyof Omit<Vertex, 'uv' | 'weights'>): Accessor =>
    accessor(document, 'VEC3', floats(vertices.flatMap((vertex) => vertex[name].toArray())));
  const slots = vertices.flatMap(({ weights }) => influences(weights));
  const bytes = (name: 'joint' | 'weight'): Accessor =>
    accessor(
      document,
      'VEC4',
      Uint8Array.from(slots, (slot) => slot[name]),
    );

  const texture = document.createTexture('coat').setMimeType('image/png').setImage(texturePng());
  const material = document
    .createMaterial('coat')
    .setBaseColorTexture(texture)
    .setMetallicFactor(0)
    .setRoughnessFactor(0.85);
  const [linear, clamped] = [
    TextureInfo.MagFilter['LINEAR'],
    TextureInfo.WrapMode['CLAMP_TO_EDGE'],
  ];
  // Mipmaps would mix the ramps with their neighbours.
  if (linear && clamped)
    material
      .getBaseColorTextureInfo()
      ?.setMinFilter(linear)
      .setMagFilter(linear)
      .setWrapS(clamped)
      .setWrapT(clamped);

  const primitive = document
    .createPrimitive()
    .setMaterial(material)
    .setIndices(accessor(document, 'SCALAR', Uint16Array.from(indices)))
    .setAttribute('POSITION', vectors('position'))
    .setAttribute('NORMAL', vectors('normal'))
    .setAttribute(
      'TEXCOORD_0',
      accessor(document, 'VEC2', floats(vertices.flatMap(({ uv }) => uv))),
    )
    .setAttribute('JOINTS_0', bytes('joint'))
    .setAttribute('WEIGHTS_0', bytes('weight').setNormalized(true));
  for (const morph of MORPHS)
    primitive.addTarget(
      document.createPrimitiveTarget(morph).setAttribute('POSITION', vectors(morph)),
    );
  return document
    .createMesh('pup')
    .addPrimitive(primitive)
    .setWeights(MORPHS.map(() => 0));
}

function addClips(document: Document, clips: Clip[], nodeOf: (bone?: Bone) => Node): void {
  const known = new Map<string, Accessor>();
  const shared = (use: string, type: GLTF.AccessorType, values: number[]): Accessor => {
    const array = floats(values);
    const key = `${use} ${array.join()}`;
    const found = known.get(key) ?? accessor(document, type, array);
    known.set(key, found);
    return found;
  };
  for (const { name, seconds, tracks } of clips) {
    const animation = document.createAnimation(name);
    for (const { bone, path, keys } of tracks()) {
      const constant = new Set(keys.map((key) => key.map(round).join())).size === 1;
      const kept = constant ? keys.slice(0, 2) : keys;
      const times = kept.map((_key, index) => (seconds * index) / (kept.length - 1));
      const sampler = document
        .createAnimationSampler()
        .setInput(shared('time', 'SCALAR', times))
        .setOutput(shared(path, KEY_TYPES[path], kept.flat()));
      const channel = document
        .createAnimationChannel()
        .setTargetNode(nodeOf(bone))
        .setTargetPath(path)
        .setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel);
    }
  }
}

export async function writeGlb(clips: Clip[]): Promise<Uint8Array> {
  const document = new Document();
  document.createBuffer();
  // The default names the library's version, which would change the file on every upgrade.
  document.getRoot().getAsset().generator = 'Segue';

  const joints = BONES.map((bone) => {
    const { x, y, z } = offsetOf(bone);
    return document.createNode(bone).setTranslation([round(x), round(y), round(z)]);
  });
  const pup = document.createNode('pup').setMesh(addMesh(document));
  const nodeOf = (bone?: Bone): Node => (bone ? at(joints, BONES.indexOf(bone)) : pup);
  const binds = BONES.flatMap((bone) =>
    new Matrix4().makeTranslation(placeOf(bone).negate()).toArray(),
  );
  const skin = document
    .createSkin('pup')
    .setSkeleton(nodeOf('root'))
    .setInverseBindMatrices(accessor(document, 'MAT4', floats(binds)));
  for (const bone of BONES) {
    skin.addJoint(nodeOf(bone));
    const parent = parentOf(bone);
    if (parent) nodeOf(parent).addChild(nodeOf(bone));
  }
  const scene = document.createScene('pup').addChild(nodeOf('root')).addChild(pup.setSkin(skin));
  document.getRoot().setDefaultScene(scene);

  addClips(document, clips, nodeOf);
  return new WebIO().writeBinary(document);
}
