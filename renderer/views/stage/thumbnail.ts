import { USUAL_VIEWPOINT } from '../../../engine/ballz/camera.ts';
import { portrait } from '../../../engine/ballz/film.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import { currentFigure } from '../../scope/look.ts';
import { blit } from './blit.ts';

/** Drawn any smaller, outlines and whiskers would be all that one sees. */
const SMALLEST_DRAWING = 160;

/**
 * Fills a canvas with the pet in one frame: its real look if it has one, else plain balls. A missing
 * frame leaves it empty. Draw again when `useLook()` changes.
 */
export function drawThumbnail(canvas: HTMLCanvasElement, frame: number): void {
  const { width, height } = canvas;
  const [context, pet] = [canvas.getContext('2d'), currentFigure()];
  context?.reset();
  const view = pet && viewOfFrame(pet.frames, frame);
  if (!context || !view || width === 0 || height === 0) return;
  const times = Math.ceil(SMALLEST_DRAWING / Math.max(width, height));
  const framing = { ...USUAL_VIEWPOINT, width: width * times, height: height * times };
  blit(context, portrait(pet, view, framing), pet.look.palette, canvas);
}
