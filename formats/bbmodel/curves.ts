import type { Vec3 } from '../../runtime/clips/model.ts';
import { clamp } from '../../runtime/common/collections.ts';
import type { Keyframe } from './schema.ts';
import { byAxis, type Axis } from './space.ts';
import { valueAt, type Value } from './values.ts';

export type Point = [Value, Value, Value];

export interface Key {
  time: number;
  /** What the curve arrives at, and what it leaves from. The same object unless it jumps. */
  pre: Point;
  post: Point;
  frame: Keyframe;
}

/** A stretch of a channel between two keys. */
export interface Span {
  from: number;
  to: number;
  /** Molang moves it, so its ends say nothing of its middle. */
  isTimed: boolean;
  at(time: number): Vec3;
}

const isTimed = (point: Point | undefined): boolean =>
  point?.some((value) => typeof value !== 'number') ?? false;

function held(point: Point, from: number, to: number): Span {
  return {
    from,
    to,
    isTimed: isTimed(point),
    at: (time) => byAxis((axis) => valueAt(point[axis], time)),
  };
}

function cubic(start: number, first: number, second: number, end: number, share: number): number {
  const rest = 1 - share;
  return (
    rest * rest * (rest * start + 3 * share * first) +
    share * share * (3 * rest * second + share * end)
  );
}

/** A handle reaches no further in time than the other key. */
function bezier(
  { frame: one }: Key,
  { frame: other }: Key,
  axis: Axis,
  gap: number,
  share: number,
  start: number,
  end: number,
): number {
  const leaves = clamp(one.bezier_right_time[axis] / gap, 0, 1);
  const arrives = 1 + clamp(other.bezier_left_time[axis] / gap, -1, 0);
  let along = share;
  if (share > 0 && share < 1) {
    along = 0.5;
    for (let step = 0.25; step > 1e-7; step /= 2)
      along += cubic(0, leaves, arrives, 1, along) < share ? step : -step;
  }
  return cubic(
    start,
    start + one.bezier_right_value[axis],
    end + other.bezier_left_value[axis],
    end,
    along,
  );
}

/** A step holds. Otherwise either key can make the span a curve, and catmull-rom wins over bezier. */
function between(one: Key, other: Key, before: Key | undefined, after: Key | undefined): Span {
  if (one.frame.interpolation === 'step') return held(one.post, one.time, other.time);
  const kinds = [one.frame.interpolation, other.frame.interpolation];
  const [isSmooth, isBezier] = [kinds.includes('catmullrom'), kinds.includes('bezier')];
  // The curve does not look past a jump.
  const earlier = (isSmooth && one.pre === one.post && before?.post) || one.post;
  const later = (isSmooth && other.pre === other.post && after?.pre) || other.pre;
  const gap = other.time - one.time;

  function along(axis: Axis, time: number): number {
    const share = (time - one.time) / gap;
    const [start, end] = [valueAt(one.post[axis], time), valueAt(other.pre[axis], time)];
    if (isSmooth) {
      // Blockbench's tangents take no account of how far apart the keys are.
      const first = start + (end - valueAt(earlier[axis], time)) / 6;
      return cubic(start, first, end - (valueAt(later[axis], time) - start) / 6, end, share);
    }
    return isBezier
      ? bezier(one, other, axis, gap, share, start, end)
      : start + (end - start) * share;
  }

  return {
    from: one.time,
    to: other.time,
    isTimed: [earlier, one.post, other.pre, later].some(isTimed),
    at: (time) => byAxis((axis) => along(axis, time)),
  };
}

/** Covers 0 to `seconds` as Blockbench plays the keys, which are in order of time. */
export function spansOf(keys: readonly Key[], seconds: number, loops: boolean): Span[] {
  const [first, last] = [keys[0], keys.at(-1)];
  if (!first || !last) return [];
  // A loop's last key is taken for a copy of its first, so tangents wrap to the keys next to those.
  const [beforeFirst, afterLast] = loops && keys.length > 2 ? [keys.at(-2), keys[1]] : [];
  const inner = keys.flatMap((key, index) => {
    const next = keys[index + 1];
    return next
      ? [between(key, next, keys[index - 1] ?? beforeFirst, keys[index + 2] ?? afterLast)]
      : [];
  });
  const spans = [held(first.pre, 0, first.time), ...inner, held(last.post, last.time, Infinity)]
    .map((span) => ({ ...span, from: Math.max(0, span.from), to: Math.min(seconds, span.to) }))
    .filter(({ from, to }) => from < to);
  // A step lands on the key at the very end, but that key's post value is never reached.
  const final = keys.find(({ time }) => time === seconds);
  if (final) spans.push(held(final.pre, seconds, seconds));
  return spans.length > 0 ? spans : [held(first.pre, 0, 0)];
}
