import { create } from 'zustand';
import type { Performance } from '../../engine/ballz/glue.ts';
import { momentAt, type Moment } from '../../engine/controller/timeline.ts';
import { clamp, memoize } from '../../runtime/common/collections.ts';
import { FRAMES_PER_SECOND, ticksIn } from '../../runtime/controller/player.ts';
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

/** Calls `advance` on each frame with the whole ticks that have passed, and the part of one left over. */
export function startTicking(
  speed: () => number,
  advance: (ticks: number, rest: number) => void,
): () => void {
  let owed = 0;
  return onEachFrame((seconds) => {
    owed += seconds * FRAMES_PER_SECOND * speed();
    const ticks = Math.floor(owed);
    owed -= ticks;
    advance(ticks, owed);
  });
}

let partOfTick = 0;

/** The tick, with the fraction that a model needs to move smoothly. */
export function playheadTicks(): number {
  const { tick, isPlaying, performance, director } = usePlayback.getState();
  return tick + (isPlaying && (director || tick < lastTick(performance)) ? partOfTick : 0);
}

export function runPlayback(): void {
  let stop: (() => void) | null = null;
  let rested = 0;
  const advance = (ticks: number, rest: number): void => {
    partOfTick = rest;
    // The clips have a clock of their own.
    if (ticks === 0 || useView.getState().workspace === 'clips') return;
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
