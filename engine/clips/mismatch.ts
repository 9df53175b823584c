import { vec3 } from 'gl-matrix';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { sizeOf, type Vec3 } from '../../runtime/clips/model.ts';
import { Pose, matrix, transformed } from '../../runtime/clips/pose.ts';
import { rootMotionOf, travels } from '../../runtime/clips/root-motion.ts';
import { sampleInto } from '../../runtime/clips/sample.ts';

/** A pose, reduced to where its surface is. */
export interface Shape {
  /** By node. */
  points: Vec3[][];
  /** By node: each morph's weight times its reach. */
  morphs: number[][];
}

export interface Mismatch {
  /** The farthest that the surface is out, as a share of the model's size. */
  worst: number;
  /** The node that carries that point. */
  node: number;
  mean: number;
}

/** Up to this share of the model's size, two poses look like one. */
export const SAME_POSE = 0.005;

/** Up to this mean distance, as a share of the model's size, two poses are the same posture. */
export const NEAR_POSE = 0.035;

export function clipPose(set: ClipSet, clip: Clip, time: number): Pose {
  return sampleInto(new Pose(set.skeleton), clip.animation.tracks, Math.min(time, clip.seconds));
}

/** With `inPlace`, as root motion shows it. */
export function shapeAt(set: ClipSet, clip: Clip, time: number, inPlace = false): Shape {
  const pose = clipPose(set, clip, time);
  const worlds = (inPlace ? rootMotionOf(set).pin(pose, clip) : pose).worldMatrices();
  const { nodes } = set.skeleton;
  return {
    points: nodes.map(({ probes }, node) =>
      probes.map((probe) => transformed(probe, worlds[node] ?? matrix())),
    ),
    morphs: nodes.map(({ morphs }, node) =>
      morphs.map(({ reach }, morph) => reach * (pose.nodes[node]?.weights[morph] ?? 0)),
    ),
  };
}

export function mismatchOf({ skeleton }: ClipSet, one: Shape, other: Shape): Mismatch {
  const result = { worst: 0, node: -1, mean: 0 };
  const size = sizeOf(skeleton);
  let counted = 0;
  const add = (node: number, distance: number): void => {
    if (distance / size > result.worst) Object.assign(result, { worst: distance / size, node });
    result.mean += (distance / size - result.mean) / ++counted;
  };
  one.points.forEach((points, node) =>
    points.forEach((point, probe) =>
      add(node, vec3.distance(point, other.points[node]?.[probe] ?? point)),
    ),
  );
  one.morphs.forEach((morphs, node) =>
    morphs.forEach((moved, morph) =>
      add(node, Math.abs(moved - (other.morphs[node]?.[morph] ?? 0))),
    ),
  );
  return result;
}

/** The shapes that a clip starts and ends in, in place if it travels. */
export function endsOf(set: ClipSet, clip: Clip): [first: Shape, last: Shape] {
  return [shapeAt(set, clip, 0), shapeAt(set, clip, clip.seconds, travels(set, clip))];
}

/** How far a clip's last pose is from its first. */
export function loopMismatch(set: ClipSet, clip: Clip): Mismatch {
  return mismatchOf(set, ...endsOf(set, clip));
}
