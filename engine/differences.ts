import { sameData } from '../runtime/common/collections.ts';
import { listOf } from '../runtime/common/prose.ts';

/** How one thing differs between two versions of a project: "State 7" and "Its note was removed." */
export interface ProjectChange {
  subject: string;
  text: string;
}

/** One change from all the sentences that apply, or none if none does. */
export function changeOf(subject: string, sentences: readonly (string | false)[]): ProjectChange[] {
  const text = sentences.filter(Boolean).join(' ');
  return text ? [{ subject, text }] : [];
}

function show(value: unknown): string {
  return Array.isArray(value) ? value.map(show).join(', ') : JSON.stringify(value);
}

/** A sentence about a value that is short enough to quote, or false if it is the same. */
export function describeValue(noun: string, before: unknown, after: unknown): string | false {
  if (sameData(before, after)) return false;
  if (after === undefined) return `Its ${noun}, ${show(before)}, was removed.`;
  return `Its ${noun} is ${show(after)} (${before === undefined ? 'it had none' : `was ${show(before)}`}).`;
}

/** A sentence that names the fields which differ, or false if none does. */
export function describeFields<Item extends object>(
  before: Item,
  after: Item,
  nouns: Partial<Record<keyof Item, string>>,
): string | false {
  const changed = (Object.keys(nouns) as (keyof Item)[]).flatMap((key) =>
    sameData(before[key], after[key]) ? [] : (nouns[key] ?? []),
  );
  return changed.length > 0 && `Its ${listOf(changed)} changed.`;
}

/** Pairs the items by their subjects, and lists those that were added, removed or changed. */
export function diffItems<Item>(
  [before, after]: readonly [Iterable<Item>, Iterable<Item>],
  subjectOf: (item: Item) => string,
  describe: (old: Item, now: Item) => (string | false)[],
): ProjectChange[] {
  const bySubject = (items: Iterable<Item>): Map<string, Item> => {
    const [found, counts] = [new Map<string, Item>(), new Map<string, number>()];
    for (const item of items) {
      // Two transitions may join the same pair of states.
      const subject = subjectOf(item);
      const place = (counts.get(subject) ?? 0) + 1;
      counts.set(subject, place);
      found.set(place > 1 ? `${subject} (${place})` : subject, item);
    }
    return found;
  };
  const [olds, nows] = [bySubject(before), bySubject(after)];
  return [...new Set([...olds.keys(), ...nows.keys()])].flatMap((subject) => {
    const [old, now] = [olds.get(subject), nows.get(subject)];
    if (old === undefined) return changeOf(subject, ['Added.']);
    return changeOf(subject, now === undefined ? ['Removed.'] : describe(old, now));
  });
}

/** Whether the keys that both lists have come in another order. */
export function isReordered(before: readonly string[], after: readonly string[]): boolean {
  const shared = (one: readonly string[], other: readonly string[]): string[] => {
    const known = new Set(other);
    return [...new Set(one)].filter((key) => known.has(key));
  };
  return !sameData(shared(before, after), shared(after, before));
}

/** The keys that either record has. */
export function keysOfEither<Key extends string>(
  one: Readonly<Partial<Record<Key, unknown>>>,
  other: Readonly<Partial<Record<Key, unknown>>>,
): Key[] {
  return Object.keys({ ...one, ...other }) as Key[];
}
