import { memoize } from '../../collections.ts';
import type { Picture } from '../look/look.ts';
import { CLEAR, channelsOf, type Palette } from '../look/palette.ts';

/** Made from bytes, so that it holds on either byte order. */
const wordsOf = memoize((palette: Palette): Uint32Array => {
  const bytes = palette.flatMap((colour) => [...channelsOf(colour), 255]);
  return new Uint32Array(Uint8Array.from(bytes).buffer);
});

/** Four bytes a pixel, transparent where nothing was drawn. */
export function rgbaOf({ pixels }: Picture, palette: Palette): Uint8ClampedArray<ArrayBuffer> {
  const words = wordsOf(palette);
  const rgba = new Uint32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    const index = pixels[at] ?? CLEAR;
    if (index !== CLEAR) rgba[at] = words[index] ?? 0;
  }
  return new Uint8ClampedArray(rgba.buffer);
}
