export interface Point {
  frame: number;
  value: number;
}

function slope(from: Point, to: Point): number {
  return (to.value - from.value) / (to.frame - from.frame);
}

/** Flat at ends, peaks and holds, so the curve overshoots only where a key says so. */
function tangent(before: Point | undefined, point: Point, after: Point | undefined): number {
  if (!before || !after) return 0;
  const [incoming, outgoing] = [slope(before, point), slope(point, after)];
  return incoming * outgoing <= 0 ? 0 : (2 * incoming * outgoing) / (incoming + outgoing);
}

/** A monotone cubic through points that are in frame order. */
export function sampleCurve(points: readonly Point[], frame: number): number {
  const index = points.findLastIndex((point) => point.frame <= frame);
  const [from, to] = [points[index], points[index + 1]];
  if (!from) throw new RangeError(`No key at or before frame ${frame}`);
  if (!to) return from.value;
  const span = to.frame - from.frame;
  const t = (frame - from.frame) / span;
  const leaving = tangent(points[index - 1], from, to) * span;
  const arriving = tangent(from, to, points[index + 2]) * span;
  const eased = (to.value - from.value) * t * t * (3 - 2 * t);
  return from.value + eased + t * (1 - t) * (leaving * (1 - t) - arriving * t);
}
