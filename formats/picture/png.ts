import { encode } from 'fast-png';
import type { Picture } from '../../engine/ballz/look/look.ts';
import type { Palette } from '../../engine/ballz/look/palette.ts';
import { rgbaOf } from '../../engine/ballz/raster/rgba.ts';

/** Transparent around the pet. */
export function writePng(picture: Picture, palette: Palette): Uint8Array {
  const { width, height } = picture;
  return encode({ width, height, data: rgbaOf(picture, palette), channels: 4 });
}
