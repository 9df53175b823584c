import * as three from 'three';
import {
  PLAIN_MATERIAL,
  type Part,
  type Primitive,
  type Surface,
  type TextureUse,
} from '../../../../runtime/clips/model.ts';
import type { Pose } from '../../../../runtime/clips/pose.ts';
import type { EntityOptions } from '../../../../runtime/clips/settings.ts';
import { getOrCreate } from '../../../../runtime/common/collections.ts';

const WRAPPING = {
  repeat: three.RepeatWrapping,
  clamp: three.ClampToEdgeWrapping,
  mirror: three.MirroredRepeatWrapping,
};

/** The game has no reflections, and metal with nothing to reflect is black. */
const MOST_METALLIC = 0.15;

export type Look = Pick<EntityOptions, 'nearest' | 'double_sided'>;

/** Null for an image that the browser cannot decode. */
export function decodeImages({ images }: Surface): Promise<(ImageBitmap | null)[]> {
  return Promise.all(
    images.map(({ type, bytes }) =>
      createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }), {
        premultiplyAlpha: 'none',
        colorSpaceConversion: 'none',
      }).catch(() => null),
    ),
  );
}

function geometryOf(primitive: Primitive): three.BufferGeometry {
  const { positions, normals, uvSets, colours, joints, weights, indices, targets } = primitive;
  const geometry = new three.BufferGeometry().setIndex(new three.BufferAttribute(indices, 1));
  const attributes = [
    ['position', positions, 3],
    ['normal', normals, 3],
    ...uvSets.map((uvs, set) => [set === 0 ? 'uv' : `uv${set}`, uvs, 2] as const),
    ['color', colours, 3],
    ['skinIndex', joints, 4],
    ['skinWeight', weights?.slice(), 4],
  ] as const;
  for (const [name, array, width] of attributes)
    if (array) geometry.setAttribute(name, new three.BufferAttribute(array, width));
  const deltas = (key: 'positions' | 'normals'): three.BufferAttribute[] =>
    targets.map(
      (target) => new three.BufferAttribute(target[key] ?? new Float32Array(positions.length), 3),
    );
  if (targets.length > 0)
    geometry.morphAttributes = {
      position: deltas('positions'),
      ...(normals && { normal: deltas('normals') }),
    };
  geometry.morphTargetsRelative = true;
  return geometry;
}

/** A texture's own `repeat` and `rotation` would not do: three.js turns first, and glTF scales first. */
function uvMatrixOf({ uvTransform }: TextureUse): three.Matrix3 {
  const matrix = new three.Matrix3();
  if (!uvTransform) return matrix;
  const { scale, rotation, offset } = uvTransform;
  return matrix
    .makeTranslation(...offset)
    .multiply(new three.Matrix3().makeRotation(-rotation))
    .multiply(new three.Matrix3().makeScale(...scale));
}

/** A model as three.js objects. They have no hierarchy of their own: the engine's pose places each. */
export class ModelScene {
  readonly group = new three.Group();
  private readonly shown: { node: number; mesh: three.Mesh }[] = [];
  private readonly bones = new Map<number, three.Bone>();
  private readonly geometries: Map<Primitive, three.BufferGeometry>;
  private readonly materials: Map<string, three.Material>;
  private readonly textures: Map<string, three.Texture>;
  private readonly skeletons: three.Skeleton[] = [];

  constructor(
    private readonly surface: Surface,
    private readonly images: readonly (ImageBitmap | null)[],
    private readonly look: Look,
    /** Another of the same model, whose buffers and textures this one shares. */
    twin?: ModelScene,
  ) {
    this.geometries = twin?.geometries ?? new Map<Primitive, three.BufferGeometry>();
    this.materials = twin?.materials ?? new Map<string, three.Material>();
    this.textures = twin?.textures ?? new Map<string, three.Texture>();
    this.group.matrixAutoUpdate = false;
    for (const part of surface.parts) this.addPart(part);
  }

