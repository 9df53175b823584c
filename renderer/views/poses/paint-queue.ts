/** The share of a screen refresh that thumbnails may take, so that hundreds hold nothing up. */
const SLICE_MILLISECONDS = 6;
/** On a slow machine one alone overruns the slice, and one for each refresh would take for ever. */
const FEWEST_AT_A_TIME = 8;

/** What each canvas is still to have drawn on it. */
const wanted = new Map<Element, () => void>();
/** Those that are drawn again and again, each in its turn. */
const moving = new WeakSet<Element>();
const onScreen = new Set<HTMLCanvasElement>();
let isScheduled = false;

function paintSome(): void {
  const deadline = performance.now() + SLICE_MILLISECONDS;
  isScheduled = false;
  let painted = 0;
  for (const canvas of [...onScreen]) {
    const isMoving = moving.has(canvas);
    if (painted++ >= (isMoving ? 1 : FEWEST_AT_A_TIME) && performance.now() > deadline) break;
    const draw = wanted.get(canvas);
    onScreen.delete(canvas);
    if (isMoving) onScreen.add(canvas);
    else forget(canvas);
    draw?.();
  }
  if (onScreen.size > 0) schedule();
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

/** Draws once the canvas is on screen and there is time. The returned function calls that off. */
export function paintWhenSeen(canvas: HTMLCanvasElement, draw: () => void): () => void {
  wanted.set(canvas, draw);
  observer.observe(canvas);
  return () => forget(canvas);
}

/** The same for as long as the canvas is on screen, as often as there is time. */
export function paintWhileSeen(canvas: HTMLCanvasElement, draw: () => void): () => void {
  moving.add(canvas);
  return paintWhenSeen(canvas, draw);
}
