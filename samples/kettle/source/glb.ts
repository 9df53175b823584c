import { Document, WebIO, type Accessor, type GLTF, type Node } from '@gltf-transform/core';
import { range, round } from '../../pup/source/numbers.ts';
import { COLOURS, PARTS } from './body.ts';
import { MOTIONS, channelsOf } from './motion.ts';

const FRAME_RATE = 30;

/** A character as it comes from a pack: clips under an exporter's prefix, and no sidecar or project. */
export async function kettleGlb(): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  // The default names the library's version, which would change the file on every upgrade.
  document.getRoot().getAsset().generator = 'Segue';
  const accessor = (
    type: GLTF.AccessorType,
    array: Parameters<Accessor['setArray']>[0],
  ): Accessor => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const floats = (type: GLTF.AccessorType, values: ArrayLike<number>): Accessor =>
    accessor(type, Float32Array.from(values, round));
  const materials = new Map(
    Object.entries(COLOURS).map(([name, colour]) => [
      name,
      document
        .createMaterial(name)
        .setBaseColorFactor([...colour, 1])
        .setMetallicFactor(0)
        .setRoughnessFactor(0.5),
    ]),
  );

  const scene = document.createScene('kettle');
  const nodes = new Map<string | null, Node>();
  for (const { name, parent, offset, shapes } of PARTS) {
    const node = document
      .createNode(name)
      .setTranslation([round(offset[0]), round(offset[1]), round(offset[2])]);
    (nodes.get(parent) ?? scene).addChild(node);
    nodes.set(name, node);
    if (shapes.length === 0) continue;
    const mesh = document.createMesh(name);
    for (const [colour, shape] of shapes) {
      shape.normalizeNormals();
      mesh.addPrimitive(
        document
          .createPrimitive()
          .setMaterial(materials.get(colour) ?? null)
          .setIndices(accessor('SCALAR', Uint16Array.from(shape.index?.array ?? [])))
          .setAttribute('POSITION', floats('VEC3', shape.getAttribute('position').array))
          .setAttribute('NORMAL', floats('VEC3', shape.getAttribute('normal').array)),
      );
    }
    node.setMesh(mesh);
  }
  document.getRoot().setDefaultScene(scene);

  for (const { name, seconds, stance } of MOTIONS) {
    const animation = document.createAnimation(`Armature|${name}`);
    const frames = range(Math.round(seconds * FRAME_RATE) + 1);
    const times = accessor(
      'SCALAR',
      Float32Array.from(frames, (frame) => frame / FRAME_RATE),
    );
    const poses = frames.map((frame) => channelsOf(stance(frame / (frames.length - 1))));
    for (const channel of channelsOf({}).keys()) {
      const [node = '', path] = channel.split('.') as [string, GLTF.AnimationChannelTargetPath];
      const values = poses.flatMap((pose) => pose.get(channel) ?? []);
      const sampler = document
        .createAnimationSampler()
        .setInput(times)
        .setOutput(floats(path === 'rotation' ? 'VEC4' : 'VEC3', values));
      animation.addSampler(sampler).addChannel(
        document
          .createAnimationChannel()
          .setTargetNode(nodes.get(node) ?? null)
          .setTargetPath(path)
          .setSampler(sampler),
      );
    }
  }
  return new WebIO().writeBinary(document);
}
