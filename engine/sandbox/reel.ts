import type { Footage, Snapshot } from './camera.ts';
import type { Bounds } from './world.ts';

/** A stretch of a run: the creature that is watched, and the others around it. */
export interface Reel extends Footage<Snapshot> {
  start: number;
  bounds: Bounds;
  others: Footage[];
}

export const REEL_TICKS = 200;
