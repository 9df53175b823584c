import { useEffect, useState } from 'react';
import { FRAMES_PER_SECOND } from '../../../runtime/controller/player.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { onEachFrame } from '../../ui/frame-clock.ts';

/** A looping clock for a small preview that runs apart from the timeline. */
export function useLocalTick(length: number, isRunning = true): number {
  const [tick, setTick] = useState(0);
  useEffect(() => {
    if (!isRunning) return undefined;
    let owed = 0;
    return onEachFrame((seconds) => {
      const ticks = Math.floor((owed += seconds * FRAMES_PER_SECOND));
      owed -= ticks;
      if (ticks > 0) setTick((before) => before + ticks);
    });
  }, [isRunning]);
  return tick % Math.max(1, length);
}

/** The frame of a range that is being played over and over. */
export function useRangeFrame([first, last]: FrameRange, isRunning: boolean): number {
  return first + Math.sign(last - first) * useLocalTick(Math.abs(last - first) + 1, isRunning);
}
