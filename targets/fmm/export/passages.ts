import { SAME_POSE, mismatchOf, shapeAt } from '../../../engine/clips/mismatch.ts';
import { byAxis } from '../../../formats/bbmodel/space.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import type { Clip, ClipSet } from '../../../runtime/clips/clip-set.ts';
import { inertiaLeft } from '../../../runtime/clips/inertia.ts';
import { eased, type Joining } from '../../../runtime/clips/joining.ts';
import { clamp } from '../../../runtime/common/collections.ts';
import { ticksOf } from '../simulation/pet-model.ts';
import { atRest, changesAt, type BoneChange } from '../simulation/showing.ts';

/** The module starts a held pose again after this long. playback.lua has the same. */
const HELD_SECONDS = 1;

/** A baked animation has keys on every tick, so its size grows with its length. */
export const LONGEST_BAKED_SECONDS = 120;

/** A stretch of a clip, as a step plays it. */
export interface Passage {
  clip: Clip;
  /** In the clip's seconds. */
  from: number;
  speed: number;
  /** How long it takes, or one pass of it. */
  seconds: number;
  wraps: boolean;
  /** It fades in over another, which plays on meanwhile. */
  fade?: { over: Passage; seconds: number; joining?: Joining | undefined };
}

/** By node. */
type Frame = Map<number, BoneChange>;

/** Whether the plugin, playing the clip's own keys, shows this passage. Any other has to be baked. */
export function isAsKeyed({ clip, from, speed, seconds, fade }: Passage): boolean {
  const { seconds: keyed, blockbench } = clip.animation;
  const isWhole = from === 0 && speed === 1 && seconds === clip.seconds;
  return (
    isWhole && !fade && seconds <= keyed && !blockbench?.hasStandIns && !clip.animation.isClosed
  );
}

function timeInClip({ clip, from, speed, wraps }: Passage, seconds: number): number {
  const [time, length] = [from + speed * seconds, clip.seconds];
  return wraps ? time - Math.floor(time / length + 1e-9) * length : clamp(time, 0, length);
}

export function lastFrameOf(passage: Passage): Passage {
  const from = timeInClip({ ...passage, wraps: false }, passage.seconds);
  return { clip: passage.clip, from, speed: 0, seconds: HELD_SECONDS, wraps: false };
}

/** Whether a cut from the start of one passage to the start of the other would show. */
export function startsApart(set: ClipSet, one: Passage, other: Passage): boolean {
  const [first, second] = [shapeAt(set, one.clip, one.from), shapeAt(set, other.clip, other.from)];
  return mismatchOf(set, first, second).worst > SAME_POSE;
}

/** `base`, with so much of the way from each pair's second change to its first. */
function moved(
  base = atRest(),
  ...gaps: [from: BoneChange | undefined, to: BoneChange | undefined, share: number][]
): BoneChange {
  const mixed = (channel: keyof BoneChange): BoneChange['angles'] =>
    byAxis((axis) =>
      gaps.reduce((sum, [from = atRest(), to = atRest(), share]) => {
        const gap = from[channel][axis] - to[channel][axis];
        // A bone that has turned right round must not unwind.
        return sum + share * (channel === 'angles' ? gap - 360 * Math.round(gap / 360) : gap);
      }, base[channel][axis]),
    );
  return { angles: mixed('angles'), translation: mixed('translation'), scale: mixed('scale') };
}

/** An inertial blend's velocities are measured over this many seconds. */
const MOMENT = 1 / 120;

function frameAt(set: ClipSet, { fade, ...passage }: Passage, seconds: number): Frame {
  const own = changesAt(set.skeleton, passage.clip.index, timeInClip(passage, seconds));
  if (!fade) return own;
  const { over, joining } = fade;
  const below = frameAt(set, over, joining?.inertial ? 0 : seconds);
  const share = Math.min(1, seconds / fade.seconds);
  const byBone = (change: (bone: number) => BoneChange): Frame =>
    new Map([...own.keys(), ...below.keys()].map((bone) => [bone, change(bone)]));
  if (!joining?.inertial)
    return byBone((bone) =>
      moved(own.get(bone), [below.get(bone), own.get(bone), 1 - eased(share, joining?.ease)]),
    );
  const [offset, velocity] = inertiaLeft(seconds, fade.seconds);
  const carried = velocity / MOMENT;
  // A held last frame has no speed of its own, so the clip's end gives it.
  const ending = { ...over, speed: over.speed || 1 };
  const [last, earlier] = [frameAt(set, ending, -1e-6), frameAt(set, ending, -MOMENT)];
  const [first, next] = [frameAt(set, passage, 0), frameAt(set, passage, MOMENT)];
  return byBone((bone) =>
    moved(
      own.get(bone),
      [last.get(bone), first.get(bone), offset],
      [last.get(bone), earlier.get(bone), carried],
      [first.get(bone), next.get(bone), carried],
    ),
  );
}

/** The bones' changes on each of its ticks, which is all that the plugin ever shows of an animation. */
export function framesOf(set: ClipSet, passage: Passage): Frame[] {
  return Array.from({ length: ticksOf(passage.seconds) }, (_, tick) =>
    frameAt(set, passage, tick / TICKS_PER_SECOND),
  );
}
