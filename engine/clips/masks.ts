import { bonesOf, branchOf, maskedNodes, topBones } from '../../runtime/clips/bones.ts';
import type { Skeleton } from '../../runtime/clips/model.ts';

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
