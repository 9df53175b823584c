import { bonesOf, branchOf } from '../../runtime/clips/bones.ts';
import { sizeOf, type Skeleton, type Vec3 } from '../../runtime/clips/model.ts';
import { Pose, matrix, transformed } from '../../runtime/clips/pose.ts';
import { memoize } from '../../runtime/common/collections.ts';

/** Shares of the model's size: how near the ground a foot rests, and how far one may slip forwards. */
const ON_GROUND = 0.03;

const FOOT_NAME = /foot|paw|hoof|toe|hand|claw/i;

/** The surface that some bones carry, or else the bones themselves. */
function pointsOf({ nodes }: Skeleton, worlds: readonly Float64Array[], branch: number[]): Vec3[] {
  const isBare = branch.every((node) => nodes[node]?.probes.length === 0);
  return branch.flatMap((node) =>
    (isBare ? [[0, 0, 0] as const] : (nodes[node]?.probes ?? [])).map((probe) =>
      transformed(probe, worlds[node] ?? matrix()),
    ),
  );
}

export function soleOf(
  skeleton: Skeleton,
  worlds: readonly Float64Array[],
  branch: number[],
): number {
  return Math.min(...pointsOf(skeleton, worlds, branch).map(([, height]) => height));
}

/** The bones that stand on the ground at rest: the topmost one of each limb that is named like a foot, or its tip. */
export function likelyFeet(skeleton: Skeleton): number[] {
  const { nodes, bounds, animations } = skeleton;
  const worlds = new Pose(skeleton).worldMatrices();
  // A model that stands at 0 may still hold something that hangs lower.
  const standsAtZero = bounds.min[1] < 0 && -bounds.min[1] < 0.25 * bounds.max[1];
  const ground = standsAtZero ? 0 : bounds.min[1];
  const standing = (node: number): boolean =>
    Boolean(nodes[node]?.probes.length) &&
    Math.abs(soleOf(skeleton, worlds, [node]) - ground) <= ON_GROUND * sizeOf(skeleton);
  const low = bonesOf(skeleton).filter(
    (bone) => !/tail/i.test(nodes[bone]?.name ?? '') && branchOf(skeleton, bone).some(standing),
  );
  const isNamed = (bone: number): boolean => FOOT_NAME.test(nodes[bone]?.name ?? '');
  const named = low.filter((bone) => isNamed(bone) && !isNamed(nodes[bone]?.parent ?? -1));
  if (named.length >= 2) return named;

  // In a model made of boxes, several that never move by themselves make up one limb.
  const keyed = new Set(animations.flatMap(({ tracks }) => tracks.map(({ node }) => node)));
  const limbs = low
    .filter((bone) => standing(bone) && !branchOf(skeleton, bone).slice(1).some(standing))
    .map((tip) => {
      const { isJoint, parent = -1 } = nodes[tip] ?? {};
      return !isJoint && !keyed.has(tip) && keyed.has(parent) ? parent : tip;
    });
  return [...new Set(limbs)].filter((limb) => !/body|tail/i.test(nodes[limb]?.name ?? ''));
}

/** None for a creature that has fewer than two, such as a bee or a fish. */
export const feetOf = memoize((skeleton: Skeleton): readonly number[] => {
  const feet = likelyFeet(skeleton);
  return feet.length < 2 ? [] : feet;
});

/** For each foot, the points of its surface in a pose. */
export function solesOf(skeleton: Skeleton, worlds: readonly Float64Array[]): Vec3[][] {
  return feetOf(skeleton).map((foot) => pointsOf(skeleton, worlds, branchOf(skeleton, foot)));
}
