import { MathUtils, type mat4 } from '@gltf-transform/core';
import { z } from 'zod';
import { measured } from '../../engine/clips/probes.ts';
import { InputError } from '../../engine/errors.ts';
import type { ModelNode, Quat, Vec3 } from '../../runtime/clips/model.ts';
import type { SourceFile } from '../binary.ts';
import type { LoadedModel, ReadResource } from '../model/loaded.ts';
import { readAnimations } from './animations.ts';
import { openContainer } from './container.ts';
import { decodeAccessors, type LoadDraco } from './decode.ts';
import { readImages, readMaterials } from './materials.ts';
import { readParts } from './meshes.ts';
import { refusalsOf } from './refusals.ts';
import { Resources } from './resources.ts';
import { checkSceneSize } from './scene.ts';
import { compressionOf, gltfSchema, type Gltf } from './schema.ts';
import { checkSparseIndices, hierarchyOf, validate, type Refuse } from './validate.ts';

const targetNames = z.object({ targetNames: z.array(z.unknown()) });

const namesIn = (extras: unknown): unknown[] | undefined =>
  targetNames.safeParse(extras).data?.targetNames;

function readNodes(gltf: Gltf, parents: readonly number[]): ModelNode[] {
  const joints = new Set(gltf.skins.flatMap((skin) => skin.joints));
  return gltf.nodes.map((node, index) => {
    const translation = (node.translation ?? [0, 0, 0]) as Vec3;
    const rotation = (node.rotation ?? [0, 0, 0, 1]) as Quat;
    const scale = (node.scale ?? [1, 1, 1]) as Vec3;
    if (node.matrix) MathUtils.decompose(node.matrix as mat4, translation, rotation, scale);
    const mesh = gltf.meshes[node.mesh ?? -1];
    // A VRM names its morphs on the primitive.
    const names = namesIn(mesh?.extras) ?? namesIn(mesh?.primitives[0]?.extras) ?? [];
    const length = mesh?.primitives.reduce(
      (most, { targets }) => Math.max(most, targets.length),
      0,
    );
    return {
      name: node.name ?? '',
      parent: parents[index] ?? -1,
      translation,
      // A matrix that is scaled to nothing has no rotation to find.
      rotation: rotation.every(Number.isFinite) ? rotation : [0, 0, 0, 1],
      scale,
      isJoint: joints.has(index),
      morphs: Array.from({ length: length ?? 0 }, (_, target) => {
        const name = names[target];
        return {
          name: typeof name === 'string' && name ? name : `morph${target}`,
          weight: (node.weights ?? mesh?.weights)?.[target] ?? 0,
          reach: 0,
        };
      }),
      probes: [],
    };
  });
}

/** Null for a buffer that nothing reads, or that lies outside the model's folder. */
async function readBuffers(
  gltf: Gltf,
  binary: Uint8Array | undefined,
  resources: Resources,
  refuse: Refuse,
): Promise<(Uint8Array | null)[]> {
  const used = new Set(gltf.bufferViews.map((view) => (compressionOf(view) ?? view).buffer));
  const buffers: (Uint8Array | null)[] = [];
  for (const [index, { uri, byteLength }] of gltf.buffers.entries()) {
    const place = `buffers[${index}]`;
    const bytes =
      uri === undefined
        ? index === 0
          ? binary
          : undefined
        : await resources.read(uri, `buffer ${index}`);
    if (bytes === 'outside' || !used.has(index)) buffers.push(null);
    else if (bytes === 'missing') refuse(place, `its file ${uri} was not found beside the model`);
    else if (!bytes) refuse(place, 'it has no "uri", and the file has no binary chunk for it');
    else if (bytes.length < byteLength)
      refuse(place, `it should have ${byteLength} bytes, but has ${bytes.length}`);
    else buffers.push(bytes);
  }
  return buffers;
}

/** Reads a .glb or .gltf. What the runtime would refuse still opens, and is listed in `findings`. */
export async function readGltf(
  file: SourceFile,
  readResource: ReadResource,
  loadDraco: LoadDraco,
): Promise<LoadedModel> {
  const refuse: Refuse = (place, reason) => {
    throw new InputError(file.name, place, reason);
  };
  const { gltf, binary } = openContainer(file, gltfSchema);
  validate(gltf, refuse);
  const { parents, order } = hierarchyOf(gltf, refuse);
  checkSceneSize(gltf, refuse);
  const findings = [...refusalsOf(gltf)];
  const resources = new Resources(readResource, refuse);
  const buffers = await readBuffers(gltf, binary, resources, refuse);
  checkSparseIndices(gltf, buffers, refuse);
  const images = await readImages(gltf, buffers, resources, findings);
  const decoded = await decodeAccessors(gltf, buffers, loadDraco, refuse);

  const nodes = readNodes(gltf, parents);
  const parts = readParts(gltf, decoded, findings, refuse);
  const animations = readAnimations(gltf, nodes, decoded, findings, refuse);
  const lacksKeys = gltf.animations.some(({ samplers }) =>
    samplers.some(({ input, output }) => !decoded.floats(input) || !decoded.floats(output)),
  );
  return {
    skeleton: measured({ nodes, order, animations }, parts),
    surface: { parts, materials: readMaterials(gltf, images), images },
    findings: [...findings, ...resources.findings],
    gap: lacksKeys ? (resources.findings[0]?.message ?? null) : null,
    resources: resources.paths,
  };
}
