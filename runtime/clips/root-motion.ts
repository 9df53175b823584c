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
  private readonly tracks: (Track | undefined)[];

  constructor(private readonly set: ClipSet) {
    const { skeleton, root, clips } = set;
    const parent = skeleton.nodes[root]?.parent ?? -1;
    this.toModel = new Pose(skeleton).worldMatrices()[parent]?.slice() ?? matrix();
    // Only differences are turned, never places.
    this.toModel.fill(0, 12, 15);
    mat4.invert(this.toLocal, this.toModel);
    this.tracks = clips.map(({ animation }) =>
      animation.tracks.findLast(({ node, path }) => node === root && path === 'translation'),
    );
  }

  /** How far along the ground the root is from where the clip starts. */
  offsetAt(clip: Clip, time: number): Vec3 {
    const track = this.tracks[clip.index];
    if (!track) return [0, 0, 0];
    const [start, now] = [new Float64Array(3), new Float64Array(3)];
    sampleTrack(track, 0, start);
    sampleTrack(track, time, now);
    const moved: Vec3 = [0, 0, 0];
    const [x, , z] = transformed(vec3.subtract(moved, now, start) as Vec3, this.toModel);
    return [x, 0, z];
  }

  /** The same for a position that counts on through a loop's passes, so that a wrap is no jump. */
  travelTo(clip: Clip, position: number, loops: boolean): Vec3 {
    const passes = loops && clip.seconds > 0 ? Math.floor(position / clip.seconds) : 0;
    const within = this.offsetAt(clip, position - passes * clip.seconds);
    return vec3.scaleAndAdd(within, within, this.offsetAt(clip, clip.seconds), passes) as Vec3;
  }

  /** Takes the walk out of a sample of the root's translation. The vertical bob stays. */
  remove(translation: Float64Array, clip: Clip, time: number): void {
    vec3.subtract(translation, translation, transformed(this.offsetAt(clip, time), this.toLocal));
  }

  /** Moves a pose's root by a distance in model space. */
  carry(pose: Pose, travel: Vec3): Pose {
    const root = pose.nodes[this.set.root];
    if (root) vec3.add(root.translation, root.translation, transformed(travel, this.toLocal));
    return pose;
  }

  pin(pose: Pose, clip: Clip, time: number): Pose {
    const root = pose.nodes[this.set.root];
    if (root) this.remove(root.translation, clip, time);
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
