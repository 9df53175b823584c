import { findBone } from '../../runtime/clips/bones.ts';
import {
  END_TOLERANCE,
  describeSeconds,
  type Clip,
  type ClipSet,
} from '../../runtime/clips/clip-set.ts';
import { nodeLabel, sizeOf } from '../../runtime/clips/model.ts';
import type { MadeClip } from '../../runtime/clips/settings.ts';
import { didYouMean, listOf, nearestWord } from '../../runtime/common/prose.ts';
import { distinctName } from '../clips/clip-names.ts';
import { lostBones } from '../clips/imported.ts';
import { SAME_POSE, loopMismatch } from '../clips/mismatch.ts';
import { describeMismatch } from '../controller/joins.ts';
import { problem, type Fix, type Problem } from './problem.ts';

/** Offers the nearest of the model's names in place of one that it lacks. */
export function retargetFix(set: ClipSet, from: string): Fix | undefined {
  const to = nearestWord(from, set.keys);
  return to === undefined ? undefined : { kind: 'retarget', from, to, label: `Use "${to}"` };
}

function* checkLoop(set: ClipSet, clip: Clip): Generator<Problem> {
  const place = { clip: clip.key };
  const firstKey = Math.min(...clip.animation.tracks.map(({ times }) => times[0] ?? 0));
  if (firstKey > 1e-3 && firstKey < clip.seconds) {
    const message = `The loop "${distinctName(set, clip)}" has its first key at ${describeSeconds(firstKey)}, so it pauses for that long on every pass. In Blender, move its keys to start at frame 0, or in the glTF export tick Animation → Rest & Ranges → Set All glTF Animation Starting at 0.`;
    yield problem('loop-pause', message, place);
  }
  const { worst, node } = loopMismatch(set, clip);
  if (worst <= SAME_POSE) return;
  const distance = Number((worst * sizeOf(set.skeleton)).toPrecision(3));
  const message = `The loop "${distinctName(set, clip)}" pops: its last pose is ${distance} units from its first at ${nodeLabel(set.skeleton, node)}, ${describeMismatch(worst)} of the model’s size.`;
  yield problem('loop-pop', message, place, {
    kind: 'closeLoop',
    clip: clip.key,
    label: 'Close this loop',
  });
}

function* checkClip(set: ClipSet, clip: Clip): Generator<Problem> {
  const place = { clip: clip.key };
  if (!clip.isAddressable) {
    const cause = clip.animation.name === null ? 'has no name' : `is also named "${clip.name}"`;
    const message = `Clip ${clip.index} ${cause}, so a sidecar or anim_play cannot address it. Segue calls it ${clip.key}. Give it a name of its own: in Blender, rename its action.`;
    yield problem('unaddressable-clip', message, place);
  }
  if (clip.loop) yield* checkLoop(set, clip);
  for (const { name, time } of clip.events) {
    if (time >= 0 && time <= clip.seconds + END_TOLERANCE) continue;
    const message = `The event "${name}" is at ${describeSeconds(time)}, but "${distinctName(set, clip)}" runs from 0 to ${describeSeconds(clip.seconds)}, so it never fires.`;
    yield problem('event-outside-clip', message, place);
  }
}

/** A new export of the model can take away what a made clip rests on. */
function* checkMadeClip(set: ClipSet, made: MadeClip): Generator<Problem> {
  const [{ name }, clip] = [made, set.find(made.name)];
  if (clip && !clip.animation.isMade) {
    yield problem(
      'bad-made-clip',
      `The model now has a clip "${name}" of its own, which plays in place of the project’s.`,
      { clip: name },
    );
  } else if (made.kind === 'cut') {
    const text = `"${name}" is cut from "${made.of}", which is not in the model.`;
    if (!clip)
      yield problem('missing-clip', text, { lostClip: made.of }, retargetFix(set, made.of));
  } else {
    const lost = lostBones(set.skeleton, made);
    if (lost.length > 0)
      yield problem(
        'bad-made-clip',
        `"${name}" moves ${listOf(lost)}, which the model no longer has.`,
        { clip: name },
      );
  }
}

/** What is wrong with the clips and their settings. */
export function* checkClips(set: ClipSet): Generator<Problem> {
  const { entries, entity, rootBone } = set.settings;
  for (const clip of set.clips) yield* checkClip(set, clip);
  for (const { name } of entries) {
    if (set.find(name) || set.settings.madeClips?.some((made) => made.name === name)) continue;
    const message = `The sidecar has settings for "${name}", but the model has no such clip. They are kept.${didYouMean(name, set.keys)}`;
    const drop: Fix = { kind: 'dropEntry', name, label: 'Remove them' };
    yield problem('orphan-entry', message, { lostClip: name }, retargetFix(set, name) ?? drop);
  }
  for (const made of set.settings.madeClips ?? []) yield* checkMadeClip(set, made);
  const { default_clip: fallback } = entity;
  if (fallback !== undefined && !set.find(fallback)) {
    const message = `The default clip "${fallback}" is not in the model.${didYouMean(fallback, set.keys)}`;
    yield problem('missing-clip', message, { lostClip: fallback }, retargetFix(set, fallback));
  }
  if (rootBone !== undefined && findBone(set.skeleton, rootBone) < 0) {
    const message = `The root bone "${rootBone}" is not in the model, so ${nodeLabel(set.skeleton, set.root)} is used.`;
    yield problem('missing-bone', message, {});
  }
}
