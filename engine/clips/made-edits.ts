import { END_TOLERANCE, describeSeconds, type ClipSet } from '../../runtime/clips/clip-set.ts';
import type { ClipEvent, Skeleton } from '../../runtime/clips/model.ts';
import { NO_SETTINGS, type CutClip, type MadeClip } from '../../runtime/clips/settings.ts';
import { listOf } from '../../runtime/common/prose.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { EditError } from '../errors.ts';
import { clipSetOf } from './assembled.ts';
import { eventsInCut } from './cut.ts';
import { addEvents, changeSettings, dropEntry, retarget, setLoop, withOrigin } from './edits.ts';
import { roundedTime } from './frames.ts';
import { looksLikeLoop } from './loops.ts';

function madeIn({ model }: ControllerDocument): readonly MadeClip[] {
  return model?.madeClips ?? [];
}

/** Why a new clip cannot have this name, or null. */
export function clipNameFault(name: string, taken: readonly string[]): string | null {
  if (name === '') return 'A clip needs a name.';
  if (/\p{Cc}/u.test(name)) return 'A name has to fit on one line.';
  return taken.includes(name) ? `There is a clip named "${name}" already.` : null;
}

function cutFault(set: ClipSet, { of, start, end }: CutClip): string | null {
  const seconds = set.find(of)?.animation.seconds;
  if (seconds === undefined) return `There is no clip "${of}" to cut.`;
  if (start > end) return 'A clip cannot end before it starts.';
  return end > seconds + END_TOLERANCE ? `"${of}" ends at ${describeSeconds(seconds)}.` : null;
}

/**
 * Adds a clip, with the events of the stretch that it is cut from. Without `loop`, that is proposed.
 * An imported clip replaces an earlier one of its name, and keeps that one's events and steps.
 */
export function addMadeClip(
  before: ControllerDocument,
  skeleton: Skeleton,
  clip: MadeClip,
  loop?: boolean,
): ControllerDocument {
  const setOf = ({ model = NO_SETTINGS }: ControllerDocument): ClipSet =>
    clipSetOf(skeleton, model);
  const [set, made] = [setOf(before), madeIn(before)];
  const earlier = made.findIndex(
    ({ kind, name }) => name === clip.name && kind === 'imported' && clip.kind === kind,
  );
  if (earlier >= 0) return changeSettings(before, { madeClips: made.with(earlier, clip) });
  const fault =
    clipNameFault(clip.name, [...set.keys, ...made.map(({ name }) => name)]) ??
    (clip.kind === 'cut' ? cutFault(set, clip) : null);
  if (fault) throw new EditError(fault);
  const document = changeSettings(before, { madeClips: [...made, clip] });
  const [added, source] = [
    setOf(document).find(clip.name),
    clip.kind === 'cut' && set.find(clip.of),
  ];
  if (!added) return document;
  const events =
    clip.kind === 'cut' && source ? eventsInCut(source.events, clip, source.seconds) : [];
  return addEvents(
    setLoop(document, clip.name, loop ?? looksLikeLoop(setOf(document), added)),
    added,
    events,
  );
}

/** Its events stay on the poses that they were on. One that is trimmed off goes, and the source's come with any stretch that is added. */
export function changeCut(
  before: ControllerDocument,
  set: ClipSet,
  cut: CutClip,
): ControllerDocument {
  const made = madeIn(before);
  const index = made.findIndex(({ name }) => name === cut.name);
  const [old, fault] = [made[index], cutFault(set, cut)];
  if (fault || old?.kind !== 'cut') throw new EditError(fault ?? 'That clip is no longer there.');
  const moved = (time: number): number => {
    const inSource = old.isReversed ? old.end - time : old.start + time;
    return roundedTime(cut.isReversed ? cut.end - inSource : inSource - cut.start);
  };
  const { events: all = [], seconds = 0 } = set.find(cut.of) ?? {};
  const gained = eventsInCut(
    all.filter((event) => eventsInCut([event], old, seconds).length === 0),
    cut,
    seconds,
  );
  const isInside = ({ time }: ClipEvent): boolean =>
    cut.end === cut.start || (time >= 0 && time <= cut.end - cut.start + END_TOLERANCE);
  const entries = set.settings.entries.map((entry) =>
    entry.name === cut.name
      ? {
          ...entry,
          events: [
            ...entry.events
              .map((event) => ({
                ...withOrigin(event, cut.name),
                time: cut.end === cut.start ? event.time : moved(event.time),
              }))
              .filter(isInside),
            ...gained,
          ],
        }
      : entry,
  );
  return changeSettings(before, { madeClips: made.with(index, cut), entries });
}

export function renameMadeClip(
  before: ControllerDocument,
  set: ClipSet,
  from: string,
  to: string,
): ControllerDocument {
  const fault = clipNameFault(to, set.keys);
  if (fault) throw new EditError(fault);
  const madeClips = madeIn(before).map((clip) =>
    clip.name === from ? { ...clip, name: to } : clip,
  );
  return retarget(changeSettings(before, { madeClips }), from, to);
}

export function deleteMadeClip(before: ControllerDocument, name: string): ControllerDocument {
  const cuts = madeIn(before).filter((clip) => clip.kind === 'cut' && clip.of === name);
  if (cuts.length > 0)
    throw new EditError(
      `${listOf(cuts.map((cut) => `"${cut.name}"`))} would be lost with "${name}". Delete those first.`,
    );
  return dropEntry(
    changeSettings(before, { madeClips: madeIn(before).filter((clip) => clip.name !== name) }),
    name,
  );
}
