import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import type { JoinTable, JoinTarget } from '../../runtime/clips/joining.ts';
import { sizeOf } from '../../runtime/clips/model.ts';
import { travels } from '../../runtime/clips/root-motion.ts';
import {
  bestBy,
  clamp,
  getOrCreate,
  memoize,
  numbersBetween,
} from '../../runtime/common/collections.ts';
import { feetOf, solesOf } from './feet.ts';
import { frameRateOf } from './frames.ts';
import { clipPose } from './mismatch.ts';
import { motionAt, worstGap, type Motion } from './motion.ts';

/** A velocity counts as the distance that it covers in this many seconds. */
const LOOK_AHEAD = 1 / 30;
/** As a share of the model's size: what it costs if every foot is down in one frame and up in the other. */
const WRONG_FEET = 0.03;
/** A foot is down while it is within this share of the model's size of its lowest in the clip. */
const FOOT_DOWN = 0.015;
const MOST_FRAMES = 90;
const MOST_POINTS = 128;
/** A one-shot is there to be seen, so it is entered in no more than this share of it. */
const OPENING = 0.25;

interface Frames {
  step: number;
  /** For each frame, the last included. */
  motions: Motion[];
  feetDown: boolean[][];
}

function feetDownIn(set: ClipSet, clip: Clip, times: readonly number[]): boolean[][] {
  const { skeleton } = set;
  const heights = times.map((time) =>
    solesOf(skeleton, clipPose(set, clip, time).worldMatrices()).map((points) =>
      Math.min(...points.map(([, height]) => height)),
    ),
  );
  const floors = feetOf(skeleton).map((_, foot) =>
    Math.min(...heights.map((feet) => feet[foot] ?? 0)),
  );
  return heights.map((feet) =>
    feet.map((height, foot) => height - (floors[foot] ?? 0) < FOOT_DOWN * sizeOf(skeleton)),
  );
}

const framesOf = memoize((set: ClipSet) =>
  memoize((clip: Clip): Frames => {
    const count = clamp(
      Math.round(clip.seconds * Math.max(30, frameRateOf(set.skeleton))),
      1,
      MOST_FRAMES,
    );
    const step = clip.seconds / count || 1;
    const times = numbersBetween(0, clip.seconds > 0 ? count : 0).map((frame) => frame * step);
    const motions = times.map((time) => {
      const playing = { clip, time, loops: clip.loop, speed: 1, inPlace: travels(set, clip) };
      const { places, velocities } = motionAt(
        set,
        playing,
        time >= clip.seconds - step / 2 ? 'left' : 'entered',
      );
      const every = Math.ceil(places.length / 3 / MOST_POINTS);
      const isKept = (_: number, index: number): boolean => Math.floor(index / 3) % every === 0;
      return { places: places.filter(isKept), velocities: velocities.filter(isKept) };
    });
    return { step, motions, feetDown: feetDownIn(set, clip, times) };
  }),
);

/** How badly each frame of one clip fits each frame of another. */
export interface FramePairs {
  /** The seconds from one row to the next, and from one column to the next. */
  steps: [from: number, to: number];
  /** A row for each frame that is left, as shares of the model's size. */
  costs: number[][];
}

const pairsKept = memoize<ClipSet, Map<number, FramePairs>>(() => new Map());

/** Compares every pair of frames by pose, velocity and which feet are down, as motion graphs do (Kovar, 2002). */
export function compareFrames(set: ClipSet, from: Clip, to: Clip): FramePairs {
  return getOrCreate(pairsKept(set), from.index * set.clips.length + to.index, () => {
    const [left, entered] = [framesOf(set)(from), framesOf(set)(to)];
    const costs = left.motions.map((one, row) =>
      entered.motions.map((other, column) => {
        const feet = left.feetDown[row] ?? [];
        const wrong = feet.filter(
          (isDown, foot) => isDown !== entered.feetDown[column]?.[foot],
        ).length;
        return (
          worstGap(one.places, other.places) +
          LOOK_AHEAD * worstGap(one.velocities, other.velocities) +
          (WRONG_FEET * wrong) / (feet.length || 1)
        );
      }),
    );
    return { steps: [left.step, entered.step], costs };
  });
}

/** The times at which a foot comes down. */
export function footfallsOf(set: ClipSet, clip: Clip): number[] {
  const { step, feetDown } = framesOf(set)(clip);
  return feetDown.flatMap((feet, frame) =>
    feet.some((isDown, foot) => isDown && feetDown[frame - 1]?.[foot] === false)
      ? frame * step
      : [],
  );
}

const tablesKept = memoize<ClipSet, Map<string, JoinTable | null>>(() => new Map());

/** A one-shot is never entered after its first event, which would then be lost. */
export function joinTableOf(
  set: ClipSet,
  fromKey: string,
  { clip: key, loops, start }: JoinTarget,
): JoinTable | null {
  const [from, to] = [set.find(fromKey), set.find(key)];
  if (!from || !to) return null;
  return getOrCreate(tablesKept(set), [from.index, to.index, loops, start].join(), () => {
    const {
      steps: [step, across],
      costs,
    } = compareFrames(set, from, to);
    const latest = loops
      ? to.seconds - across / 2
      : Math.min(OPENING * to.seconds, ...to.events.map(({ time }) => time));
    const columns =
      start === undefined
        ? numbersBetween(0, Math.max(0, Math.floor(latest / across)))
        : [Math.round(Math.min(start, to.seconds) / across)];
    const best = costs.map((row) => bestBy(columns, (column) => -(row[column] ?? Infinity)) ?? 0);
    return {
      step,
      entries: best.map((column) => start ?? Number((column * across).toFixed(6))),
      costs: best.map((column, row) => Number((costs[row]?.[column] ?? 0).toPrecision(3))),
    };
  });
}
