import { clamp } from '../../runtime/common/collections.ts';

/** Calls back with the seconds since the last frame, until the returned function is called. */
export function onEachFrame(callback: (seconds: number) => void): () => void {
  let before = performance.now();
  let request = requestAnimationFrame(function onFrame(now) {
    request = requestAnimationFrame(onFrame);
    // A hidden window gets no frames; it should not catch up when it is shown again.
    const seconds = clamp(now - before, 0, 250) / 1000;
    before = now;
    callback(seconds);
  });
  return () => cancelAnimationFrame(request);
}
