import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import type { Joining } from '../../../runtime/clips/joining.ts';
import { getOrCreate, groupBy } from '../../../runtime/common/collections.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { LONGEST_BAKED_SECONDS, lastFrameOf, startsApart, type Passage } from './passages.ts';

/** Each is a whole animation in the model's copy, which the server holds in memory. */
export const MOST_FADES = 200;

/** One step's showing of a passage. */
export interface Showing {
  /** The passage's name in the module. */
  key: string;
  passage: Passage;
  action: Action;
  loops: boolean;
  fadeSeconds: number;
  joining: Joining | undefined;
}

/**
 * The plugin cuts from one animation to the next. Where that would show, the fade is made into an
 * animation: the first pass of the new clip, blended with the one before it from its end onwards.
 * For each showing, this gives those passages by the key of the one that it follows.
 */
export function fadesOf(
  set: ClipSet,
  showings: readonly Showing[],
  wildcard: number | null,
): { fades: Map<Showing, Map<string, Passage>>; isComplete: boolean } {
  const fades = new Map<Showing, Map<string, Passage>>();
  const made = new Map<string, Passage | null>();
  const byKey = groupBy(showings, ({ key }) => key);
  let count = 0;
  for (const next of showings) {
    const { passage, action, fadeSeconds: seconds, joining } = next;
    if (seconds <= 0 || passage.seconds === 0 || passage.seconds > LONGEST_BAKED_SECONDS) continue;
    const mayPrecede = (other: Showing): boolean =>
      (other.action === action && other !== next) ||
      other.action.to === action.from ||
      [other.action.to, action.from].some((state) => state === wildcard);
    for (const [key, all] of byKey) {
      const before = all.find(mayPrecede);
      if (!before || (key === next.key && before.loops)) continue;
      const fade = getOrCreate(made, JSON.stringify([key, next.key, seconds, joining]), () => {
        const over = before.loops
          ? { ...before.passage, wraps: true }
          : lastFrameOf(before.passage);
        const isWanted = startsApart(set, over, passage) && ++count <= MOST_FADES;
        return isWanted ? { ...passage, fade: { over, seconds, joining } } : null;
      });
      if (fade) getOrCreate(fades, next, () => new Map<string, Passage>()).set(key, fade);
    }
  }
  return { fades, isComplete: count <= MOST_FADES };
}
