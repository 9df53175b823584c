import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { LONGEST_CARRY, inertiaLeft } from '../../runtime/clips/inertia.ts';
import {
  eased,
  entryIn,
  playOnFor,
  type ClipMoment,
  type Ease,
  type Joining,
} from '../../runtime/clips/joining.ts';
import { PLAY_DEFAULTS } from '../../runtime/clips/layers.ts';
import { travels } from '../../runtime/clips/root-motion.ts';
import { numbersBetween, sameData } from '../../runtime/common/collections.ts';
import type { ClipSpan } from '../../runtime/controller/clip-plan.ts';
import type { JoinMeasure, JoinTime } from '../../runtime/controller/interpreter.ts';
import { joinTableOf } from './frame-pairs.ts';
import type { JoinSettings } from './join-edits.ts';
import { motionAt, placesAt, timeAfter, worstGap, type Playing } from './motion.ts';

/** A loop that can be left at any time is tried at this many moments. */
const MOMENTS = 8;
/** A fade is followed in steps of this many seconds, for no more than this many. */
const [FADE_STEP, MOST_STEPS] = [1 / 15, 45];
/** Past this many seconds, an offset that is still dying away reads as a drift. */
const LINGERING = 0.6;

/** How far an inertial blend overshoots, which peaks a quarter of the way through, and how much of its offset lingers. */
function smearOfInertia(mismatch: number, jolt: number, fade: number): number {
  const [, overshoot] = fade > 0 ? inertiaLeft(Math.min(fade, LONGEST_CARRY) / 4, fade) : [0, 0];
  return overshoot * jolt + (mismatch * Math.max(0, fade - LINGERING)) / 2;
}

/** How far the two clips' motions cancel each other under a cross-fade, at the worst point. */
function smearOfFade(
  set: ClipSet,
  left: Playing,
  entered: Playing,
  fade: number,
  ease: Ease | undefined,
): number {
  const lost = new Float32Array(placesAt(set, left).length / 3);
  const steps = Math.ceil(fade / FADE_STEP - 1e-6);
  // Of a long fade, the middle smears most.
  const first = Math.max(0, Math.floor((steps - MOST_STEPS) / 2));
  for (let step = first; step < steps - first; step++) {
    const [from, to] = [(fade * step) / steps, (fade * (step + 1)) / steps];
    const share = eased((step + 0.5) / steps, ease);
    const [oldFrom, oldTo] = [placesAt(set, left, from), placesAt(set, left, to)];
    const [newFrom, newTo] = [placesAt(set, entered, from), placesAt(set, entered, to)];
    for (let point = 0; point < lost.length; point++) {
      let [old, fresh, mixed] = [0, 0, 0];
      for (let at = 3 * point; at < 3 * point + 3; at++) {
        const one = (1 - share) * ((oldTo[at] ?? 0) - (oldFrom[at] ?? 0));
        const other = share * ((newTo[at] ?? 0) - (newFrom[at] ?? 0));
        old += one * one;
        fresh += other * other;
        mixed += (one + other) ** 2;
      }
      lost[point] = (lost[point] ?? 0) + Math.sqrt(old) + Math.sqrt(fresh) - Math.sqrt(mixed);
    }
  }
  return Math.max(0, ...lost);
}

/** A step's clip, or one of its blend's, at a time. */
function playingOf(
  set: ClipSet,
  { options, blend }: ClipSpan,
  { clip: key, time }: ClipMoment,
): Playing[] {
  const clip = set.find(key);
  if (!clip) return [];
  const inPlace = blend ? travels(set, clip) : options.root_motion === true;
  return [{ clip, time, loops: options.loop, speed: options.speed ?? 1, inPlace }];
}

function clipsOf({ clip, blend }: ClipSpan): string[] {
  return blend?.points.map((point) => point.clip) ?? [clip];
}

