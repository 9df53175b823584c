import { groupBy } from '../../runtime/common/collections.ts';
import { unlikeness, type Description } from './description.ts';
import { POSTURES } from './stance.ts';

/** In seconds, from the first up to the second. */
export const LENGTHS: Record<string, readonly [number, number]> = {
  'under 0.5 s': [0, 0.5],
  '0.5 to 2 s': [0.5, 2],
  '2 to 10 s': [2, 10],
  'over 10 s': [10, Infinity],
};

/** An empty text lets everything through. */
export interface Sieve {
  posture: string;
  tag: string;
  sound: string;
  length: string;
  /** Puts what is most like this first. */
  like: Description | null;
}

export const OPEN_SIEVE: Sieve = { posture: '', tag: '', sound: '', length: '', like: null };

/** A tag has to hold this strongly. */
const CLEARLY = 0.3;

export function sift(
  all: readonly Description[],
  { posture, tag, sound, length, like }: Sieve,
): Description[] {
  const [shortest, longest] = LENGTHS[length] ?? [0, Infinity];
  const kept = all.filter(
    (one) =>
      (!posture || one.posture === posture) &&
      (!tag || (one.tags[tag] ?? 0) >= CLEARLY) &&
      (!sound || one.sounds.includes(sound)) &&
      one.seconds >= shortest &&
      one.seconds < longest,
  );
  if (!like) return kept;
  const distances = new Map(
    kept.map((one) => [one, one.id === like.id ? -1 : unlikeness(one, like)]),
  );
  return kept.sort((one, other) => (distances.get(one) ?? 0) - (distances.get(other) ?? 0));
}

/** What there is to choose from, among these. */
export function choicesIn(
  all: readonly Description[],
): Record<Exclude<keyof Sieve, 'like'>, string[]> {
  const inOrder = (words: string[]): string[] =>
    [...new Set(words)].sort((one, other) => one.localeCompare(other));
  const postures = groupBy(all, ({ posture }) => posture);
  const isTag = ([tag, weight]: [string, number]): boolean =>
    weight >= CLEARLY && !POSTURES.some((posture) => posture === tag);
  return {
    posture: POSTURES.filter((posture) => postures.has(posture)),
    tag: inOrder(
      all.flatMap(({ tags }) =>
        Object.entries(tags)
          .filter(isTag)
          .map(([tag]) => tag),
      ),
    ),
    sound: inOrder(all.flatMap(({ sounds }) => sounds)),
    length: all.some(({ seconds }) => seconds > 0) ? Object.keys(LENGTHS) : [],
  };
}
