import { bestBy, groupBy, memoize } from '../common/collections.ts';
import type { Skeleton } from './model.ts';

export const childrenOf = memoize(({ nodes }: Skeleton): ReadonlyMap<number, number[]> =>
  groupBy(nodes.keys(), (node) => nodes[node]?.parent ?? -1),
);

/** A node and all below it, each before its children. */
export function branchOf(skeleton: Skeleton, top: number): number[] {
  const branch: number[] = [];
  for (const stack = [top]; stack.length > 0;) {
    const node = stack.pop() ?? top;
    branch.push(node);
    for (const child of childrenOf(skeleton).get(node)?.toReversed() ?? []) stack.push(child);
  }
  return branch;
}

/** The joints of the skins. In a model with no skin, every node. */
export const bonesOf = memoize((skeleton: Skeleton): readonly number[] => {
  const all = branchOf(skeleton, -1).slice(1);
  const joints = all.filter((node) => skeleton.nodes[node]?.isJoint);
  return joints.length > 0 ? joints : all;
});

export function topBones(skeleton: Skeleton): number[] {
  const bones = new Set(bonesOf(skeleton));
  return [...bones].filter((bone) => !bones.has(skeleton.nodes[bone]?.parent ?? -1));
}

/** The first bone of this name, or failing that the first node. */
export function findBone(skeleton: Skeleton, name: string): number {
  const isNamed = (node: number): boolean => skeleton.nodes[node]?.name === name;
  return bonesOf(skeleton).find(isNamed) ?? skeleton.order.find(isNamed) ?? -1;
}

const largestTop = memoize((skeleton: Skeleton): number => {
  const sizes = skeleton.nodes.map(() => 1);
  for (const node of skeleton.order.toReversed()) {
    const parent = skeleton.nodes[node]?.parent ?? -1;
    if (parent >= 0) sizes[parent] = (sizes[parent] ?? 0) + (sizes[node] ?? 0);
  }
  return bestBy(topBones(skeleton), (top) => sizes[top] ?? 0) ?? -1;
});

export function rootBoneOf(skeleton: Skeleton, chosen: string | undefined): number {
  const bone = chosen === undefined ? -1 : findBone(skeleton, chosen);
  return bone >= 0 ? bone : largestTop(skeleton);
}

/**
 * For each node, whether a mask moves it. An entry covers a bone and its children, and the nearest
 * entry above a bone decides. A mask of exclusions alone starts from every bone.
 */
export function maskedNodes({ nodes, order }: Skeleton, mask: readonly string[]): boolean[] {
  const entries = new Set(mask);
  const atTop = mask.every((entry) => entry.startsWith('!'));
  const moves = nodes.map(() => atTop);
  for (const index of order) {
    const { name = '', parent = -1 } = nodes[index] ?? {};
    moves[index] = !entries.has(`!${name}`) && (entries.has(name) || (moves[parent] ?? atTop));
  }
  return moves;
}

export function unknownBones({ nodes }: Skeleton, mask: readonly string[]): string[] {
  return mask
    .map((entry) => entry.replace(/^!/, ''))
    .filter((name) => !nodes.some((node) => node.name === name));
}

/** The mask with one bone, and all below it, switched the other way. */
export function toggledMask(skeleton: Skeleton, mask: readonly string[], bone: number): string[] {
  const wanted = maskedNodes(skeleton, mask);
  const moves = !wanted[bone];
  for (const node of branchOf(skeleton, bone)) wanted[node] = moves;
  const bones = bonesOf(skeleton);
  // A joint that hangs from another by way of a plain node still follows that joint's entry.
  const covered = new Set<number>();
  const tops = new Set(topBones(skeleton));
  for (const top of tops) {
    if (covered.has(top)) tops.delete(top);
    else for (const node of branchOf(skeleton, top)) covered.add(node);
  }
  const topNames = [...tops].map((top) => skeleton.nodes[top]?.name ?? '');
  // An empty mask moves every bone, so one that moves none has to exclude them.
  if (!bones.some((node) => wanted[node])) return topNames.map((name) => `!${name}`);
  const atTop = [...tops].every((top) => wanted[top]);
  const entries = bones.flatMap((node) => {
    const { name = '', parent = -1 } = skeleton.nodes[node] ?? {};
    if (wanted[node] === (tops.has(node) ? atTop : wanted[parent])) return [];
    return [wanted[node] ? name : `!${name}`];
  });
  // One bone that is let back in would otherwise make it a list of only that bone.
  const needsTops = atTop && entries.some((entry) => !entry.startsWith('!'));
  return [...new Set([...(needsTops ? topNames : []), ...entries])];
}
