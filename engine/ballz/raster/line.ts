import type { Line } from '../look/look.ts';
import type { Anchor, Canvas } from './canvas.ts';

type Stroke = Pick<Line, 'coat' | 'fuzz' | 'leftEdge' | 'rightEdge'>;

const CORNERS = 4;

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
  // Round the band and back to the first corner, so that the sides from even corners are the long ones.
  const xs = new Float64Array(CORNERS + 1);
  const ys = new Float64Array(CORNERS + 1);
  [from, to, to, from, from].forEach(({ x, y, radius }, corner) => {
    const reach = corner % CORNERS < 2 ? radius : -radius;
    xs[corner] = x + acrossX * reach;
    ys[corner] = y + acrossY * reach;
  });
  const top = Math.max(0, Math.floor(Math.min(...ys)));
  const bottom = Math.min(canvas.height, Math.ceil(Math.max(...ys)));

  for (let row = top; row < bottom; row++) {
    const y = row + 0.5;
    let least = Infinity;
    let most = -Infinity;
    let isLeftLong = false;
    let isRightLong = false;
    for (let corner = 0; corner < CORNERS; corner++) {
      const startY = ys[corner] ?? 0;
      const endY = ys[corner + 1] ?? 0;
      if (startY <= y === endY <= y) continue;
      const startX = xs[corner] ?? 0;
      const x = startX + (((xs[corner + 1] ?? 0) - startX) * (y - startY)) / (endY - startY);
      if (x < least) {
        least = x;
        isLeftLong = corner % 2 === 0;
      }
      if (x > most) {
        most = x;
        isRightLong = corner % 2 === 0;
      }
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
  paintBand(canvas, { x: from.x, y: from.y, radius }, { x: to.x, y: to.y, radius }, stroke, 0);
}
