import type { Performance } from '../../engine/ballz/glue.ts';
import { momentAt, type Moment } from '../../engine/controller/timeline.ts';
import { clamp, memoize } from '../../runtime/common/collections.ts';
import { FRAMES_PER_SECOND, ticksIn } from '../../runtime/controller/player.ts';
import { onEachFrame } from '../ui/frame-clock.ts';
import { currentScope, scoped, scopedStore } from './scope.ts';
import { useView } from './view.ts';

/** Takes over the clock for a run that is longer than the performance on screen. Its ticks count from the run's start. */
export interface Director {
  advance(ticks: number): void;
  seek(tick: number): void;
  position(): number;
}

interface PlaybackState {
  performance: Performance | null;
  /** Within the performance, which began `offset` ticks into the run. */
  tick: number;
  offset: number;
  director: Director | null;
  isPlaying: boolean;
  speed: number;
  loops: boolean;
}

/** A pause on the last frame, so that a loop's restart is not taken for a jump. */
const REST_TICKS = 10;

export const usePlayback = scopedStore<PlaybackState>(() => ({
  performance: null,
  tick: 0,
  offset: 0,
  director: null,
  isPlaying: false,
  speed: 1,
  loops: true,
}));

export function lastTick(performance: Performance | null): number {
  return performance ? ticksIn(performance.timeline.seconds) - 1 : 0;
}

export function secondsAt(tick: number): number {
  return tick / FRAMES_PER_SECOND;
}

/** Every node and edge of the graph asks on each tick. */
const momentOf = memoize(
  ({ performance, tick }: PlaybackState) =>
    performance && momentAt(performance.timeline, secondsAt(tick)),
);

/** Subscribes to one fact about the playhead, and renders again only when that changes. */
export function useMoment<Value>(read: (moment: Moment | null) => Value): Value {
  return usePlayback((playback) => read(momentOf(playback)));
}

/** "1:05.25". */
export function describeTick(tick: number): string {
  const seconds = secondsAt(tick);
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toFixed(2).padStart(5, '0')}`;
}

/** Pauses on a tick of the performance, or of the whole run. */
export function seek(tick: number, isOfRun = false): void {
  const { performance, director, offset } = usePlayback.getState();
  usePlayback.setState({ isPlaying: false });
  const within = clamp(tick, 0, lastTick(performance));
  if (director) director.seek(isOfRun ? tick : offset + within);
  else usePlayback.setState({ tick: within });
}

export function stepBy(ticks: number): void {
  const { director, tick } = usePlayback.getState();
  seek((director?.position() ?? tick) + ticks, true);
}

export function togglePlaying(): void {
  usePlayback.setState(({ isPlaying, tick, performance, director }) => ({
    isPlaying: !isPlaying,
    tick: !isPlaying && !director && tick >= lastTick(performance) ? 0 : tick,
  }));
}

const clock = scoped(() => ({ partOfTick: 0, listeners: new Set<(seconds: number) => void>() }));

/** The tick, with the fraction that a model needs to move smoothly. */
export function playheadTicks(): number {
  const { tick, isPlaying, performance, director } = usePlayback.getState();
  return tick + (isPlaying && (director || tick < lastTick(performance)) ? clock().partOfTick : 0);
}

/** Calls back on each frame while the document plays, with the seconds that have passed at its speed. */
export function onClock(listener: (seconds: number) => void): void {
  clock().listeners.add(listener);
}

/** Runs the document's one clock, and moves the playhead of a route or a run by it. */
export function runPlayback(): void {
  let rested = 0;
  onClock((seconds) => {
    if (useView.getState().workspace !== 'graphs') return;
    const owed = clock().partOfTick + seconds * FRAMES_PER_SECOND;
    const ticks = Math.floor(owed);
    clock().partOfTick = owed - ticks;
    if (ticks === 0) return;
    const { performance, tick, loops, director } = usePlayback.getState();
    if (director) return director.advance(ticks);
    const last = lastTick(performance);
    rested = tick < last ? 0 : rested + ticks;
    if (tick < last) usePlayback.setState({ tick: Math.min(tick + ticks, last) });
    else if (!loops) usePlayback.setState({ isPlaying: false });
    else if (rested > REST_TICKS) usePlayback.setState({ tick: 0 });
  });
  currentScope().whileShown(() => {
    let stopFrames: (() => void) | null = null;
    function follow(isPlaying: boolean): void {
      stopFrames?.();
      clock().partOfTick = 0;
      stopFrames = isPlaying
        ? onEachFrame((seconds) => {
            for (const listener of clock().listeners)
              listener(seconds * usePlayback.getState().speed);
          })
        : null;
    }
    follow(usePlayback.getState().isPlaying);
    const stop = usePlayback.subscribe(
      ({ isPlaying }, before) => isPlaying !== before.isPlaying && follow(isPlaying),
    );
    return () => {
      stop();
      follow(false);
    };
  });
}
