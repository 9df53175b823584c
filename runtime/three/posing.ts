import { Mesh, type Object3D } from 'three';
import { distinctChannels } from '../clips/channels.ts';
import type { ClipSet } from '../clips/clip-set.ts';
import type { TrackPath } from '../clips/model.ts';
import { Pose } from '../clips/pose.ts';
import { memoize } from '../common/collections.ts';

/** A three.js vector or quaternion, or a mesh's morph weights. */
interface Target {
  fromArray(values: Float64Array, at: number): unknown;
}

/** One pose serves all of a model's creatures, since each is shown as soon as it is worked out. */
const sharedBy = memoize((set: ClipSet) => ({
  pose: new Pose(set.skeleton),
  moved: distinctChannels(set.clips.flatMap(({ animation }) => animation.tracks)),
}));

/** Copies a pose onto three.js objects. */
export class Posing {
  readonly pose: Pose;
  private readonly targets: Target[] = [];
  /** For each target, where its numbers start in the pose, and where they end. */
  private readonly bounds: number[] = [];
  /** The targets' numbers as they were last set. Setting one is slow, and many stay as they are. */
  private readonly shown: number[] = [];

  constructor(
    set: ClipSet,
    private readonly nodes: readonly (Object3D | undefined)[],
  ) {
    const { pose, moved } = sharedBy(set);
    this.pose = pose;
    for (const { node, path } of moved) this.follow(node, path);
  }

  follow(node: number, path: TrackPath): void {
    const object = this.nodes[node];
    const { slots } = this.pose.slotsOf([{ node, path }]);
    const [at] = slots;
    if (!object || at === undefined) return;
    const target = this.targetOf(object, path);
    if (this.targets.includes(target)) return;
    this.targets.push(target);
    this.bounds.push(at, at + slots.length);
    this.shown.push(...Array.from(slots, () => NaN));
  }

  show(): void {
    const { targets, bounds, shown } = this;
    const { values } = this.pose;
    for (let index = 0, kept = 0; index < targets.length; index++) {
      const start = bounds[2 * index] ?? 0;
      const end = bounds[2 * index + 1] ?? 0;
      let hasChanged = false;
      for (let at = start; at < end; at++, kept++) {
        const value = values[at] ?? 0;
        hasChanged ||= value !== shown[kept];
        shown[kept] = value;
      }
      if (hasChanged) targets[index]?.fromArray(values, start);
    }
  }

  private targetOf(object: Object3D, path: TrackPath): Target {
    if (path === 'rotation') return object.quaternion;
    if (path !== 'weights') return path === 'scale' ? object.scale : object.position;
    // A mesh of several materials is a group with a child for each.
    const lists = [object, ...object.children.filter((child) => !this.nodes.includes(child))].map(
      (part) => (part instanceof Mesh && part.morphTargetInfluences) || [],
    );
    return {
      fromArray(values, at): void {
        for (const list of lists)
          for (let morph = 0; morph < list.length; morph++) list[morph] = values[at + morph] ?? 0;
      },
    };
  }
}
