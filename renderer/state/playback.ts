import { create } from 'zustand';
import type { Performance } from '../../engine/ballz/glue.ts';
import { clamp } from '../../engine/collections.ts';
import { FRAMES_PER_SECOND, ticksIn } from '../../engine/controller/player.ts';
import { momentAt, type Moment } from '../../engine/controller/timeline.ts';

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

export const usePlayback = create<PlaybackState>(() => ({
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

/** Subscribes to one fact about the playhead, and renders again only when that changes. */
export function useMoment<Value>(read: (moment: Moment | null) => Value): Value {
  return usePlayback(({ performance, tick }) =>
    read(performance && momentAt(performance.timeline, secondsAt(tick))),
  );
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

/** Calls `advance` with the whole ticks that pass, until the returned function is called. */
export function startTicking(speed: () => number, advance: (ticks: number) => void): () => void {
  let before = performance.now();
  let owed = 0;
  let request = requestAnimationFrame(function onFrame(now) {
    request = requestAnimationFrame(onFrame);
    // A hidden window gets no frames; it should not catch up when it is shown again.
    owed += (clamp(now - before, 0, 250) / 1000) * FRAMES_PER_SECOND * speed();
    before = now;
    const ticks = Math.floor(owed);
    owed -= ticks;
    if (ticks > 0) advance(ticks);
  });
  return () => cancelAnimationFrame(request);
}

export function runPlayback(): void {
  let stop: (() => void) | null = null;
  let rested = 0;
  const advance = (ticks: number): void => {
    const { performance, tick, loops, director } = usePlayback.getState();
    if (director) return director.advance(ticks);
    const last = lastTick(performance);
    rested = tick < last ? 0 : rested + ticks;
    if (tick < last) usePlayback.setState({ tick: Math.min(tick + ticks, last) });
    else if (!loops) usePlayback.setState({ isPlaying: false });
    else if (rested > REST_TICKS) usePlayback.setState({ tick: 0 });
  };
  usePlayback.subscribe(({ isPlaying }, before) => {
    if (isPlaying === before.isPlaying) return;
    stop?.();
    stop = isPlaying ? startTicking(() => usePlayback.getState().speed, advance) : null;
  });
}
