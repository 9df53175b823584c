import { mat4, vec3 } from 'gl-matrix';
import { memoize } from '../common/collections.ts';
import type { Clip, ClipSet } from './clip-set.ts';
import { sizeOf, type Track, type Vec3 } from './model.ts';
import { Pose, matrix, transformed } from './pose.ts';
import { sampleTrack } from './sample.ts';

/** Measures the root bone's walk in model space, since its parents may be scaled and turned. */
class RootMotion {
  private readonly toModel: Float64Array;
  private readonly toLocal = matrix();
  /** By clip: the root's track, and where it starts. */
  private readonly walks: ({ track: Track; start: Float64Array } | undefined)[];
  private readonly moved = new Float64Array(3);

  constructor(private readonly set: ClipSet) {
    const { skeleton, root, clips } = set;
    const parent = skeleton.nodes[root]?.parent ?? -1;
    this.toModel = new Pose(skeleton).worldMatrices()[parent]?.slice() ?? matrix();
    // Only differences are turned, never places.
    this.toModel.fill(0, 12, 15);
    mat4.invert(this.toLocal, this.toModel);
    this.walks = clips.map(({ animation: { tracks } }) => {
      const track = tracks.findLast(({ node, path }) => node === root && path === 'translation');
      const start = new Float64Array(3);
      if (track) sampleTrack(track, 0, start);
      return track && { track, start };
    });
  }

  /** How far along the ground the root is from where the clip starts. */
  offsetAt(clip: Clip, time: number): Vec3 {
    const offset: Vec3 = [0, 0, 0];
    this.addOffset(offset, clip, time, 1);
    return offset;
  }

  /** Adds the walk between two positions. In a loop they count on through its passes, so that a wrap is no jump. */
  addWalk(sum: Vec3, clip: Clip, from: number, to: number, loops: boolean): void {
    const { seconds } = clip;
    const before = loops && seconds > 0 ? Math.floor(from / seconds) : 0;
    const after = loops && seconds > 0 ? Math.floor(to / seconds) : 0;
    this.addOffset(sum, clip, to - after * seconds, 1);
    this.addOffset(sum, clip, from - before * seconds, -1);
    if (after !== before) this.addOffset(sum, clip, seconds, after - before);
  }

  private addOffset(sum: Vec3, clip: Clip, time: number, times: number): void {
    const walk = this.walks[clip.index];
    if (!walk) return;
    sampleTrack(walk.track, time, this.moved);
    vec3.scaleAndAdd(sum, sum, this.alongGround(this.moved, walk.start), times);
  }

  /** The next call writes over the result. */
  private alongGround(place: Float64Array, start: Float64Array): Float64Array {
    const { moved } = this;
    vec3.transformMat4(moved, vec3.subtract(moved, place, start), this.toModel);
    moved[1] = 0;
    return moved;
  }

  /** Moves a pose's root by a distance in model space. */
  carry(pose: Pose, travel: Vec3): Pose {
    const root = pose.nodes[this.set.root];
    if (root) vec3.add(root.translation, root.translation, transformed(travel, this.toLocal));
    return pose;
  }

  /** Takes the walk out of a pose of this clip. The vertical bob stays. */
  pin(pose: Pose, clip: Clip): Pose {
    const place = pose.nodes[this.set.root]?.translation;
    const walk = this.walks[clip.index];
    if (!place || !walk) return pose;
    const walked = this.alongGround(place, walk.start);
    vec3.subtract(place, place, vec3.transformMat4(walked, walked, this.toLocal));
    return pose;
  }
}

export const rootMotionOf = memoize((set: ClipSet) => new RootMotion(set));

const travellersOf = memoize((set: ClipSet) =>
  set.clips.map(
    (clip) =>
      vec3.length(rootMotionOf(set).offsetAt(clip, clip.seconds)) > 0.1 * sizeOf(set.skeleton),
  ),
);

/** True if the root ends far enough from its start that the clip is meant for root motion. */
export function travels(set: ClipSet, clip: Clip): boolean {
  return travellersOf(set)[clip.index] ?? false;
}
