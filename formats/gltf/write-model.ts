import { Document, TextureInfo, WebIO, type Accessor, type GLTF } from '@gltf-transform/core';
import type { Skeleton, Surface, Wrap } from '../../runtime/clips/model.ts';

const WRAPS: Record<Wrap, GLTF.TextureWrapMode> = { repeat: 10497, clamp: 33071, mirror: 33648 };

/** A decoded model's bones, meshes and colour textures as a .glb with no clips. Every node keeps its index. */
export async function writeModelAsGlb(
  { nodes: bones }: Skeleton,
  surface: Surface,
): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  document.getRoot().getAsset().generator = 'Segue';
  const accessor = (
    type: GLTF.AccessorType,
    numbers: Float32Array | Uint32Array | Uint16Array | null | undefined,
  ): Accessor | null =>
    numbers
      ? document.createAccessor().setType(type).setArray(numbers.slice()).setBuffer(buffer)
      : null;
  const textures = surface.images.map(({ type, bytes }) =>
    document.createTexture().setMimeType(type).setImage(bytes.slice()),
  );
  const materials = surface.materials.map(
    ({ colour, metallic, roughness, colourMap, alphaMode, alphaCutoff, isDoubleSided }) => {
      const material = document
        .createMaterial()
        .setBaseColorFactor(colour)
        .setMetallicFactor(metallic)
        .setRoughnessFactor(roughness)
        .setAlphaMode(alphaMode)
        .setAlphaCutoff(alphaCutoff)
        .setDoubleSided(isDoubleSided);
      if (!colourMap) return material;
      const filter = TextureInfo.MagFilter[colourMap.isNearest ? 'NEAREST' : 'LINEAR'] ?? null;
      material
        .setBaseColorTexture(textures[colourMap.image] ?? null)
        .getBaseColorTextureInfo()
        ?.setMagFilter(filter)
        .setMinFilter(filter)
        .setWrapS(WRAPS[colourMap.wraps[0]])
        .setWrapT(WRAPS[colourMap.wraps[1]]);
      return material;
    },
  );
  const scene = document.createScene();
  const nodes = bones.map(({ name, translation, rotation, scale }) =>
    document.createNode(name).setTranslation(translation).setRotation(rotation).setScale(scale),
  );
  nodes.forEach((node, index) => (nodes[bones[index]?.parent ?? -1] ?? scene).addChild(node));
  for (const { node, skin, primitives } of surface.parts) {
    for (const {
      positions,
      normals,
      uvSets,
      colours,
      joints,
      weights,
      indices,
      targets,
      material,
    } of primitives.filter((one) => one.indices.length > 0)) {
      const primitive = document
        .createPrimitive()
        .setMaterial(materials[material ?? -1] ?? null)
        .setIndices(accessor('SCALAR', indices))
        .setAttribute('POSITION', accessor('VEC3', positions))
        .setAttribute('NORMAL', accessor('VEC3', normals))
        .setAttribute('TEXCOORD_0', accessor('VEC2', uvSets[0]))
        .setAttribute('COLOR_0', accessor('VEC3', colours))
        .setAttribute('JOINTS_0', accessor('VEC4', skin && joints))
        .setAttribute('WEIGHTS_0', accessor('VEC4', skin && weights));
      for (const target of targets)
        primitive.addTarget(
          document
            .createPrimitiveTarget()
            .setAttribute(
              'POSITION',
              accessor('VEC3', target.positions ?? new Float32Array(positions.length)),
            ),
        );
      nodes[node]?.setMesh(
        (nodes[node].getMesh() ?? document.createMesh()).addPrimitive(primitive),
      );
    }
    if (!skin) continue;
    const bound = document.createSkin().setInverseBindMatrices(accessor('MAT4', skin.inverseBinds));
    for (const joint of skin.joints.flatMap((index) => nodes[index] ?? [])) bound.addJoint(joint);
    nodes[node]?.setSkin(bound);
  }
  document.getRoot().setDefaultScene(scene);
  return new WebIO().writeBinary(document);
}