  pose(pose: Pose, worlds: readonly Float64Array[], entity: Float64Array): void {
    this.group.matrix.fromArray(entity);
    this.group.matrixWorldNeedsUpdate = true;
    for (const [node, bone] of this.bones) bone.matrixWorld.fromArray(worlds[node] ?? []);
    for (const { node, mesh } of this.shown) {
      if (!(mesh instanceof three.SkinnedMesh)) mesh.matrix.fromArray(worlds[node] ?? []);
      const weights = pose.nodes[node]?.weights ?? [];
      mesh.morphTargetInfluences?.forEach((_, target, all) => (all[target] = weights[target] ?? 0));
    }
  }

  dispose(): void {
    const owned = [this.geometries, this.materials, this.textures].flatMap((map) => [
      ...map.values(),
    ]);
    for (const resource of [...owned, ...this.skeletons]) resource.dispose();
    this.group.removeFromParent();
  }

  private addPart({ node, skin, primitives }: Part): void {
    const skeleton =
      skin &&
      new three.Skeleton(
        skin.joints.map((joint) => getOrCreate(this.bones, joint, () => new three.Bone())),
        skin.joints.map((_, joint) => new three.Matrix4().fromArray(skin.inverseBinds, 16 * joint)),
      );
    if (skeleton) this.skeletons.push(skeleton);
    for (const primitive of primitives) {
      const geometry = getOrCreate(this.geometries, primitive, () => geometryOf(primitive));
      const material = this.materialOf(primitive);
      const skinned = skeleton && primitive.joints && new three.SkinnedMesh(geometry, material);
      if (skinned) {
        skinned.bindMode = three.DetachedBindMode;
        skinned.bind(skeleton, new three.Matrix4());
        skinned.normalizeSkinWeights();
        skinned.boundingSphere = new three.Sphere();
      }
      const mesh = skinned ?? new three.Mesh(geometry, material);
      // three.js's shared one would go on holding this model's texture after it is closed.
      mesh.customDepthMaterial = getOrCreate(
        this.materials,
        `depth ${material.uuid}`,
        () => new three.MeshDepthMaterial(),
      );
      Object.assign(mesh, { matrixAutoUpdate: false, frustumCulled: false, castShadow: true });
      this.shown.push({ node, mesh });
      this.group.add(mesh);
    }
  }

  private materialOf({ material: index, normals, colours, uvSets }: Primitive): three.Material {
    const material = this.surface.materials[index ?? -1] ?? PLAIN_MATERIAL;
    const [red, green, blue, opacity] = material.colour;
    const texture = (use: TextureUse | null, isColour = false): three.Texture | null =>
      use && uvSets[use.uvSet] ? this.textureOf(use, isColour) : null;
    return getOrCreate(
      this.materials,
      [index, !normals, !colours, ...uvSets.map((uvs) => !uvs)].join(),
      () =>
        new three.MeshStandardMaterial({
          color: new three.Color(red, green, blue),
          map: texture(material.colourMap, true),
          normalMap: normals && texture(material.normalMap),
          // With no tangents three.js derives them, and gets green the other way up from glTF.
          normalScale: new three.Vector2(1, -1),
          roughnessMap: texture(material.roughnessMap),
          roughness: Math.max(0.35, material.roughness),
          metalness: Math.min(MOST_METALLIC, material.metallic),
          opacity,
          transparent: material.alphaMode === 'BLEND',
          alphaTest: material.alphaMode === 'MASK' ? material.alphaCutoff : 0,
          side:
            material.isDoubleSided || this.look.double_sided ? three.DoubleSide : three.FrontSide,
          flatShading: !normals,
          vertexColors: colours !== null,
        }),
    );
  }

  private textureOf(use: TextureUse, isColour: boolean): three.Texture | null {
    const image = this.images[use.image];
    if (!image) return null;
    return getOrCreate(this.textures, JSON.stringify([use, isColour]), () => {
      const texture = new three.Texture(image);
      const isCrisp = use.isNearest || this.look.nearest;
      [texture.wrapS, texture.wrapT] = [WRAPPING[use.wraps[0]], WRAPPING[use.wraps[1]]];
      if (isCrisp) texture.magFilter = texture.minFilter = three.NearestFilter;
      if (isColour) texture.colorSpace = three.SRGBColorSpace;
      return Object.assign(texture, {
        channel: use.uvSet,
        matrix: uvMatrixOf(use),
        matrixAutoUpdate: false,
        flipY: false,
        needsUpdate: true,
      });
    });
  }
}
