import type { Picture } from '../../../engine/ballz/look/look.ts';
import type { Palette } from '../../../engine/ballz/look/palette.ts';
import { rgbaOf } from '../../../engine/ballz/raster/rgba.ts';

/** Pixels cannot be put over a background, or scaled, except by way of another canvas. */
let scratch: CanvasRenderingContext2D | null = null;
let image: ImageData | null = null;

/** Draws a picture smoothly scaled to `width` by `height`, over what is there. */
export function blit(
  context: CanvasRenderingContext2D,
  picture: Picture,
  palette: Palette,
  { width, height }: { width: number; height: number },
): void {
  scratch ??= document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  if (!scratch) return;
  const { canvas } = scratch;
  if (canvas.width !== picture.width) canvas.width = picture.width;
  if (canvas.height !== picture.height) canvas.height = picture.height;
  if (image?.width !== picture.width || image.height !== picture.height)
    image = new ImageData(picture.width, picture.height);
  rgbaOf(picture, palette, image.data);
  scratch.putImageData(image, 0, 0);
  // Up to half size, the cheap filter already takes in every pixel.
  const shrinkage = picture.width / context.canvas.width;
  context.imageSmoothingQuality = shrinkage > 2 ? 'high' : 'low';
  context.drawImage(canvas, 0, 0, width, height);
}
