import { numbersBetween } from '../collections.ts';
import { bonesOf, branchOf } from './bones.ts';
import type { Clip, ClipSet } from './clip-set.ts';
import { frameRateOf, roundedTime } from './frames.ts';
import { clipPose } from './mismatch.ts';
import { nodeLabel, sizeOf, type ClipEvent, type Skeleton } from './model.ts';
import { Pose, matrix, transformed } from './pose.ts';

/** A foot that rises less than this share of the model's size is standing, not stepping. */
const LEAST_LIFT = 0.008;
/** Shares of a foot's lift. The gap between them keeps a wobble from counting as a second step. */
const DOWN_BELOW = 0.15;
const UP_ABOVE = 0.45;
const MOST_FRAMES = 5000;

const FOOT_NAME = /foot|paw|hoof|toe|hand|claw/i;

/** The lowest point of the surface that a bone and its children carry, or of the bones themselves. */
function soleOf({ nodes }: Skeleton, worlds: readonly Float64Array[], branch: number[]): number {
  const isBare = branch.every((node) => nodes[node]?.probes.length === 0);
  return Math.min(
    ...branch.flatMap((node) =>
      (isBare ? [[0, 0, 0] as const] : (nodes[node]?.probes ?? [])).map(
        (probe) => transformed(probe, worlds[node] ?? matrix())[1],
      ),
    ),
  );
}

/** The bones that stand on the ground at rest: the topmost one of each limb that is named like a foot, or its tip. */
export function likelyFeet(skeleton: Skeleton): number[] {
  const { nodes, bounds } = skeleton;
  const worlds = new Pose(skeleton).worldMatrices();
  const ground = bounds.min[1] + 0.06 * (bounds.max[1] - bounds.min[1]);
  const standing = (node: number): boolean =>
    Boolean(nodes[node]?.probes.length) && soleOf(skeleton, worlds, [node]) <= ground;
  const low = bonesOf(skeleton).filter(
    (bone) => !/tail/i.test(nodes[bone]?.name ?? '') && branchOf(skeleton, bone).some(standing),
  );
  const isNamed = (bone: number): boolean => FOOT_NAME.test(nodes[bone]?.name ?? '');
  const named = low.filter((bone) => isNamed(bone) && !isNamed(nodes[bone]?.parent ?? -1));
  if (named.length >= 2) return named;
  return low.filter((bone) => standing(bone) && !branchOf(skeleton, bone).slice(1).some(standing));
}

/** "b_LeftFoot02_018" gives "step_left_foot", and "paw_fl" gives "step_fl". */
function stepName(bone: string): string {
  const words = bone
    .replace(/^.*[:|]|^(b|def|bone)[_-]/i, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .filter((word) => word && word !== 'paw');
  return ['step', ...words].join('_');
}

function touchdowns(heights: readonly number[], leastLift: number, loops: boolean): number[] {
  const lowest = Math.min(...heights);
  const lift = Math.max(...heights) - lowest;
  if (lift < leastLift) return [];
  const frames: number[] = [];
  let isUp = false;
  // A loop is run through twice, so that a foot which is in the air at the wrap is known to be.
  for (const isCounted of loops ? [false, true] : [true]) {
    heights.forEach((height, frame) => {
      const share = (height - lowest) / lift;
      if (isUp && share <= DOWN_BELOW && isCounted) frames.push(frame);
      isUp = share > (isUp ? DOWN_BELOW : UP_ABOVE);
    });
  }
  return frames;
}

/** An event for each frame on which one of the feet comes down. */
export function suggestFootsteps(set: ClipSet, clip: Clip, feet: readonly number[]): ClipEvent[] {
  const { skeleton } = set;
  const rate = Math.min(frameRateOf(skeleton), MOST_FRAMES / clip.seconds);
  const lastFrame = Math.max(0, Math.ceil(clip.seconds * rate - 1e-3) - (clip.loop ? 1 : 0));
  const times = numbersBetween(0, lastFrame).map((frame) => Math.min(frame / rate, clip.seconds));
  const branches = feet.map((foot) => branchOf(skeleton, foot));
  const soles = times.map((time) => {
    const worlds = clipPose(set, clip, time).worldMatrices();
    return branches.map((branch) => soleOf(skeleton, worlds, branch));
  });
  return feet
    .flatMap((foot, index) =>
      touchdowns(
        soles.map((frame) => frame[index] ?? 0),
        LEAST_LIFT * sizeOf(skeleton),
        clip.loop,
      ).map((frame) => ({
        name: stepName(nodeLabel(skeleton, foot)),
        time: roundedTime(times[frame] ?? 0),
      })),
    )
    .sort((one, other) => one.time - other.time);
}
