import { memoize } from '../../../runtime/common/collections.ts';
import type { Picture } from '../look/look.ts';
import { CLEAR, channelsOf, type Palette } from '../look/palette.ts';

/** Made from bytes, so that it holds on either byte order. */
const wordsOf = memoize((palette: Palette): Int32Array => {
  const bytes = palette.flatMap((colour, index) =>
    index === CLEAR ? [0, 0, 0, 0] : [...channelsOf(colour), 255],
  );
  return new Int32Array(Uint8Array.from(bytes).buffer);
});

/** Four bytes a pixel, transparent where nothing was drawn. An animation saves time by reusing `rgba`. */
export function rgbaOf(
  { pixels }: Picture,
  palette: Palette,
  rgba: Uint8ClampedArray = new Uint8ClampedArray(pixels.length * 4),
): Uint8ClampedArray {
  const words = wordsOf(palette);
  const { length } = pixels;
  const target = new Int32Array(rgba.buffer, rgba.byteOffset, length);
  for (let at = 0; at < length; at++) target[at] = words[pixels[at] ?? 0] ?? 0;
  return rgba;
}
