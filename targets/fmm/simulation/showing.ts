import { quat, vec3 } from 'gl-matrix';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import type { Skeleton, Track, Vec3 } from '../../../runtime/clips/model.ts';
import { Pose } from '../../../runtime/clips/pose.ts';
import { sampleTrack } from '../../../runtime/clips/sample.ts';
import { petClipOf } from './pet-model.ts';

export interface ClipFrame {
  /** Its place among the model's animations. */
  clip: number;
  frame: number;
}

/** A frame of each layer, and the share that they have in the pose. There are several during a fade. */
export interface MixPart {
  share: number;
  base: ClipFrame | null;
  action: ClipFrame | null;
}

/** What a pet's model shows on one tick. */
export interface Showing {
  base: string | null;
  action: { name: string; overrides: boolean } | null;
  /** Its shares add up to 1. */
  mix: readonly MixPart[];
  /** The model is gone, after `death`. */
  isGone: boolean;
}

/** How a Blockbench animation moves a bone from its rest: this is what the plugin mixes. */
export interface BoneChange {
  angles: Vec3;
  translation: Vec3;
  scale: Vec3;
}

export const atRest = (): BoneChange => ({
  angles: [0, 0, 0],
  translation: [0, 0, 0],
  scale: [1, 1, 1],
});

/** A bone with no change is at rest. */
export function isSameChange(one = atRest(), other = atRest()): boolean {
  return (['angles', 'translation', 'scale'] as const).every(
    (channel) => vec3.distance(one[channel], other[channel]) < 1e-4,
  );
}

function sampled(track: Track, seconds: number): Vec3 {
  const value = new Float64Array(3);
  const { angles } = track;
  // Angles are joined like any three numbers, where a rotation would take the shortest way.
  sampleTrack(angles ? { ...track, path: 'translation', values: angles } : track, seconds, value);
  return [...value] as Vec3;
}

/** By node, for the bones that an animation keys. */
export function changesAt(
  { animations, nodes }: Skeleton,
  clip: number,
  seconds: number,
): Map<number, BoneChange> {
  const changes = new Map<number, BoneChange>();
  for (const track of animations[clip]?.tracks ?? []) {
    const { node, path, angles } = track;
    const change = changes.get(node) ?? atRest();
    changes.set(node, change);
    if (angles) change.angles = sampled(track, seconds);
    if (path === 'scale') change.scale = sampled(track, seconds);
    if (path === 'translation')
      vec3.sub(change.translation, sampled(track, seconds), nodes[node]?.translation ?? [0, 0, 0]);
  }
  return changes;
}

/** On the bones that it keys, an action replaces the base if it has Override, and otherwise adds to it. */
function layered(skeleton: Skeleton, { base, action }: MixPart): Map<number, BoneChange> {
  const changes = new Map<number, BoneChange>();
  for (const shown of [base, action]) {
    const animation = shown && skeleton.animations[shown.clip];
    if (!animation) continue;
    const { overrides, ticks } = petClipOf(animation, shown.clip);
    if (ticks === 0) continue;
    for (const [node, own] of changesAt(skeleton, shown.clip, shown.frame / TICKS_PER_SECOND)) {
      const below = (overrides ? undefined : changes.get(node)) ?? atRest();
      vec3.add(own.angles, own.angles, below.angles);
      vec3.add(own.translation, own.translation, below.translation);
      vec3.multiply(own.scale, own.scale, below.scale);
      changes.set(node, own);
    }
  }
  return changes;
}

/** The pose that the plugin gives a Blockbench model. */
export function poseOf(skeleton: Skeleton, { mix }: Showing): Pose {
  const parts = mix.map((part) => ({ share: part.share, changes: layered(skeleton, part) }));
  const pose = new Pose(skeleton);
  pose.nodes.forEach(({ translation, rotation, scale }, node) => {
    const angles: Vec3 = [...(skeleton.nodes[node]?.angles ?? [0, 0, 0])];
    scale.fill(0);
    for (const { share, changes } of parts) {
      const change = changes.get(node) ?? atRest();
      vec3.scaleAndAdd(angles, angles, change.angles, share);
      vec3.scaleAndAdd(translation, translation, change.translation, share);
      vec3.scaleAndAdd(scale, scale, change.scale, share);
    }
    quat.fromEuler(rotation, ...angles, 'zyx');
  });
  return pose;
}
