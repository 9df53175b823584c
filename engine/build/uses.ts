import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { bestBy } from '../../runtime/common/collections.ts';
import { wordsOf } from '../clips/clip-names.ts';
import type { Casting, Role } from './roles.ts';

/** What a companion or an animal does besides getting about, with the words of the clips that may show it. */
const USES = {
  rest: [
    /^(sit|sitting|rest|resting)$/,
    /^(lie|lying|lay|laying|crouch)$/,
    /^(sleep|sleeping|inactive)$/,
  ],
  sleep: [/^(sleep|sleeping|asleep|nap|inactive)$/, /^(lie|lying|lay|laying)$/],
  greet: [/^(greet|wave|hello|happy|wag|cheer|bark|meow)/, /^(dance|yes|jump|hop)/],
  eat: [/^(eat|eating|graze|grazing|feed|nibble|peck)$/],
  drink: [/^(drink|drinking)$/, /^(eat|eating|graze|grazing)$/],
} as const;

export type Use = keyof typeof USES;
/** By a clip's key. Null leaves the behavior without that. */
export type Uses = Readonly<Record<Use, string | null>>;

export const USES_OF_STYLE: Partial<Record<string, readonly Use[]>> = {
  companion: ['rest', 'sleep', 'greet'],
  animal: ['sleep', 'eat', 'drink'],
};

const USABLE: readonly Role[] = ['idle', 'gesture', 'jump'];

export function usableClips(set: ClipSet, { parts }: Casting): Clip[] {
  return set.clips.filter(({ key }) => USABLE.includes(parts.get(key)?.role ?? 'other'));
}

/** The user's choices, and for the rest the clip with the plainest name that fits. */
export function usesOf(set: ClipSet, casting: Casting): Uses {
  const clips = usableClips(set, casting);
  // A running leap is no greeting.
  const isOnTheSpot = (clip: Clip): boolean =>
    !wordsOf(clip).some((word) => /^(walk|run|gallop|trot|to$)/.test(word));
  function clipFor(use: Use): string | null {
    const chosen = casting.uses?.[use];
    if (chosen === null || clips.some(({ key }) => key === chosen)) return chosen ?? null;
    const fitting = USES[use].map((pattern) =>
      clips.filter((clip) => isOnTheSpot(clip) && wordsOf(clip).some((word) => pattern.test(word))),
    );
    return (
      bestBy(fitting.find(({ length }) => length > 0) ?? [], (clip) => -wordsOf(clip).length)
        ?.key ?? null
    );
  }
  return {
    rest: clipFor('rest'),
    sleep: clipFor('sleep'),
    greet: clipFor('greet'),
    eat: clipFor('eat'),
    drink: clipFor('drink'),
  };
}
