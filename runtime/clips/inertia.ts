import { quat, vec3 } from 'gl-matrix';
import type { Take } from './layers.ts';
import type { Vec3 } from './model.ts';
import type { Pose } from './pose.ts';

/**
 * What an inertial blend adds to the new clip, so that the pose and its velocity both go on unbroken
 * from the old one (Bollo, 2018). The numbers are those of a `difference`.
 */
export interface Inertia {
  seconds: number;
  elapsed: number;
  offsets: number[];
  velocities: number[];
  /** How much faster the entity was travelling than it now is, in blocks a second. */
  travel: Vec3;
}

/** Velocities are measured over this many seconds. */
const MOMENT = 1 / 120;
const turn = new Float64Array(4);

/** Node by node: the turn as its axis times its angle, the shift, and the change of scale and of each morph. */
export function difference(pose: Pose, base: Pose): number[] {
  const numbers: number[] = [];
  pose.nodes.forEach((own, node) => {
    const other = base.nodes[node] ?? own;
    quat.multiply(turn, own.rotation, quat.invert(turn, other.rotation));
    const [x = 0, y = 0, z = 0, w = 1] = turn;
    const sine = Math.hypot(x, y, z);
    const angle = sine > 0 ? (2 * Math.atan2(sine, Math.abs(w))) / (w < 0 ? -sine : sine) : 0;
    numbers.push(x * angle, y * angle, z * angle);
    for (const path of STRAIGHT_PATHS)
      own[path].forEach((value, index) => numbers.push(value - (other[path][index] ?? 0)));
  });
  return numbers;
}

const STRAIGHT_PATHS = ['translation', 'scale', 'weights'] as const;

/** Adds so much of one difference, and so much of another. */
export function addDifference(
  pose: Pose,
  one: readonly number[],
  share: number,
  other = one,
  otherShare = 0,
): Pose {
  let at = 0;
  const next = (): number => (one[at] ?? 0) * share + (other[at++] ?? 0) * otherShare;
  for (const own of pose.nodes) {
    const [x, y, z] = [next(), next(), next()];
    const angle = Math.sqrt(x * x + y * y + z * z);
    if (angle > 0) {
      const sine = Math.sin(angle / 2) / angle;
      quat.multiply(
        own.rotation,
        quat.set(turn, x * sine, y * sine, z * sine, Math.cos(angle / 2)),
        own.rotation,
      );
    }
    for (const path of STRAIGHT_PATHS) {
      const values = own[path];
      for (let index = 0; index < values.length; index++)
        values[index] = (values[index] ?? 0) + next();
    }
  }
  return pose;
}

/** Gives a fresh pose for so many seconds from now. */
type PoseAt = (seconds: number) => Pose;

/** The pose, and the pose a moment on. The lesser of two steps counts, so that a stepped key or a loop's seam is not taken for speed. */
function movingPose(poseAt: PoseAt, side: 1 | -1): [now: Pose, next: Pose] {
  const [now, near, far] = [poseAt(0), poseAt(side * MOMENT), poseAt(2 * side * MOMENT)];
  const second = difference(far, near);
  const step = difference(near, now).map((first, index) => {
    const other = second[index] ?? 0;
    return first * other <= 0 ? 0 : Math.abs(first) < Math.abs(other) ? first : other;
  });
  return [now, addDifference(far.copy(now), step, side)];
}

export function inertiaBetween(old: PoseAt, fresh: PoseAt, seconds: number, travel: Vec3): Inertia {
  const [[oldNow, oldNext], [freshNow, freshNext]] = [movingPose(old, -1), movingPose(fresh, 1)];
  const offsets = difference(oldNow, freshNow);
  const velocities = difference(oldNext, freshNext).map((next, index, all) => {
    const change = next - (offsets[index] ?? 0);
    // Half a turn one way and half a turn the other are the same offset, and no speed at all.
    return Math.abs(change) > Math.PI && Math.abs(all[index] ?? 0) <= Math.PI ? 0 : change / MOMENT;
  });
  return { seconds, elapsed: 0, offsets, velocities, travel };
}

/** The old velocity is spent within this many seconds, however long the blend, or a swinging limb would overshoot. */
export const LONGEST_CARRY = 0.2;

/** How much of the offset is left, and for how many seconds' worth the velocity has carried the pose. Both end at rest. */
export function inertiaLeft(elapsed: number, seconds: number): [offset: number, carried: number] {
  const [share, spent] = [
    Math.min(1, elapsed / seconds),
    Math.min(1, elapsed / Math.min(seconds, LONGEST_CARRY)),
  ];
  return [(1 - share) ** 2 * (1 + 2 * share), elapsed * (1 - spent) ** 3];
}

export function addInertia(pose: Pose, { seconds, elapsed, offsets, velocities }: Inertia): void {
  if (elapsed >= seconds) return;
  const [offset, carried] = inertiaLeft(elapsed, seconds);
  addDifference(pose, offsets, offset, velocities, carried);
}

/** Moves time on, and adds to `rootMotion` how far the entity coasts meanwhile. */
export function coast(inertia: Inertia, step: number, rootMotion: Vec3): void {
  const { seconds, travel } = inertia;
  const coasted = (): number => {
    const share = Math.min(1, inertia.elapsed / seconds);
    return seconds * (share - share ** 3 + share ** 4 / 2);
  };
  const before = coasted();
  inertia.elapsed += step;
  vec3.scaleAndAdd(rootMotion, rootMotion, travel, coasted() - before);
}

/** A layer as it was, or will be, a moment from now. */
export function shifted(takes: readonly Take[], seconds: number): Take[] {
  const later = <Timed extends { elapsed: number }>(timed: Timed): Timed => ({
    ...timed,
    elapsed: Math.max(0, timed.elapsed + seconds),
  });
  return takes.map(({ playback, share, inertia }) => {
    const { blending, speed = 0 } = playback ?? {};
    return {
      share: later(share),
      inertia: inertia && later(inertia),
      playback: playback && {
        ...playback,
        position: playback.position + (seconds < 0 ? playback.lastRate : speed) * seconds,
        weight: later(playback.weight),
        blending: blending && {
          ...blending,
          cycle: blending.cycle + blending.cadence * speed * seconds,
          clock: blending.clock + speed * seconds,
          shares: blending.shares.map(
            (share, index) => share + (blending.shareDrift[index] ?? 0) * seconds,
          ),
        },
      },
    };
  });
}
