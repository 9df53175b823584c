import { problem, type Problem } from '../../engine/checks/problem.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import { usesDraco, usesMeshopt } from './decode.ts';
import { MODES, type Gltf } from './schema.ts';

const MOST_BONES = 1024;
const MOST_VERTICES = 2_000_000;

/** Each of these has a finding of its own. */
const REPORTED_EXTENSIONS = /draco|meshopt|basisu|webp|lights_punctual/;

function meshNames(
  gltf: Gltf,
  test: (primitive: Gltf['meshes'][0]['primitives'][0]) => boolean,
): string {
  return listOf(
    gltf.meshes.flatMap(({ name, primitives }, index) =>
      primitives.some(test) ? [name ? `"${name}"` : `mesh ${index}`] : [],
    ),
  );
}

/** What the runtime's loader refuses, apart from images and paths, and how to export without it. */
export function* refusalsOf(gltf: Gltf): Generator<Problem> {
  const isListed = (pattern: RegExp): boolean =>
    [...gltf.extensionsUsed, ...gltf.extensionsRequired].some((name) => pattern.test(name));
  if (usesDraco(gltf) || isListed(/draco/)) {
    const message =
      'The model uses Draco compression, which the runtime refuses. In Blender’s glTF export, untick Data → Compression.';
    yield problem('draco', message, {});
  }
  if (usesMeshopt(gltf) || isListed(/meshopt/)) {
    const message =
      'The model uses meshopt compression, which the runtime refuses. Export it from Blender with no meshopt compression, and with gltfpack → Use Gltfpack unticked.';
    yield problem('meshopt', message, {});
  }
  if (gltf.cameras.length > 0) {
    const message = `The model has ${count(gltf.cameras.length, 'camera')}, and the runtime refuses cameras. In Blender’s glTF export, untick Include → Data → Cameras.`;
    yield problem('camera', message, {});
  }
  const lights = gltf.extensions?.KHR_lights_punctual?.lights.length;
  if (lights || isListed(/lights_punctual/)) {
    const message = `The model has ${lights ? count(lights, 'light') : 'the lights extension'}, and the runtime refuses lights. In Blender’s glTF export, untick Include → Data → Punctual Lights.`;
    yield problem('light', message, {});
  }
  const bones = new Set(gltf.skins.flatMap(({ joints }) => joints)).size;
  if (bones > MOST_BONES) {
    const message = `The model has ${count(bones, 'bone')}, and the runtime takes at most ${count(MOST_BONES, 'bone')}. In Blender’s glTF export, tick Data → Armature → Export Deformation Bones Only, or simplify the rig.`;
    yield problem('too-many-bones', message, {});
  }
  const heavy = meshNames(gltf, ({ attributes }) =>
    Object.keys(attributes).some((name) => /^(JOINTS|WEIGHTS)_[1-9]/.test(name)),
  );
  if (heavy) {
    const message = `In ${heavy}, a vertex has more than 4 bone weights, which the runtime refuses. In Blender’s glTF export, untick Data → Skinning → Include All Bone Influences, and leave Bone Influences at 4.`;
    yield problem('too-many-weights', message, {});
  }
  const vertices = gltf.meshes
    .flatMap(({ primitives }) => primitives)
    .reduce(
      (sum, { attributes }) => sum + (gltf.accessors[attributes.POSITION ?? -1]?.count ?? 0),
      0,
    );
  if (vertices > MOST_VERTICES) {
    const message = `The model has ${count(vertices, 'vertex', 'vertices')}, and the runtime takes at most 2 million. In Blender, add a Decimate modifier, and in the glTF export tick Data → Mesh → Apply Modifiers. A mesh that is decimated this way loses its shape keys.`;
    yield problem('too-many-vertices', message, {});
  }
  const loose = meshNames(gltf, ({ mode }) => mode < MODES.triangles);
  if (loose) {
    const message = `There are points or lines in ${loose}, and only triangles are drawn. In Blender’s glTF export, untick Data → Mesh → Loose Edges and Loose Points.`;
    yield problem('not-triangles', message, {});
  }
  const unknown = gltf.extensionsRequired.filter((name) => !REPORTED_EXTENSIONS.test(name));
  if (unknown.length > 0) {
    const message = `The model requires ${listOf(unknown)}, which the runtime’s guide does not mention. It may be refused, or look different.`;
    yield problem('unknown-extension', message, {});
  }
}
