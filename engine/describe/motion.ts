import { getOrCreate, memoize } from '../../runtime/common/collections.ts';
import { FRAMES_PER_SECOND } from '../../runtime/controller/player.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { poseOf, turned, type Vector } from '../ballz/pose.ts';
import { lengthOf, minus } from '../ballz/rotation.ts';
import { landmarksOf, postureFrom, stanceOf, standardOf, type Stance } from './stance.ts';

/** What a stretch of playing amounts to. Lengths are in standing heights of the chest. */
export interface Motion {
  seconds: number;
  /** Forwards, and in radians to its left. */
  travel: number;
  turn: number;
  /** How far it rises off the ground. */
  jump: number;
  /** For how many of its seconds each tag holds: a posture, a part that moves, or something that it does. */
  tags: Map<string, number>;
}

export const MOVING_PARTS = ['head', 'front paws', 'hind legs', 'tail'] as const;

/** A part moves if it gets this far from where it began, relative to the body. */
const MOVES = [0.3, 0.3, 0.3, 0.7];
/** A range is judged by no more frames than this. */
const MOST_SAMPLES = 9;

interface Sample {
  tags: string[];
  clearance: number;
  place: Vector;
  /** The way that it faces, as `turned` counts it. */
  heading: number;
  /** The ends of each of the `MOVING_PARTS`, in the body's own axes. */
  parts: Vector[][];
}

export const DEEDS = ['paw to mouth', 'mouth to body', 'nose to ground'] as const;

function deedsIn(
  { pawToMouth, frontPaws, mouthToRump, mouthHeight, chest }: Stance,
  standing: Stance,
): string[] {
  const holds = [
    pawToMouth < 0.5 && Math.max(...frontPaws) > 0.45,
    mouthToRump < 0.5 * standing.mouthToRump && chest > 0.7,
    mouthHeight < 0.35 && chest > 0.65,
  ];
  return DEEDS.filter((_, index) => holds[index]);
}

function sample(frames: FrameSet, frame: number): Sample | null {
  const [pose, marks, standard] = [poseOf(frames, frame), landmarksOf(frames), standardOf(frames)];
  const stance = stanceOf(frames, pose);
  if (!pose || !marks || !standard || !stance) return null;
  const at = (ball: number): Vector => {
    const { x = 0, y = 0, z = 0 } = pose[ball] ?? {};
    return { x: x / standard.size, y: y / standard.size, z: z / standard.size };
  };
  // The shoulders tell the way of a creature that is upright, and the back that of one on its side.
  const [left, ahead] = [
    minus(at(marks.sides[0]), at(marks.sides[1])),
    minus(at(marks.chest), at(marks.rump)),
  ];
  const heading = stance.slope > 0.7 ? Math.atan2(-left.z, left.x) : Math.atan2(-ahead.x, -ahead.z);
  const from = (base: number, ends: readonly number[]): Vector[] =>
    ends.map((end) => turned(minus(at(end), at(base)), -heading));
  return {
    tags: [postureFrom(stance, standard.standing), ...deedsIn(stance, standard.standing)],
    clearance: stance.clearance,
    place: at(marks.rump),
    heading,
    parts: [
      // The mouse's head stands in for its chest.
      from(marks.chest === marks.head ? marks.rump : marks.chest, [marks.mouth]),
      from(marks.chest, marks.frontPaws),
      from(marks.rump, marks.hindPaws),
      from(marks.rump, [marks.tailTip]),
    ],
  };
}

const known = memoize<
  FrameSet,
  { samples: Map<number, Sample | null>; ranges: Map<string, Motion> }
>(() => ({
  samples: new Map(),
  ranges: new Map(),
}));

/** A run's first frame repeats the pose before it, and takes no time. */
export function stillMotion(first: number, last: number): Motion {
  const seconds = Math.max(1, Math.abs(last - first)) / FRAMES_PER_SECOND;
  return { seconds, travel: 0, turn: 0, jump: 0, tags: new Map() };
}

/** What a run of frames shows. It is worked out once for each run. */
export function motionOfFrames(frames: FrameSet, first: number, last: number): Motion {
  const { samples, ranges } = known(frames);
  return getOrCreate(ranges, `${first} ${last}`, () => {
    const motion = stillMotion(first, last);
    const count = Math.min(MOST_SAMPLES, Math.abs(last - first) + 1);
    const taken = Array.from({ length: count }, (_, index) => {
      const frame = Math.round(first + ((last - first) * index) / Math.max(1, count - 1));
      return getOrCreate(samples, frame, () => sample(frames, frame));
    }).filter((one) => one !== null);
    const [start, end] = [taken[0], taken.at(-1)];
    if (!start || !end) return motion;
    taken.forEach(({ tags, clearance, place, heading }, index) => {
      for (const tag of tags)
        motion.tags.set(tag, (motion.tags.get(tag) ?? 0) + motion.seconds / taken.length);
      motion.jump = Math.max(
        motion.jump,
        clearance - Math.max(0, Math.min(start.clearance, end.clearance)),
      );
      const before = taken[index - 1];
      if (!before) return;
      motion.travel -= turned(minus(place, before.place), -heading).z;
      motion.turn -= Math.atan2(
        Math.sin(heading - before.heading),
        Math.cos(heading - before.heading),
      );
    });
    MOVING_PARTS.forEach((part, index) => {
      const moves = taken.some(({ parts }) =>
        parts[index]?.some(
          (tip, side) =>
            lengthOf(minus(tip, start.parts[index]?.[side] ?? tip)) > (MOVES[index] ?? 0),
        ),
      );
      if (moves) motion.tags.set(part, motion.seconds);
    });
    return motion;
  });
}
