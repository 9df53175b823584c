import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { sizeOf } from '../../runtime/clips/model.ts';
import { travels } from '../../runtime/clips/root-motion.ts';
import { bestBy, mean, numbersBetween } from '../../runtime/common/collections.ts';
import { isForPetGraph, kindByName, tellingWords, wordsOf } from '../clips/clip-names.ts';
import { CLOSED_LOOP } from '../clips/loops.ts';
import {
  NEAR_POSE,
  endsOf,
  loopMismatch,
  mismatchOf,
  shapeAt,
  type Shape,
} from '../clips/mismatch.ts';
import { strideOf } from '../clips/strides.ts';

export const ROLES = [
  'idle',
  'gait',
  'link',
  'attack',
  'hit',
  'death',
  'jump',
  'gesture',
  'other',
] as const;
export type Role = (typeof ROLES)[number];

export interface Part {
  role: Role;
  loop: boolean;
}

/** What each clip is for, by its key. This is what the user corrects; the controller follows from it. */
export interface Casting {
  parts: ReadonlyMap<string, Part>;
  /** What the creature does when it does nothing. Null if no clip can loop. */
  idle: string | null;
  /** Where the user has chosen the clip that a companion or an animal rests, sleeps, greets, eats or drinks with. */
  uses?: Readonly<Partial<Record<string, string | null>>> | undefined;
}

/** Shares of the model's size: an idle strays no farther from its first pose, and a jump clears the ground by this. */
const IDLE_MOTION = 0.03;
const JUMP_HEIGHT = 0.05;
/** In sizes a second. Feet that go slower only shuffle. */
const SLOWEST_GAIT = 0.08;
/** A creature that ends up this much lower than it started has fallen over. */
const FALLEN = 0.65;
const SAMPLES = 8;

/** Shapes all through a clip, in place. */
export function shapesThrough(set: ClipSet, clip: Clip): Shape[] {
  return numbersBetween(0, SAMPLES - 1).map((sample) =>
    shapeAt(set, clip, (clip.seconds * sample) / SAMPLES, travels(set, clip)),
  );
}

function heightsOf({ points }: Shape): number[] {
  return points.flat().map(([, height]) => height);
}

/** How far a clip strays from its first pose. */
export function liveliness(set: ClipSet, clip: Clip): number {
  const [first, ...others] = shapesThrough(set, clip);
  return Math.max(...others.map((shape) => mismatchOf(set, first ?? shape, shape).mean));
}

/** Keys only a few of the channels that the model's other clips do, so it is meant to lie over them. */
export function isOverlay(set: ClipSet, clip: Clip): boolean {
  const keyed = ({ animation }: Clip): number =>
    new Set(animation.tracks.map(({ node }) => node)).size;
  return keyed(clip) < 0.3 * Math.max(...set.clips.map(keyed));
}

function roleByMotion(set: ClipSet, clip: Clip): Role {
  const [first, last] = endsOf(set, clip);
  const gap = mismatchOf(set, first, last).mean;
  const strides = (strideOf(set, clip)?.speed ?? 0) > SLOWEST_GAIT * sizeOf(set.skeleton);
  if (gap <= NEAR_POSE && strides && (gap <= 4 * CLOSED_LOOP || clip.loop)) return 'gait';
  if (gap > NEAR_POSE) {
    const hasFallen = mean(heightsOf(last)) < FALLEN * mean(heightsOf(first));
    // Nothing gets up from a death, and nothing rests in it.
    const goesOn = set.clips.some(
      (other) => other !== clip && mismatchOf(set, last, shapeAt(set, other, 0)).mean <= NEAR_POSE,
    );
    return hasFallen && !goesOn ? 'death' : 'link';
  }
  const [ground = 0, ...lowest] = shapesThrough(set, clip).map((shape) =>
    Math.min(...heightsOf(shape)),
  );
  if (Math.max(...lowest) - ground > JUMP_HEIGHT * sizeOf(set.skeleton)) return 'jump';
  return clip.loop && liveliness(set, clip) < IDLE_MOTION && !isOverlay(set, clip)
    ? 'idle'
    : 'gesture';
}

export function roleOf(set: ClipSet, clip: Clip): Role {
  const kind = kindByName(clip);
  if (kind === 'rest' || isForPetGraph(clip) || clip.animation.tracks.length === 0) return 'other';
  // A take that has been split is played through its parts.
  if (
    (set.settings.madeClips ?? []).filter(
      (made) =>
        made.kind === 'cut' && made.of === clip.key && made.end > made.start && !made.isReversed,
    ).length > 1
  )
    return 'other';
  // "Sitting" and "Standing" are as often the way there as the stay.
  if (kind === 'idle' && loopMismatch(set, clip).mean > NEAR_POSE) return 'link';
  return kind === 'loop' ? 'gesture' : (kind ?? roleByMotion(set, clip));
}

/** The loop flag that goes with a role. Where either would do, it is `given`. */
export function loopOfRole(role: Role, given: boolean): boolean {
  if (role === 'idle' || role === 'gait') return true;
  return given && (role === 'jump' || role === 'gesture' || role === 'other');
}

/** The plainest of the idles. A creature with none, such as a bee, idles in its calmest loop. */
export function plainIdle(set: ClipSet, parts: Casting['parts']): string | null {
  function plainness(clip: Clip): number {
    const { role } = parts.get(clip.key) ?? {};
    const words = tellingWords(set, clip);
    const isPosture = /\b(sit|lie|lying|sleep|crouch|rest)/.test(words.join(' '));
    const rank =
      role === 'idle'
        ? isPosture
          ? 2
          : words.includes('idle') || words.length === 0
            ? 4
            : 3
        : role === 'gait'
          ? 1
          : 0;
    return (
      100 * rank -
      words.length -
      wordsOf(clip).length / 100 -
      (rank < 4 ? liveliness(set, clip) : 0)
    );
  }
  const loops = set.clips.filter(
    ({ key }) => parts.get(key)?.loop && parts.get(key)?.role !== 'other',
  );
  return bestBy(loops, plainness)?.key ?? null;
}

/** From the clips' names as packs spell them, and from their motion where a name says nothing. */
export function proposeCasting(set: ClipSet): Casting {
  const parts = new Map(
    set.clips.map((clip): [string, Part] => {
      const role = roleOf(set, clip);
      return [clip.key, { role, loop: loopOfRole(role, clip.loop) }];
    }),
  );
  return { parts, idle: plainIdle(set, parts) };
}
