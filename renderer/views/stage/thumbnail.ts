import { USUAL_VIEWPOINT, towardsViewer } from '../../../engine/ballz/camera.ts';
import { portrait } from '../../../engine/ballz/film.ts';
import type { Gaze } from '../../../engine/ballz/gaze.ts';
import { figureOf } from '../../../engine/ballz/look/figure.ts';
import { rasterise } from '../../../engine/ballz/raster/rasterise.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import { currentFigure } from '../../scope/look.ts';
import { blit } from './blit.ts';
import { reachOfPet } from './draw.ts';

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

/** The same at one scale for every frame, as a moving picture needs. */
export function drawFilmFrame(canvas: HTMLCanvasElement, frame: number, gaze?: Gaze): void {
  const { width, height } = canvas;
  const [context, pet] = [canvas.getContext('2d'), currentFigure()];
  context?.reset();
  const view = pet && viewOfFrame(pet.frames, frame);
  if (!context || !view) return;
  const scale = Math.min(width / 1.8, height / 1.4) / reachOfPet(pet);
  const camera = { ...USUAL_VIEWPOINT, focus: view.focus, scale, width, height };
  const figure = figureOf(pet, { ...view, gaze }, towardsViewer(camera));
  blit(context, rasterise(pet.look, figure, camera), pet.look.palette, canvas);
}
