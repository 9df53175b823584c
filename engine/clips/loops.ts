import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { referencesOf } from '../controller/references.ts';
import { clipSetOf } from './assembled.ts';
import { kindByName, wordsOf } from './clip-names.ts';
import { changeSettings, setLoop } from './edits.ts';
import { endsOf, mismatchOf, shapeAt } from './mismatch.ts';

/** By the mean distance of the surface, as a share of the model's size. */
export const CLOSED_LOOP = 0.004;

/** A gait is a loop even if it pops. Any other clip has to close, and not be named like a one-shot. */
export function looksLikeLoop(set: ClipSet, clip: Clip): boolean {
  if (clip.animation.loop !== undefined) return clip.animation.loop;
  // "Jump_Idle" and "Attack_Loop" are the part of a move that repeats.
  const isRepeatedPart = /^(idle|loop|cycle|fall|falling)$/.test(wordsOf(clip).at(-1) ?? '');
  const named = kindByName(clip);
  const kind = isRepeatedPart && named !== 'link' && named !== 'gait' ? 'loop' : named;
  if (kind === 'gait') return clip.seconds > 0;
  if (clip.seconds === 0 || (kind && kind !== 'idle' && kind !== 'loop')) return false;
  const [first, last] = endsOf(set, clip);
  if (mismatchOf(set, first, last).mean > (kind ? 3 : 1) * CLOSED_LOOP) return false;
  // A gesture closes too, since it leaves an idle pose and comes back to it.
  const idles = kind ? [] : set.clips.filter((other) => kindByName(other) === 'idle');
  return idles.every((idle) => mismatchOf(set, first, shapeAt(set, idle, 0)).mean > CLOSED_LOOP);
}

/** For a model with no sidecar. */
export function withProposedLoops(document: ControllerDocument, set: ClipSet): ControllerDocument {
  return set.clips.reduce(
    (edited, clip) => setLoop(edited, clip.key, looksLikeLoop(set, clip)),
    document,
  );
}

function proposedLoops({ skeleton, settings }: ClipSet): Map<string, boolean> {
  const bare = clipSetOf(skeleton, { ...settings, entries: [] });
  return new Map(bare.clips.map((clip) => [clip.key, looksLikeLoop(bare, clip)]));
}

/** Returns what to do to a document with no sidecar when its model goes from one export to the next. */
export function proposingLoopsAgain(
  before: ClipSet,
  after: ClipSet,
): (document: ControllerDocument) => ControllerDocument {
  const [old, fresh] = [proposedLoops(before), proposedLoops(after)];
  return (document) => {
    const { entries: earlier = [], entity, madeClips = [] } = document.model ?? {};
    const isPlayed = (name: string): boolean =>
      entity?.default_clip === name ||
      document.controller.actions.some((action) => referencesOf(action).clips.has(name));
    // The model's file has no say in the clips that the project makes.
    const isMade = (name: string): boolean => madeClips.some((clip) => clip.name === name);
    const touched = earlier.filter(
      ({ name, loop, seconds, events }) =>
        isMade(name) ||
        loop !== old.get(name) ||
        seconds !== undefined ||
        events.length > 0 ||
        // The steps of a renamed clip rely on its loop flag, so that has to move with them.
        (!fresh.has(name) && isPlayed(name)),
    );
    const entries = [...fresh].map(
      ([name, loop]) => touched.find((entry) => entry.name === name) ?? { name, loop, events: [] },
    );
    const orphans = touched.filter(({ name }) => !fresh.has(name));
    return changeSettings(document, { entries: [...entries, ...orphans] });
  };
}
