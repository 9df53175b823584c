import { quat, vec3 } from 'gl-matrix';
import type { Track, Vec3 } from '../../runtime/clips/model.ts';
import type { Span } from './curves.ts';
import type { Bone } from './outline.ts';
import { UNITS_PER_BLOCK, byAxis, toModelAngles, toModelPoint, toModelRotation } from './space.ts';

export type Channel = 'position' | 'rotation' | 'scale';

interface Sample {
  time: number;
  /** As keyed. */
  keyed: Vec3;
  /** As the track holds it. */
  value: number[];
}

/** How far a track may stray: 0.1 degree, a hundredth of a unit, a thousandth of the size. */
const TOLERANCES = {
  rotation: 0.1 * (Math.PI / 360),
  position: 0.01 / UNITS_PER_BLOCK,
  scale: 0.001,
};

/** Uneven, so that no regular wave passes through all three unseen. */
const TEST_SHARES = [0.5, 0.21, 0.83];

/** Two rotations alone cannot tell a whole turn from none. */
const WIDEST_DEGREES = 90;

const SHORTEST_SECONDS = 0.001;
const TIMED_SECONDS = 1 / 30;

/** A bone scaled to nothing would have a matrix with no inverse. */
const SMALLEST_SCALE = 1e-5;

function trackValue(channel: Channel, bone: Bone, keyed: Vec3): number[] {
  if (channel === 'scale')
    return keyed.map((scale) => (Math.abs(scale) < SMALLEST_SCALE ? SMALLEST_SCALE : scale));
  // Angles add to the rest angles axis by axis, which is not one rotation after another.
  if (channel === 'rotation')
    return toModelRotation(byAxis((axis) => bone.degrees[axis] + keyed[axis]));
  return toModelPoint(byAxis((axis) => bone.offset[axis] + keyed[axis]));
}

function strayOf(
  channel: Channel,
  from: number[],
  to: number[],
  share: number,
  wanted: number[],
): number {
  if (channel !== 'rotation') return vec3.distance(vec3.lerp([0, 0, 0], from, to, share), wanted);
  const played = quat.slerp([0, 0, 0, 1], from, to, share);
  return Math.sqrt(Math.max(0, 1 - quat.dot(played, wanted) ** 2));
}

/** A span that depends on the time is halved until its pieces are short enough, however straight. */
export function fewestKeys(spans: readonly Span[]): number {
  return spans
    .filter(({ isTimed }) => isTimed)
    .reduce(
      (sum, { from, to }) =>
        sum + 2 ** Math.ceil(Math.log2(Math.max(1, (to - from) / TIMED_SECONDS))),
      0,
    );
}

/**
 * A linear track that follows the spans, with keys only where they bend. A jump is two keys at one
 * time. With `takesShortestWay`, fixed rotations are left for the engine to join.
 */
export function bake(
  spans: readonly Span[],
  bone: Bone,
  channel: Channel,
  takesShortestWay: boolean,
  onKey: () => void,
): Track {
  const kept: Sample[] = [];

  function sample(span: Span, time: number): Sample {
    const keyed = span.at(time);
    return { time, keyed, value: trackValue(channel, bone, keyed) };
  }

  function keep(next: Sample): void {
    onKey();
    const isSame = (other: Sample | undefined): boolean =>
      other?.value.every((part, index) => Math.abs(part - (next.value[index] ?? 0)) < 1e-9) ??
      false;
    const last = kept.at(-1);
    if (isSame(last) && (last?.time === next.time || isSame(kept.at(-2)))) kept.pop();
    kept.push(next);
  }

  function isStraight(span: Span, from: Sample, to: Sample): boolean {
    const gap = to.time - from.time;
    if (gap <= SHORTEST_SECONDS || (takesShortestWay && !span.isTimed)) return true;
    if (span.isTimed && gap > TIMED_SECONDS) return false;
    if (channel === 'rotation' && vec3.distance(from.keyed, to.keyed) > WIDEST_DEGREES)
      return false;
    return TEST_SHARES.every((share) => {
      const { value } = sample(span, from.time + gap * share);
      return strayOf(channel, from.value, to.value, share, value) <= TOLERANCES[channel];
    });
  }

  function follow(span: Span, from: Sample, to: Sample): void {
    if (isStraight(span, from, to)) return keep(to);
    const middle = sample(span, (from.time + to.time) / 2);
    follow(span, from, middle);
    follow(span, middle, to);
  }

  for (const span of spans) {
    const start = sample(span, span.from);
    keep(start);
    if (span.to > span.from) follow(span, start, sample(span, span.to));
  }
  return {
    node: bone.node,
    path: channel === 'position' ? 'translation' : channel,
    interpolation: 'LINEAR',
    times: Float32Array.from(kept, ({ time }) => time),
    values: Float32Array.from(kept.flatMap(({ value }) => value)),
    ...(channel === 'rotation' && {
      angles: Float32Array.from(kept.flatMap(({ keyed }) => toModelAngles(keyed))),
    }),
  };
}
