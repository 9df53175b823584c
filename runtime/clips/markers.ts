import { END_TOLERANCE, type Clip, type Marker } from './clip-set.ts';

/** Sums of steps miss an exact time by less than this. */
export const TIME_SLACK = 1e-7;

/** A shorter loop fires once, as one of no length does. Any step would otherwise hold countless passes. */
const SHORTEST_LOOP_SECONDS = 0.001;

export interface Sweep {
  /** In clip seconds. In a loop they count on past the end, and back past 0. */
  from: number;
  to: number;
  loops: boolean;
  isReversed: boolean;
  /** The clip has only just started, so a marker at `from` itself is due. */
  isFirst: boolean;
}

/** The markers that a sweep crosses, in order, each with the position where it does. */
export function* markersCrossed(
  { seconds, events }: Clip,
  { from, to, loops, isReversed, isFirst }: Sweep,
): Generator<{ marker: Marker; position: number }> {
  const markers = events.filter(({ time }) => time >= 0 && time <= seconds + END_TOLERANCE);
  if (markers.length === 0) return;
  if (isReversed) markers.reverse();
  const direction = isReversed ? -1 : 1;
  const repeats = loops && seconds >= SHORTEST_LOOP_SECONDS;
  const passAt = (position: number): number => (repeats ? Math.floor(position / seconds) : 0);
  // A start is always within pass 0, and the pass before it has its end there too.
  const firstPass = isFirst || !repeats ? 0 : passAt(from) - direction;
  const lastPass = passAt(to + direction * TIME_SLACK);

  for (let pass = firstPass; (lastPass - pass) * direction >= 0; pass += direction) {
    for (const marker of markers) {
      const position = pass * seconds + Math.min(marker.time, seconds);
      const isAhead = (position - from) * direction > (isFirst ? -TIME_SLACK : TIME_SLACK);
      if (isAhead && (position - to) * direction <= TIME_SLACK) yield { marker, position };
    }
  }
}

/** False if a sweep between two positions, in a loop or not, surely crosses no marker. Most do not, and this is quick to ask. */
export function mayCrossMarker({ seconds, events }: Clip, from: number, to: number): boolean {
  const first = Math.min(from, to) - 2 * TIME_SLACK;
  const reach = Math.abs(to - from) + 4 * TIME_SLACK;
  for (const { time } of events) {
    const ahead = Math.min(time, seconds) - first;
    if (seconds < SHORTEST_LOOP_SECONDS || ahead - Math.floor(ahead / seconds) * seconds <= reach)
      return true;
  }
  return false;
}
