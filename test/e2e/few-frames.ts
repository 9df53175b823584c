/**
 * In the page: slows whatever asks for frame after frame to about six a second, and leaves a single
 * request alone. Drawing in software at full rate would take both cores, and playback goes by the
 * clock, so it keeps its pace.
 */
export function drawFewFrames(): void {
  const [request, cancel] = [requestAnimationFrame, cancelAnimationFrame];
  const waiting = new Map<number, FrameRequestCallback>();
  let [isInFrame, isDue, nextId] = [false, false, -1];
  function run(callback: FrameRequestCallback, now: number): void {
    isInFrame = true;
    try {
      callback(now);
    } finally {
      isInFrame = false;
    }
  }
  function runWaiting(now: number): void {
    isDue = false;
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) run(callback, now);
  }
  window.requestAnimationFrame = (callback) => {
    if (!isInFrame) return request((now) => run(callback, now));
    if (!isDue) setTimeout(() => request(runWaiting), 150);
    isDue = true;
    waiting.set(nextId, callback);
    return nextId--;
  };
  window.cancelAnimationFrame = (id) => void (waiting.delete(id) || cancel(id));
}
