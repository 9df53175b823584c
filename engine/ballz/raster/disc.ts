import { OUTLINE, type Skin } from '../look/look.ts';
import type { Anchor, Canvas } from './canvas.ts';

export interface Disc extends Anchor {
  skin: Skin;
  /** Makes this disc's fuzz differ from its neighbours'. */
  seed: number;
}

/** The pixels of one row: from `left` up to `right`, and between the inner two inside the outline. */
interface Row {
  left: number;
  right: number;
  innerLeft: number;
  innerRight: number;
}

function halfChord(radius: number, down: number): number {
  return radius > Math.abs(down) ? Math.sqrt(radius * radius - down * down) : 0;
}

function rowOf(canvas: Canvas, { x, y, radius, skin, seed }: Disc, row: number): Row {
  const { outline } = skin;
  const down = row + 0.5 - y;
  const middle = x + canvas.shift(skin.fuzz, seed, down);
  const half = halfChord(radius, down);
  const left = Math.round(middle - half);
  const right = Math.round(middle + half);
  if (outline > OUTLINE.sides) {
    const inner = halfChord(radius - Math.max(1, (outline - 0.5) * canvas.grain), down);
    return {
      left,
      right,
      innerLeft: Math.round(middle - inner),
      innerRight: Math.round(middle + inner),
    };
  }
  const hasLeft = outline === OUTLINE.left || outline === OUTLINE.sides;
  const hasRight = outline === OUTLINE.right || outline === OUTLINE.sides;
  return {
    left,
    right,
    innerLeft: hasLeft ? left + canvas.hairline : left,
    innerRight: hasRight ? right - canvas.hairline : right,
  };
}

/** With a `host`, only what falls inside the host's outline is painted. */
export function paintDisc(canvas: Canvas, disc: Disc, host?: Disc): void {
  const top = Math.max(0, Math.floor(disc.y - disc.radius));
  const bottom = Math.min(canvas.height, Math.ceil(disc.y + disc.radius));
  const { coat, outlineColour } = disc.skin;
  // Bands pass anchors of this shape too, and the painters are faster when they see only one.
  const anchor = { x: disc.x, y: disc.y, radius: disc.radius };
  for (let row = top; row < bottom; row++) {
    const own = rowOf(canvas, disc, row);
    const clip = host && rowOf(canvas, host, row);
    const left = clip ? Math.max(own.left, clip.innerLeft) : own.left;
    const right = clip ? Math.min(own.right, clip.innerRight) : own.right;
    const innerLeft = Math.min(right, Math.max(left, own.innerLeft));
    const innerRight = Math.max(innerLeft, Math.min(right, own.innerRight));
    canvas.flat(row, left, innerLeft, outlineColour);
    canvas.coat(row, innerLeft, innerRight, coat, anchor);
    canvas.flat(row, innerRight, right, outlineColour);
  }
}

/** How far down a shut eye its lids meet, in radii from its centre. */
const LIDS_MEET = 0.3;

/** Covers the top of an eye. `down` is the way that the lid comes, on the screen. */
export function paintLid(
  canvas: Canvas,
  eye: Disc,
  shut: number,
  down: { x: number; y: number },
  colour: number,
): void {
  const { x, y, radius, skin } = eye;
  const length = Math.hypot(down.x, down.y) || 1;
  const edge = radius * Math.min(2 * shut - 1, shut < 1 ? 1 : LIDS_MEET);
  for (
    let row = Math.max(0, Math.floor(y - radius));
    row < Math.min(canvas.height, y + radius);
    row++
  ) {
    const { innerLeft, innerRight } = rowOf(canvas, eye, row);
    for (let column = innerLeft; column < innerRight; column++) {
      const below = ((column + 0.5 - x) * down.x + (row + 0.5 - y) * down.y) / length - edge;
      const isLash = Math.abs(below) <= canvas.hairline * 0.7;
      if (isLash || below < 0 || shut >= 1)
        canvas.flat(row, column, column + 1, isLash ? skin.outlineColour : colour);
    }
  }
}