/** Each moment at which a span may be left. A blend has no pass to finish, so it may be anywhere. */
function exitsOf(set: ClipSet, span: ClipSpan, isCut: boolean): Playing[] {
  const isAnywhere = span.blend !== undefined || (isCut && span.options.loop);
  // A clip that has been held for a while is no longer moving.
  const isHeld =
    !span.options.loop && (span.to < -1e-6 || span.to > (set.find(span.clip)?.seconds ?? 0) + 1e-6);
  return clipsOf(span)
    .flatMap((clip) => playingOf(set, span, { clip, time: span.to }))
    .flatMap((playing) =>
      isAnywhere
        ? numbersBetween(1, MOMENTS).map((moment) => ({
            ...playing,
            time: (playing.clip.seconds * moment) / MOMENTS,
          }))
        : { ...playing, time: timeAfter(playing, 0), speed: isHeld ? 0 : playing.speed },
    );
}

/** Where the old clip is really left and the new one entered, once the step has waited and matched. */
function joined(set: ClipSet, old: Playing, after: ClipSpan, clip: string): [Playing, Playing][] {
  const { joining = {}, options } = after;
  const start = joining.match ? undefined : after.from;
  const isPlanned = joining.match ?? joining.within ?? joining.exit;
  const table =
    isPlanned === undefined
      ? null
      : joinTableOf(set, old.clip.key, { clip, loops: options.loop, start });
  const wait =
    table && old.loops && old.speed > 0
      ? playOnFor(table, old.time, joining, old.speed) / old.speed
      : 0;
  const left = { ...old, time: timeAfter(old, wait) };
  return playingOf(set, after, { clip, time: table ? entryIn(table, left.time) : after.from }).map(
    (entered) => [left, entered],
  );
}

function measurePair(
  set: ClipSet,
  left: Playing,
  entered: Playing,
  { options, joining }: ClipSpan,
): JoinMeasure {
  const fade = options.fade ?? PLAY_DEFAULTS.fade;
  const [old, fresh] = [motionAt(set, left, 'left'), motionAt(set, entered, 'entered')];
  const mismatch = worstGap(old.places, fresh.places);
  const jolt = worstGap(old.velocities, fresh.velocities);
  return {
    mismatch,
    fade,
    jolt,
    smear: joining?.inertial
      ? smearOfInertia(mismatch, jolt, fade)
      : smearOfFade(set, left, entered, fade, joining?.ease),
    isInertial: joining?.inertial,
    left: { clip: left.clip.key, time: left.time },
    entered: { clip: entered.clip.key, time: entered.time },
  };
}

/** One way of making a join, for the editor to show. */
export interface JoinTrial {
  left: Playing;
  entered: Playing;
  measure: JoinMeasure;
  joining: Joining | undefined;
}

/** A join as it would be under other settings, if it were asked for at a moment of the old clip. */
export function tryJoin(
  set: ClipSet,
  before: ClipSpan,
  after: ClipSpan,
  asked: ClipMoment,
  clip: string,
  settings?: JoinSettings,
): JoinTrial | undefined {
  const {
    fade,
    start = (after.options.speed ?? 1) < 0 ? after.from : 0,
    ...joining
  } = settings ?? {};
  const span = settings
    ? { ...after, joining, options: { ...after.options, fade }, from: start }
    : after;
  const [[left, entered] = []] = playingOf(set, before, asked).flatMap((old) =>
    joined(set, old, span, clip),
  );
  return (
    left &&
    entered && {
      left,
      entered,
      measure: measurePair(set, left, entered, span),
      joining: span.joining,
    }
  );
}

/** Every way in which one span can give way to another. None where the second just runs on from the first. */
export function measuresOf(
  set: ClipSet,
  before: ClipSpan,
  after: ClipSpan,
  when: JoinTime,
): JoinMeasure[] {
  const isSameLoop =
    before.clip === after.clip &&
    before.options.loop &&
    after.options.loop &&
    sameData(before.blend, after.blend);
  if (isSameLoop && (after.continues || after.joining?.match || after.options.start === undefined))
    return [];
  const { left, entered } = after;
  const pairs =
    when === 'as played' && left && entered
      ? playingOf(set, before, left).flatMap((old) =>
          playingOf(set, after, entered).map((fresh): [Playing, Playing] => [old, fresh]),
        )
      : exitsOf(set, before, when === 'any moment').flatMap((old) =>
          clipsOf(after).flatMap((clip) => joined(set, old, after, clip)),
        );
  return pairs.map(([old, fresh]) => measurePair(set, old, fresh, after));
}
