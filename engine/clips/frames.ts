import type { Clip } from '../../runtime/clips/clip-set.ts';
import type { Skeleton } from '../../runtime/clips/model.ts';
import { memoize } from '../../runtime/common/collections.ts';

const USUAL_RATES = [24, 30, 20, 25, 40, 50, 60];
const FALLBACK_RATE = 30;

/** glTF stores no frame rate. This is the usual rate that the most key times fall on. */
export const frameRateOf = memoize(({ animations }: Skeleton): number => {
  const arrays = new Set(animations.flatMap(({ tracks }) => tracks.map(({ times }) => times)));
  const times = [...new Set([...arrays].flatMap((array) => [...array]))];
  const hits = USUAL_RATES.map(
    (rate) => times.filter((time) => Math.abs(time * rate - Math.round(time * rate)) < 0.02).length,
  );
  const most = Math.max(...hits);
  // The first of the rates that do nearly as well, since 60 fits whatever 30 or 20 does.
  const best = USUAL_RATES.find((_, index) => (hits[index] ?? 0) >= 0.9 * most);
  return most >= times.length / 2 && best ? best : FALLBACK_RATE;
});

/** Four places are enough to tell frames apart, and keep a sidecar readable. */
export function roundedTime(seconds: number): number {
  return Number(seconds.toFixed(4));
}

/** The nearest frame within a clip. Its very end counts as one. */
export function snapToFrame(time: number, { seconds }: Clip, rate: number): number {
  const frame = Math.max(0, Math.round(time * rate) / rate);
  return roundedTime(Math.abs(time - frame) < seconds - time ? Math.min(frame, seconds) : seconds);
}
