import { clamp } from '../../runtime/common/collections.ts';
import type { FudgerSetting } from '../../runtime/controller/steps.ts';

/** The scale of a fudger's rate is not known. Read as thousandths, stock rates give natural turns. */
export const RATE_SCALE = 1000;
export const DEFAULT_RATE = 4 * RATE_SCALE;

/** The most that a steered creature turns in a tick, in radians. */
const STEERING = 0.22;

/** This tick's turn, the short way round, from one heading towards another. */
export function steer(heading: number, wanted: number): number {
  const offCourse = wanted - heading;
  return clamp(Math.atan2(Math.sin(offCourse), Math.cos(offCourse)), -STEERING, STEERING);
}

/** Fudger 0: a turn that scripts add to the creature's heading, in 256ths of a full turn. */
export class HeadingFudger {
  value = 0;
  private target: number | null = null;
  private rate = DEFAULT_RATE;
  private drift = 0;

  set(setting: FudgerSetting | 'reset', value: number): void {
    if (setting === 'rate') {
      this.rate = Math.abs(value);
      return;
    }
    if (setting === 'now') this.value = value;
    this.target = setting === 'target' ? value : null;
    this.drift = setting === 'drift' ? value : 0;
    // A reset ends the turning but keeps the heading: the stock mouse runs on after circling.
    if (setting === 'reset') this.rate = DEFAULT_RATE;
  }

  tick(): void {
    this.value += this.drift;
    if (this.target === null) return;
    const shortestTurn = ((((this.target - this.value) % 256) + 384) % 256) - 128;
    const most = this.rate / RATE_SCALE;
    this.value += clamp(shortestTurn, -most, most);
  }
}
