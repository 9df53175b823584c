import { mat4, vec3 } from 'gl-matrix';
import { memoize } from '../common/collections.ts';
import { blendChannels, distinctChannels, type Channels } from './channels.ts';
import { TRACK_PATHS, type Skeleton, type Track, type TrackPath, type Vec3 } from './model.ts';

export type NodePose = Readonly<Record<TrackPath, Float64Array>>;

export function matrix(): Float64Array {
  const identity = new Float64Array(16);
  mat4.identity(identity);
  return identity;
}

/** Every node's local transform and morph weights. It starts at rest, and is changed in place. */
export class Pose {
  readonly nodes: readonly NodePose[];
  /** All of the nodes' numbers, one after another. */
  readonly values: Float64Array;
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

  /** For each track, the numbers that it sets. */
  channelsOf(tracks: readonly Pick<Track, 'node' | 'path'>[]): Float64Array[] {
    return tracks.map(({ node, path }) => this.nodes[node]?.[path] ?? new Float64Array());
  }

  /** Where in `values` the channels are that these tracks key. */
  slotsOf(tracks: readonly Pick<Track, 'node' | 'path'>[]): Channels {
    const distinct = distinctChannels(tracks.filter(({ node }) => this.nodes[node]));
    const slots = this.channelsOf(distinct).flatMap((channel) =>
      Array.from(channel, (_, part) => channel.byteOffset / channel.BYTES_PER_ELEMENT + part),
    );
    const turns = 4 * distinct.filter(({ path }) => path === 'rotation').length;
    return { slots: Int32Array.from(slots), turns };
  }

  copy(other: Pose): this {
    this.values.set(other.values);
    return this;
  }

  /** Moves this share of the way to another pose. */
  blend(other: Pose, share: number, channels = everyChannelOf(this.skeleton)): void {
    blendChannels(this.values, channels, this.values, other.values, share);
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

const everyChannelOf = memoize((skeleton: Skeleton): Channels =>
  new Pose(skeleton).slotsOf(
    skeleton.nodes.flatMap((_, node) => TRACK_PATHS.map((path) => ({ node, path }))),
  ),
);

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
