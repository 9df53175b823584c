import { mat4, quat, vec3 } from 'gl-matrix';
import { memoize } from '../common/collections.ts';
import type { Skeleton, Track, TrackPath, Vec3 } from './model.ts';

export type NodePose = Readonly<Record<TrackPath, Float64Array>>;

export function matrix(): Float64Array {
  const identity = new Float64Array(16);
  mat4.identity(identity);
  return identity;
}

/** Every node's local transform and morph weights. It starts at rest, and is changed in place. */
export class Pose {
  readonly nodes: readonly NodePose[];
  private readonly values: Float64Array;
  private worlds: Float64Array[] | null = null;

  constructor(readonly skeleton: Skeleton) {
    this.values = Float64Array.from(
      skeleton.nodes.flatMap(({ translation, rotation, scale, morphs }) => [
        ...translation,
        ...rotation,
        ...scale,
        ...morphs.map(({ weight }) => weight),
      ]),
    );
    let end = 0;
    const take = (length: number): Float64Array => this.values.subarray(end, (end += length));
    this.nodes = skeleton.nodes.map(({ morphs }) => ({
      translation: take(3),
      rotation: take(4),
      scale: take(3),
      weights: take(morphs.length),
    }));
  }

  /** For each track, the numbers that it sets. Finding them by name on every pose is slow. */
  readonly channelsOf = memoize((tracks: readonly Track[]) =>
    tracks.map(({ node, path }) => this.nodes[node]?.[path]),
  );

  copy(other: Pose): this {
    this.values.set(other.values);
    return this;
  }

  /** Moves this share of the way to another pose. */
  blend(other: Pose, share: number): void {
    this.nodes.forEach((node, index) => {
      const target = other.nodes[index] ?? node;
      blendChannel('translation', node.translation, target.translation, share);
      blendChannel('rotation', node.rotation, target.rotation, share);
      blendChannel('scale', node.scale, target.scale, share);
      blendChannel('weights', node.weights, target.weights, share);
    });
  }

  /** Column-major, in model space. The next call writes over the same arrays. */
  worldMatrices(): readonly Float64Array[] {
    const { nodes, order } = this.skeleton;
    const worlds = (this.worlds ??= nodes.map(matrix));
    for (const index of order) {
      const [local, world] = [this.nodes[index], worlds[index]];
      if (!local || !world) continue;
      mat4.fromRotationTranslationScale(world, local.rotation, local.translation, local.scale);
      const parent = nodes[index]?.parent ?? -1;
      if (parent >= 0) mat4.multiply(world, worlds[parent] ?? world, world);
    }
    return worlds;
  }
}

export function blendChannel(
  path: TrackPath,
  value: Float64Array,
  target: Float64Array,
  share: number,
): void {
  if (path === 'rotation') {
    quat.slerp(value, value, target, share);
    return;
  }
  for (let index = 0; index < value.length; index++) {
    const from = value[index] ?? 0;
    value[index] = from + ((target[index] ?? 0) - from) * share;
  }
}

export function transformed(point: Readonly<Vec3>, by: Float64Array): Vec3 {
  const result: Vec3 = [0, 0, 0];
  vec3.transformMat4(result, point, by);
  return result;
}

export function originOf(world: Float64Array | undefined): Vec3 {
  return [world?.[12] ?? 0, world?.[13] ?? 0, world?.[14] ?? 0];
}

/** Turns a point about +Y, which takes +Z towards +X. */
export function yawed([x, y, z]: Readonly<Vec3>, radians: number): Vec3 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [cos * x + sin * z, y, cos * z - sin * x];
}
