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

const FRACTION_BITS = 16;
/** Below this many pixels, a call of `fill` costs more than a loop. */
const SHORT_RUN = 24;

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
    if (!this.shows(left, right)) return;
    const { pixels } = this;
    const from = (row * this.width + Math.max(0, left)) | 0;
    const to = (row * this.width + Math.min(this.width, right)) | 0;
    if (to - from > SHORT_RUN) pixels.fill(colour, from, to);
    else for (let at = from; at < to; at++) pixels[at] = colour;
  }

  coat(row: number, left: number, right: number, coat: Coat, anchor: Anchor): void {
    if (!this.shows(left, right)) return;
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

  private shows(left: number, right: number): boolean {
    return left < right && left < this.width && right > 0;
  }

  private textured(row: number, left: number, right: number, from: Picture, anchor: Anchor): void {
    const { pixels, grain } = this;
    const { width, height, pixels: texels } = from;
    const first = Math.max(0, left);
    const end = (row * this.width + Math.min(this.width, right)) | 0;
    const down = wrapped(Math.floor((row - Math.round(anchor.y)) / grain), height);
    const texelRow = (down * width) | 0;
    // Most of a frame's time is spent in this loop, so it counts in whole numbers.
    const bits = FRACTION_BITS;
    const clear = CLEAR;
    const period = width << bits;
    const step = (wrapped(1 / grain, width) * (1 << FRACTION_BITS)) | 0;
    let across =
      (wrapped((first - Math.round(anchor.x)) / grain, width) * (1 << FRACTION_BITS)) | 0;
    for (let at = (row * this.width + first) | 0; at < end; at++) {
      if (across >= period) across -= period;
      const texel = texels[texelRow + (across >> bits)] ?? 0;
      if (texel !== clear) pixels[at] = texel;
      across += step;
    }
  }

  private shaded(row: number, left: number, right: number, ramp: number, anchor: Anchor): void {
    const { pixels } = this;
    const lightX = anchor.x - anchor.radius * HIGHLIGHT;
    const down = row - (anchor.y - anchor.radius * HIGHLIGHT);
    const shadesPerPixel = RAMP_LENGTH / (anchor.radius * (1 + 2 * HIGHLIGHT));
    const start = row * this.width;
    const end = Math.min(this.width, right);
    for (let x = Math.max(0, left); x < end; x++) {
      const shade = Math.sqrt((x - lightX) * (x - lightX) + down * down) * shadesPerPixel;
      pixels[start + x] = ramp + Math.min(RAMP_LENGTH - 1, shade | 0);
    }
  }
}

function wrapped(value: number, period: number): number {
  return value - Math.floor(value / period) * period;
}
