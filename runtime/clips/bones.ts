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
