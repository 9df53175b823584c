import { distanceBetween, type Spot } from './values.ts';

const SAMPLE_TICKS = 5;
const KEPT_SAMPLES = 13;
const MOVING_BLOCKS = 3;

/** The plugin takes an owner to be on the move if, in the last three seconds, they were three blocks from where they are. */
export class OwnerPace {
  isMoving = false;
  private samples: Spot[] = [];

  watch(tick: number, owner: Spot | null): void {
    if (tick % SAMPLE_TICKS !== 0) return;
    this.samples = owner ? [...this.samples, owner].slice(-KEPT_SAMPLES) : [];
    this.isMoving = this.samples.some((before) => distanceBetween(before, owner) >= MOVING_BLOCKS);
  }
}
