import { FRAMES_PER_SECOND, ticksIn } from '../../runtime/controller/player.ts';
import { axesOf, towardsViewer, type Viewpoint } from './camera.ts';
import type { FrameSet } from './frames.ts';
import type { Performance } from './glue.ts';
import { figureOf, shownParts, type Pet } from './look/figure.ts';
import type { Picture } from './look/look.ts';
import { rasterise } from './raster/rasterise.ts';
import { minus, plus, unrotate } from './rotation.ts';
import { viewOfPerformance, type View } from './view.ts';

export interface Framing extends Viewpoint {
  width: number;
  height: number;
}

export const USUAL_PICTURE_SIZE = 400;
export const LONGEST_FILM_SECONDS = 60;

/** The share of the picture's width or height that the pet fills. */
const FILL = 0.92;

/** A view for each tick, up to the longest film. Null where a frame is missing. */
export function viewsOfPerformance(performance: Performance, frames: FrameSet): (View | null)[] {
  const length = Math.min(
    ticksIn(performance.timeline.seconds),
    LONGEST_FILM_SECONDS * FRAMES_PER_SECOND,
  );
  return Array.from({ length }, (_, tick) => {
    const view = viewOfPerformance(performance, frames, tick);
    // A picture has no floor to go by, so a camera that rose with the pet would hide its jumps.
    return view && { ...view, focus: { ...view.focus, y: 0 } };
  });
}

/** A picture of each view, all at the one scale at which the pet just fits in every picture. */
export function* film(pet: Pet, views: readonly View[], framing: Framing): Generator<Picture> {
  const [axes, toViewer] = [axesOf(framing), towardsViewer(framing)];
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const view of views) {
    for (const { centre, size } of shownParts(pet.look, figureOf(pet, view, toViewer))) {
      const { x, y } = unrotate(axes, minus(centre, view.focus));
      [left, right] = [Math.min(left, x - size / 2), Math.max(right, x + size / 2)];
      [top, bottom] = [Math.min(top, y - size / 2), Math.max(bottom, y + size / 2)];
    }
  }
  // A creature can be wholly out of sight, as in its hole.
  if (!(left < right && top < bottom)) [left, right, top, bottom] = [-1, 1, -1, 1];
  const scale = FILL * Math.min(framing.width / (right - left), framing.height / (bottom - top));
  for (const view of views) {
    const focus = plus(plus(view.focus, axes.x, (left + right) / 2), axes.y, (top + bottom) / 2);
    yield rasterise(pet.look, figureOf(pet, view, toViewer), { ...framing, focus, scale });
  }
}

/** The pet in one view, filling the picture. */
export function portrait(pet: Pet, view: View, framing: Framing): Picture {
  const [picture] = film(pet, [view], framing);
  return picture as Picture;
}
