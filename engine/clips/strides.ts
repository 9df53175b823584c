import { glMatrix } from 'gl-matrix';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { sizeOf, type Animation, type Vec3 } from '../../runtime/clips/model.ts';
import { Pose, yawed } from '../../runtime/clips/pose.ts';
import { rootMotionOf, travels } from '../../runtime/clips/root-motion.ts';
import { sampleInto } from '../../runtime/clips/sample.ts';
import {
  ascending,
  bestBy,
  clamp,
  getOrCreate,
  mean,
  median,
  memoize,
  numbersBetween,
} from '../../runtime/common/collections.ts';
import type { Action } from '../../runtime/controller/model.ts';
import { blendOf, bodyStepsOf, isLooping } from '../../runtime/controller/playable.ts';
import { gaitByName } from './clip-names.ts';
import { feetOf, solesOf } from './feet.ts';

/** What a gait's feet say of it. */
export interface Stride {
  /** In model units a second. */
  speed: number;
  /** The way that the body goes, in radians from the model's +Z towards +X. */
  heading: number;
  /** How many strides of each foot the clip holds. */
  cycles: number;
  /** For each foot, through one pass: how far ahead of its middle it is along the heading. */
  swings: number[][];
  paths: FootPaths;
}

const SAMPLES = 96;
/** A foot is planted while it is within this share of its lift from the ground. */
const PLANTED_BELOW = 0.15;
/** Of the planted moments, this many have to move the same way. A shuffle on the spot has no ground speed. */
const AGREEMENT = 0.75;
/** As a share of the model's size, each second. */
const SLOWEST = 0.03;
const MOST_CYCLES = 12;

const ORIGIN: Vec3 = [0, 0, 0];

/** For each foot and each of a run of poses, the points of its surface. */
export type FootPaths = Vec3[][][];

/**
 * The ground velocity of each foot at the moments when it is planted, `step` seconds apart. It
 * follows whichever point is lowest, so that a foot which rolls from heel to toe counts as still.
 */
export function plantedVelocities(paths: FootPaths, step: number): Vec3[] {
  return paths.flatMap((path) => {
    const moments = path.slice(1).map((next, frame) => {
      const points = path[frame] ?? next;
      const lowest = bestBy([...points.keys()], (index) => -(points[index]?.[1] ?? 0)) ?? 0;
      const [[x, height, z] = ORIGIN, [nextX, , nextZ] = ORIGIN] = [points[lowest], next[lowest]];
      return { height, velocity: [(nextX - x) / step, 0, (nextZ - z) / step] as Vec3 };
    });
    const heights = moments.map(({ height }) => height);
    // Toes often sink through the ground as they push off, so the lowest moment is not the floor.
    const floor = clamp(0, Math.min(...heights), median(heights));
    const limit = floor + PLANTED_BELOW * (Math.max(...heights) - floor);
    return moments.flatMap(({ height, velocity }) => (height <= limit ? [velocity] : []));
  });
}

/** In place, with the last pose of the pass too. */
function footPathsOf(set: ClipSet, clip: Clip): FootPaths {
  const { skeleton } = set;
  const paths: FootPaths = feetOf(skeleton).map(() => []);
  const pose = new Pose(skeleton);
  for (const sample of numbersBetween(0, SAMPLES)) {
    const time = (clip.seconds * sample) / SAMPLES;
    sampleInto(pose, clip.animation.tracks, time);
    if (travels(set, clip)) rootMotionOf(set).pin(pose, clip);
    solesOf(skeleton, pose.worldMatrices()).forEach((points, foot) => paths[foot]?.push(points));
  }
  return paths;
}

function swingsAlong(paths: FootPaths, heading: number): number[][] {
  return paths.map((path) => {
    const aheads = path
      .slice(0, -1)
      .map((points) => mean(points.map((point) => yawed(point, -heading)[2])));
    const middle = mean(aheads);
    return aheads.map((ahead) => ahead - middle);
  });
}

/** The strongest rhythm in the feet's swing. */
function cyclesIn(swings: readonly number[][]): number {
  const strength = (cycles: number): number =>
    mean(
      swings.map((swing) => {
        const along = (wave: (angle: number) => number): number =>
          mean(
            swing.map((ahead, sample) => ahead * wave((2 * Math.PI * cycles * sample) / SAMPLES)),
          );
        return Math.hypot(along(Math.cos), along(Math.sin));
      }),
    );
  return bestBy(numbersBetween(1, MOST_CYCLES), strength) ?? 1;
}

/** The way that planted feet push the body, or null if they do not agree on one. */
function headingOf(planted: readonly Vec3[]): number | null {
  const [x, z] = [median(planted.map(([part]) => part)), median(planted.map(([, , part]) => part))];
  const agreeing = planted.filter((one) => one[0] * x + one[2] * z > 0).length;
  return agreeing > 0 && agreeing >= AGREEMENT * planted.length ? Math.atan2(-x, -z) : null;
}

function measure(set: ClipSet, clip: Clip): Stride | null {
  const gait = gaitByName(clip);
  const isTravelling = travels(set, clip);
  if (clip.seconds === 0 || (gait === 'afloat' && !isTravelling)) return null;
  const paths = footPathsOf(set, clip);
  const planted = plantedVelocities(paths, clip.seconds / SAMPLES);
  const [x, , z] = rootMotionOf(set).offsetAt(clip, clip.seconds);
  // A stiff leg swings forth as low as it swings back, so only its clip's name says that it walks.
  const facing = gait ? -glMatrix.toRadian(set.entity.yaw_offset ?? 0) : null;
  const heading = isTravelling ? Math.atan2(x, z) : (headingOf(planted) ?? facing);
  if (heading === null) return null;
  const pushes = planted
    .map((velocity) => -yawed(velocity, -heading)[2])
    .filter((push) => push > 0);
  const speed = isTravelling ? Math.hypot(x, z) / clip.seconds : median(pushes);
  if (speed < SLOWEST * sizeOf(set.skeleton)) return null;
  const swings = swingsAlong(paths, heading);
  return { speed: Number(speed.toPrecision(3)), heading, cycles: cyclesIn(swings), swings, paths };
}

const measured = memoize<Animation, Map<string, Stride | null>>(() => new Map());

/** From the clip's root motion, or else its planted feet. Null for a clip that goes nowhere, and for a creature with no feet. */
export function strideOf(set: ClipSet, clip: Clip): Stride | null {
  const settings = [clip.seconds, set.root, set.entity.yaw_offset].join();
  return getOrCreate(measured(clip.animation), settings, () => measure(set, clip));
}

/** In blocks a second, slowest first: that of the gait which an action loops, or of each forward gait in its blend. */
export function groundSpeedsOf(set: ClipSet, action: Action | undefined): number[] {
  const [step] = action ? bodyStepsOf(action) : [];
  const clip =
    step?.kind === 'clip' && isLooping(step, set) && !step.drives?.speed
      ? set.find(step.clip)
      : undefined;
  const points =
    step?.kind === 'blend' ? blendOf(step).points.filter(({ at }) => (at.at(-1) ?? 0) > 0) : [];
  return [...points.map(({ pace }) => pace), clip && strideOf(set, clip)?.speed]
    .flatMap((speed) =>
      speed
        ? Number((speed * (step?.options.speed ?? 1) * (set.entity.scale ?? 1)).toPrecision(3))
        : [],
    )
    .filter((speed) => speed > 0)
    .sort(ascending);
}
