import { applyPalette, quantize } from 'gifenc';
import type { GifFilm } from './gif.ts';

const COLOURS = 256;

/** Adds a picture in full colour, with a palette of its own. */
export function addTrueColour(
  gif: GifFilm,
  width: number,
  height: number,
  rgba: Uint8ClampedArray,
): void {
  const colours = quantize(rgba, COLOURS);
  const palette = Array.from({ length: COLOURS }, (_, index) =>
    (colours[index] ?? []).reduce((packed, part) => packed * 256 + part, 0),
  );
  gif.add({ width, height, pixels: applyPalette(rgba, colours) }, palette);
}
