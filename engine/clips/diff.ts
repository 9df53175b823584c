import { describeSeconds, type ClipSet } from '../../runtime/clips/clip-set.ts';
import type { ClipEvent } from '../../runtime/clips/model.ts';

/** Null stands for a side that lacks the clip, the length or the event. An event's value is its time. */
export type ClipChange = { clip: string } & (
  | { kind: 'added' | 'removed' }
  | { kind: 'loop'; before: boolean; after: boolean }
  | { kind: 'seconds'; before: number | null; after: number | null }
  | { kind: 'event'; name: string; before: number | null; after: number | null }
);

interface Facts {
  loop?: boolean | undefined;
  seconds?: number | undefined;
  events: readonly ClipEvent[];
}

/** Each clip as it plays, and the entries whose clip is gone. */
function factsOf({ clips, settings }: ClipSet): Map<string, Facts> {
  return new Map<string, Facts>([
    ...settings.entries.map((entry) => [entry.name, entry] as const),
    ...clips.map((clip) => [clip.key, clip] as const),
  ]);
}

/** A model holds times in 32 bits, and a sidecar in decimals. */
function isSameTime(one: number | undefined, other: number | undefined): boolean {
  return Math.fround(one ?? -1) === Math.fround(other ?? -1);
}

function eventsOnlyIn(one: Facts, other: Facts): ClipEvent[] {
  return one.events.filter(
    ({ name, time }) =>
      !other.events.some((event) => event.name === name && isSameTime(event.time, time)),
  );
}

function* changesOf(clip: string, old: Facts, now: Facts): Generator<ClipChange> {
  const [before, after] = [old.loop ?? false, now.loop ?? false];
  if (before !== after) yield { clip, kind: 'loop', before, after };
  if (!isSameTime(old.seconds, now.seconds))
    yield { clip, kind: 'seconds', before: old.seconds ?? null, after: now.seconds ?? null };
  const fresh = eventsOnlyIn(now, old);
  for (const { name, time } of eventsOnlyIn(old, now)) {
    const index = fresh.findIndex((event) => event.name === name);
    const [moved] = index < 0 ? [] : fresh.splice(index, 1);
    yield { clip, kind: 'event', name, before: time, after: moved?.time ?? null };
  }
  for (const { name, time } of fresh)
    yield { clip, kind: 'event', name, before: null, after: time };
}

export function diffClips(before: ClipSet, after: ClipSet): ClipChange[] {
  const [olds, nows] = [factsOf(before), factsOf(after)];
  return [...new Set([...olds.keys(), ...nows.keys()])].flatMap((clip): ClipChange[] => {
    const [old, now] = [olds.get(clip), nows.get(clip)];
    return old && now
      ? [...changesOf(clip, old, now)]
      : [{ clip, kind: old ? 'removed' : 'added' }];
  });
}

/** What follows the clip's name. */
export function describeClipChange(change: ClipChange): string {
  const time = (seconds: number | null): string =>
    seconds === null ? 'as keyed' : describeSeconds(seconds);
  switch (change.kind) {
    case 'added':
    case 'removed':
      return `It was ${change.kind}.`;
    case 'loop':
      return change.after ? 'It now loops.' : 'It no longer loops.';
    case 'seconds':
      return `Its length is ${time(change.after)} (was ${time(change.before)}).`;
    case 'event': {
      const { name, before, after } = change;
      if (before === null) return `The event "${name}" was added at ${time(after)}.`;
      return after === null
        ? `The event "${name}" at ${time(before)} was removed.`
        : `The event "${name}" moved from ${time(before)} to ${time(after)}.`;
    }
  }
}
