import type { Line } from '../look/look.ts';
import type { Anchor, Canvas } from './canvas.ts';

type Stroke = Pick<Line, 'coat' | 'fuzz' | 'leftEdge' | 'rightEdge'>;

/** Paints a band that tapers from one end's radius to the other's. Only its long sides get an edge. */
export function paintBand(
  canvas: Canvas,
  from: Anchor,
  to: Anchor,
  { coat, fuzz, leftEdge, rightEdge }: Stroke,
  seed: number,
): void {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length === 0) return;
  const [acrossX, acrossY] = [(from.y - to.y) / length, (to.x - from.x) / length];
  const corner = ({ x, y, radius }: Anchor, side: number) => ({
    x: x + acrossX * radius * side,
    y: y + acrossY * radius * side,
  });
  const [a, b, c, d] = [corner(from, 1), corner(to, 1), corner(to, -1), corner(from, -1)];
  const sides = [
    { start: a, end: b, isLong: true },
    { start: b, end: c, isLong: false },
    { start: c, end: d, isLong: true },
    { start: d, end: a, isLong: false },
  ];
  const top = Math.max(0, Math.floor(Math.min(a.y, b.y, c.y, d.y)));
  const bottom = Math.min(canvas.height, Math.ceil(Math.max(a.y, b.y, c.y, d.y)));

  for (let row = top; row < bottom; row++) {
    const y = row + 0.5;
    let least = Infinity;
    let most = -Infinity;
    let isLeftLong = false;
    let isRightLong = false;
    for (const { start, end, isLong } of sides) {
      if (start.y <= y === end.y <= y) continue;
      const x = start.x + ((end.x - start.x) * (y - start.y)) / (end.y - start.y);
      if (x < least) isLeftLong = isLong;
      if (x > most) isRightLong = isLong;
      least = Math.min(least, x);
      most = Math.max(most, x);
    }
    const shift = canvas.shift(fuzz, seed, y - from.y);
    const left = Math.round(least + shift);
    const right = Math.round(most + shift);
    if (left >= right) continue;
    canvas.coat(row, left, right, coat, from);
    const edge = Math.min(canvas.hairline, right - left);
    if (isLeftLong && leftEdge !== null) canvas.flat(row, left, left + edge, leftEdge);
    if (isRightLong && rightEdge !== null) canvas.flat(row, right - edge, right, rightEdge);
  }
}

export function paintHair(canvas: Canvas, from: Anchor, to: Anchor, colour: number): void {
  // A little over the width, so that a slanting hair has no gaps.
  const radius = canvas.hairline / 2 + 0.05;
  const stroke = { coat: { colour, texture: null }, fuzz: 0, leftEdge: null, rightEdge: null };
  paintBand(canvas, { ...from, radius }, { ...to, radius }, stroke, 0);
}
