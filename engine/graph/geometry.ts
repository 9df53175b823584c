import type { Point } from '../../runtime/behavior/world.ts';

/** By its centre. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A quadratic curve from the rim of one box to the rim of another. */
export interface Curve {
  start: Point;
  control: Point;
  end: Point;
}

export function overlaps(one: Box, other: Box, gap = 0): boolean {
  return (
    Math.abs(one.x - other.x) < (one.width + other.width) / 2 + gap &&
    Math.abs(one.y - other.y) < (one.height + other.height) / 2 + gap
  );
}

function contains(box: Box, [x, y]: Point, gap = 0): boolean {
  return overlaps(box, { x, y, width: 0, height: 0 }, gap);
}

function rimTowards(box: Box, [x, y]: Point, gap: number): Point {
  const [dx, dy] = [x - box.x, y - box.y];
  const share = Math.min(
    (box.width / 2 + gap) / Math.abs(dx),
    (box.height / 2 + gap) / Math.abs(dy),
    1,
  );
  return [box.x + dx * share, box.y + dy * share];
}

export function pointOn({ start, control, end }: Curve, share: number): Point {
  const mix = (axis: 0 | 1): number =>
    (1 - share) ** 2 * start[axis] +
    2 * share * (1 - share) * control[axis] +
    share ** 2 * end[axis];
  return [mix(0), mix(1)];
}

function normalOf([fromX, fromY]: Point, [toX, toY]: Point): Point {
  const length = Math.hypot(toX - fromX, toY - fromY) || 1;
  return [(toY - fromY) / length, (fromX - toX) / length];
}

function bent(from: Box, to: Box, bend: number): Curve {
  const [normalX, normalY] = normalOf([from.x, from.y], [to.x, to.y]);
  // The ends are aimed as for a gentler bend, or the edges of a hub would meet at its rim.
  const aim = (share: number): Point => [
    (from.x + to.x) / 2 + normalX * bend * share,
    (from.y + to.y) / 2 + normalY * bend * share,
  ];
  return {
    start: rimTowards(from, aim(0.55), 1),
    control: aim(1),
    end: rimTowards(to, aim(0.55), 3),
  };
}

const SAMPLES = Array.from({ length: 15 }, (_, index) => (index + 1) / 16);
const BENDS = { alone: [0, 60, -60, 110, -110, 170, -170], paired: [24, 70, -50, 120, -100, 180] };

/** The gentlest curve that misses the other boxes. One of two opposite edges keeps to its own side. */
export function curveBetween(
  from: Box,
  to: Box,
  hasOpposite: boolean,
  obstacles: readonly Box[],
): Curve {
  const bends = hasOpposite ? BENDS.paired : BENDS.alone;
  const others = obstacles.filter((box) => box !== from && box !== to);
  const isClear = (curve: Curve): boolean =>
    SAMPLES.every((share) => {
      const point = pointOn(curve, share);
      return !others.some((box) => contains(box, point, 6));
    });
  if (others.length === 0) return bent(from, to, bends[0] ?? 0);
  return bent(from, to, bends.find((bend) => isClear(bent(from, to, bend))) ?? bends[0] ?? 0);
}

export function pathOf({ start, control, end }: Curve): string {
  return `M${start.join()} Q${control.join()} ${end.join()}`;
}

export function arrowheadOf({ control, end }: Curve): string {
  const [normalX, normalY] = normalOf(control, end);
  const corner = (side: number): string =>
    `${end[0] + normalY * 9 + normalX * side},${end[1] - normalX * 9 + normalY * side}`;
  return `M${end.join()} L${corner(4)} L${corner(-4)} Z`;
}

const LABEL_SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78];
const LABEL_OFFSETS = [0, 0.5, 1];

/** A free place for a label on or just beside a curve, or null. */
export function placeLabel(
  curve: Curve,
  width: number,
  height: number,
  isFree: (box: Box) => boolean,
): Box | null {
  const [normalX, normalY] = normalOf(curve.start, curve.end);
  for (const offset of LABEL_OFFSETS) {
    for (const share of LABEL_SHARES) {
      const [x, y] = pointOn(curve, share);
      const box = {
        x: x + (normalX * offset * width) / 2,
        y: y + (normalY * offset * height) / 2,
        width,
        height,
      };
      if (isFree(box)) return box;
    }
  }
  return null;
}
