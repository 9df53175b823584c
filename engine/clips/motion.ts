import { vec3 } from 'gl-matrix';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { timeIn } from '../../runtime/clips/layers.ts';
import { sizeOf, type Skeleton, type Vec3 } from '../../runtime/clips/model.ts';
import { Pose, matrix } from '../../runtime/clips/pose.ts';
import { rootMotionOf } from '../../runtime/clips/root-motion.ts';
import { sampleInto } from '../../runtime/clips/sample.ts';
import { getOrCreate, memoize } from '../../runtime/common/collections.ts';

/** Velocities are measured over this many seconds. */
const VELOCITY_SECONDS = 1 / 30;
const KEPT_POSES = 4000;

/** The surface at one moment: three numbers a point, in sizes of the model and in sizes a second. A morph counts as a point. */
export interface Motion {
  places: Float32Array;
  velocities: Float32Array;
}

/** A clip at a moment, as a step plays it. */
export interface Playing {
  clip: Clip;
  time: number;
  loops: boolean;
  speed: number;
  /** Its travel is taken out, as root motion does. */
  inPlace: boolean;
}

const placesKept = memoize<ClipSet, Map<number, Float32Array>>(() => new Map());

/** The rest pose, and one to work in. Making a pose costs more than sampling into it. */
const posesOf = memoize((skeleton: Skeleton) => [new Pose(skeleton), new Pose(skeleton)] as const);

function placesOf(pose: Pose): Float32Array {
  const { skeleton } = pose;
  const [worlds, size] = [pose.worldMatrices(), sizeOf(skeleton)];
  const places = new Float32Array(
    3 * skeleton.nodes.reduce((sum, { probes, morphs }) => sum + probes.length + morphs.length, 0),
  );
  const point: Vec3 = [0, 0, 0];
  let at = 0;
  skeleton.nodes.forEach(({ probes, morphs }, node) => {
    for (const probe of probes) {
      vec3.transformMat4(point, probe, worlds[node] ?? matrix());
      for (const part of point) places[at++] = part / size;
    }
    morphs.forEach(({ reach }, morph) => {
      places[at] = (reach * (pose.nodes[node]?.weights[morph] ?? 0)) / size;
      at += 3;
    });
  });
  return places;
}

/** The time in the clip, so many seconds later. */
export function timeAfter({ clip, time, loops, speed }: Playing, seconds: number): number {
  return Math.max(0, timeIn(clip, { position: time + speed * seconds, loop: loops }));
}

export function placesAt(set: ClipSet, playing: Playing, after = 0): Float32Array {
  const { clip, inPlace } = playing;
  const [kept, time] = [placesKept(set), timeAfter(playing, after)];
  if (kept.size > KEPT_POSES) kept.clear();
  const key = (Math.round(time * 1e4) * set.clips.length + clip.index) * 2 + Number(inPlace);
  return getOrCreate(kept, key, () => {
    const [rest, pose] = posesOf(set.skeleton);
    sampleInto(pose.copy(rest), clip.animation.tracks, time);
    return placesOf(inPlace ? rootMotionOf(set).pin(pose, clip) : pose);
  });
}

/** A clip that is left has the velocity that it came with, and one that is entered the velocity that it goes on with. */
export function motionAt(set: ClipSet, playing: Playing, side: 'left' | 'entered'): Motion {
  const seconds = side === 'left' ? -VELOCITY_SECONDS : VELOCITY_SECONDS;
  const [places, near] = [placesAt(set, playing), placesAt(set, playing, seconds)];
  const velocities = new Float32Array(places.length);
  for (let at = 0; at < places.length; at++)
    velocities[at] = ((near[at] ?? 0) - (places[at] ?? 0)) / seconds;
  return { places, velocities };
}

/** The farthest apart that two lists of points are. */
export function worstGap(one: Float32Array, other: Float32Array): number {
  let worst = 0;
  for (let at = 0; at < one.length; at += 3) {
    const x = (one[at] ?? 0) - (other[at] ?? 0);
    const y = (one[at + 1] ?? 0) - (other[at + 1] ?? 0);
    const z = (one[at + 2] ?? 0) - (other[at + 2] ?? 0);
    worst = Math.max(worst, x * x + y * y + z * z);
  }
  return Math.sqrt(worst);
}
