import { bonesOf } from '../../runtime/clips/bones.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { boundsInBlocks } from '../../runtime/clips/entity.ts';
import { LOOK_DEFAULTS, type LookOptions } from '../../runtime/clips/look-at.ts';
import { scopedStore } from './scope.ts';

/** What the stage shows besides the model. None of it is saved. */
export interface Aids {
  showsSkeleton: boolean;
  showsFootprints: boolean;
  showsBlock: boolean;
  /** The picked bone. */
  bone: number | null;
  isLooking: boolean;
  /** Null until it is first switched on. */
  look: Required<LookOptions> | null;
}

const NO_AIDS: Aids = {
  showsSkeleton: false,
  showsFootprints: true,
  showsBlock: false,
  bone: null,
  isLooking: false,
  look: null,
};

export const useAids = scopedStore<Aids>(() => NO_AIDS);

/** The head and the necks above it, if the bones are named so. */
function likelyChain({ skeleton }: ClipSet): string[] {
  const { nodes } = skeleton;
  const head = bonesOf(skeleton).find((bone) => /head/i.test(nodes[bone]?.name ?? ''));
  const chain: string[] = [];
  for (let node = nodes[head ?? useAids.getState().bone ?? -1]; node; node = nodes[node.parent]) {
    if (chain.length > 0 && !/neck/i.test(node.name)) break;
    chain.unshift(node.name);
  }
  return chain;
}

export function changeLook(set: ClipSet, change: Partial<LookOptions>): void {
  const { max, radius } = boundsInBlocks(set);
  const first = {
    ...LOOK_DEFAULTS,
    bones: likelyChain(set),
    target: [-0.35 * radius, 0.9 * max[1], max[2] + 0.55 * radius] as const,
  };
  useAids.setState(({ look }) => ({ look: { ...(look ?? first), ...change } }));
}

export function toggleLooking(set: ClipSet): void {
  changeLook(set, {});
  useAids.setState(({ isLooking }) => ({ isLooking: !isLooking }));
}
