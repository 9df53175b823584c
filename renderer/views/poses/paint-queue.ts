import { drawThumbnail } from '../stage/thumbnail.ts';

/** The share of a screen refresh that thumbnails may take, so that hundreds hold nothing up. */
const SLICE_MILLISECONDS = 6;
/** On a slow machine one alone overruns the slice, and one for each refresh would take for ever. */
const FEWEST_AT_A_TIME = 8;

/** The frame that each canvas is still to show. */
const wanted = new Map<Element, number>();
const onScreen = new Set<HTMLCanvasElement>();
let isScheduled = false;

function paintSome(): void {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  isScheduled = false;
  let painted = 0;
  for (const canvas of onScreen) {
    if (painted++ >= FEWEST_AT_A_TIME && performance.now() > deadline) return schedule();
    const frame = wanted.get(canvas);
    forget(canvas);
    if (frame !== undefined) drawThumbnail(canvas, frame);
  }
}

function schedule(): void {
  if (!isScheduled) requestAnimationFrame(paintSome);
  isScheduled = true;
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!(target instanceof HTMLCanvasElement)) continue;
    if (isIntersecting && wanted.has(target)) onScreen.add(target);
    else onScreen.delete(target);
  }
  schedule();
});

function forget(canvas: HTMLCanvasElement): void {
  wanted.delete(canvas);
  onScreen.delete(canvas);
  observer.unobserve(canvas);
}

/** Draws a frame once the canvas is on screen and there is time. The returned function calls that off. */
export function paintWhenSeen(canvas: HTMLCanvasElement, frame: number): () => void {
  wanted.set(canvas, frame);
  observer.observe(canvas);
  return () => forget(canvas);
}
