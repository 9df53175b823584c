import type { Coat, Picture } from '../look/look.ts';
import { CLEAR, RAMP_LENGTH, rampOf } from '../look/palette.ts';

/** The point that a texture is tiled from, and the ball that a shaded coat is lit as. */
export interface Anchor {
  x: number;
  y: number;
  radius: number;
}

/** Where the highlight of a shaded coat is, in radii up and to the left of the centre. */
const HIGHLIGHT = 0.35;

/** A picture that is painted a row at a time. Whatever falls outside it is cut off. */
export class Canvas implements Picture {
  readonly pixels: Uint8Array;
  /** The width of a line that the game draws one pixel wide. */
  readonly hairline: number;

  /** `grain` is the size here of one of the game's pixels, which fuzz, outlines and textures count in. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly grain: number,
  ) {
    this.pixels = new Uint8Array(width * height).fill(CLEAR);
    this.hairline = Math.max(1, Math.round(grain * 0.75));
  }

  /** Paints from `left` up to `right`. Both are whole numbers. */
  flat(row: number, left: number, right: number, colour: number): void {
    const start = row * this.width;
    const [from, to] = [Math.max(0, left), Math.min(this.width, right)];
    if (from < to) this.pixels.fill(colour, start + from, start + to);
  }

  coat(row: number, left: number, right: number, coat: Coat, anchor: Anchor): void {
    const ramp = coat.isShaded ? rampOf(coat.colour) : null;
    if (coat.texture) this.textured(row, left, right, coat.texture, anchor);
    else if (ramp !== null) this.shaded(row, left, right, ramp, anchor);
    else this.flat(row, left, right, coat.colour);
  }

  /** How far fuzz shifts a row. It depends on the row's place in its shape, so fur does not flicker. */
  shift(fuzz: number, seed: number, rowInShape: number): number {
    if (fuzz <= 0) return 0;
    let hash = Math.imul(Math.floor(rowInShape / this.grain) + seed * 131, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    return (((hash >>> 16) % (fuzz + 1)) - fuzz / 2) * this.grain;
  }

  private textured(row: number, left: number, right: number, from: Picture, anchor: Anchor): void {
    const { pixels, grain } = this;
    const { width, height, pixels: texels } = from;
    const [first, end] = [Math.max(0, left), Math.min(this.width, right)];
    const texelRow = wrapped(Math.floor((row - Math.round(anchor.y)) / grain), height) * width;
    const step = (1 / grain) % width;
    const start = row * this.width;
    let across = wrapped((first - Math.round(anchor.x)) / grain, width);
    for (let at = start + first; at < start + end; at++) {
      pixels[at] = texels[texelRow + (across | 0)] ?? 0;
      across += step;
      if (across >= width) across -= width;
    }
  }

  private shaded(row: number, left: number, right: number, ramp: number, anchor: Anchor): void {
    const { pixels } = this;
    const lightX = anchor.x - anchor.radius * HIGHLIGHT;
    const down = row - (anchor.y - anchor.radius * HIGHLIGHT);
    const shadesPerPixel = RAMP_LENGTH / (anchor.radius * (1 + 2 * HIGHLIGHT));
    const [start, end] = [row * this.width, Math.min(this.width, right)];
    for (let x = Math.max(0, left); x < end; x++) {
      const shade = Math.sqrt((x - lightX) * (x - lightX) + down * down) * shadesPerPixel;
      pixels[start + x] = ramp + Math.min(RAMP_LENGTH - 1, shade | 0);
    }
  }
}

function wrapped(value: number, period: number): number {
  return ((value % period) + period) % period;
}
