import type { Animation, ClipEvent, Track } from '../../runtime/clips/model.ts';
import { sampleTrack } from '../../runtime/clips/sample.ts';
import type { CutClip } from '../../runtime/clips/settings.ts';
import { roundedTime } from './frames.ts';
import { bakeTimes } from './record.ts';

/** How long a clip of one pose lasts. */
const HELD_SECONDS = 1;
/** Keys that are closer than this are one. */
const SAME_KEY = 1e-4;

function cutTrack(track: Track, { start, end, isReversed }: CutClip): Track {
  const isCubic = track.interpolation === 'CUBICSPLINE';
  const width = track.values.length / track.times.length / (isCubic ? 3 : 1);
  // A curve is cut by sampling it.
  const keys = isCubic
    ? bakeTimes(Math.max(0, end - start)).map((time) => start + time)
    : [...track.times];
  const inner = keys.filter((time) => time > start + SAME_KEY && time < end - SAME_KEY);
  const moments = end > start ? [start, ...inner, end] : [start];
  if (isReversed) moments.reverse();
  // Played backwards, a stepped key shows the value that came before it.
  const early = isReversed && track.interpolation === 'STEP' && end > start ? SAME_KEY : 0;
  const sampled = (source: Track, size: number): Float32Array => {
    const value = new Float64Array(size);
    return Float32Array.from(
      moments.flatMap((time) => {
        sampleTrack(source, Math.max(start, time - early), value);
        return [...value];
      }),
    );
  };
  return {
    ...track,
    interpolation: isCubic ? 'LINEAR' : track.interpolation,
    times: Float32Array.from(moments, (time) => (isReversed ? end - time : time - start)),
    values: sampled(track, width),
    ...(track.angles && {
      angles: sampled({ ...track, path: 'translation', values: track.angles }, 3),
    }),
  };
}

/** Those of a clip's events that fall in a cut, at their times there. One on the border belongs to the cut that starts there. */
export function eventsInCut(
  events: readonly ClipEvent[],
  { start, end, isReversed }: CutClip,
  length: number,
): ClipEvent[] {
  return events
    .filter(
      ({ time }) => end > start && time >= start && (time < end || (time === end && end >= length)),
    )
    .map(({ name, time }) => ({ name, time: roundedTime(isReversed ? end - time : time - start) }));
}

export function cutAnimation({ tracks, blockbench }: Animation, cut: CutClip): Animation {
  const seconds = cut.end > cut.start ? Number((cut.end - cut.start).toFixed(6)) : HELD_SECONDS;
  return {
    name: cut.name,
    seconds,
    tracks: tracks.map((track) => cutTrack(track, cut)),
    loop: undefined,
    events: [],
    ...(blockbench && { blockbench: { length: seconds, overrides: blockbench.overrides } }),
  };
}
