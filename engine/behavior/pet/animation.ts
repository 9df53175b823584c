import type { Body } from '../brain.ts';
import { TICKS_PER_SECOND } from '../world.ts';

/** The plugin plays `walk` above this many blocks a tick, and `idle` otherwise. */
const WALKS_ABOVE = 0.08;
const FADE = 0.1;

/** What the model shows: one animation at a time, and between those the plugin's own idle and walk. */
export class PetAnimation {
  /** Loops in place of idle and walk. */
  glowing: string | null = null;
  private automatic: string | null = null;
  private busyUntil = 0;

  constructor(
    private readonly body: Body,
    /** Seconds by name. Null if the model is not at hand, when any name is taken to exist. */
    private readonly lengths: ReadonlyMap<string, number> | null,
  ) {}

  /** The plugin looks animations up in lower case. */
  find(name: string): string | undefined {
    return this.lengths
      ? [...this.lengths.keys()].find((key) => key.toLowerCase() === name.toLowerCase())
      : name;
  }

  playOnce(name: string, tick: number, why: string): boolean {
    const clip = this.find(name);
    if (clip === undefined) return false;
    this.body.log('animation', clip, why);
    this.body.showClip(clip, { loop: false, fade: FADE });
    // A tick's grace, so that one which a module starts on time follows with no idle between.
    this.busyUntil = tick + Math.ceil((this.lengths?.get(clip) ?? 0) * TICKS_PER_SECOND - 1e-6) + 1;
    this.automatic = null;
    return true;
  }

  /** After the modules have had their turn. */
  settle(tick: number, speed: number): void {
    if (!this.lengths || tick < this.busyUntil) return;
    const wanted = [this.glowing, speed > WALKS_ABOVE ? 'walk' : null, 'idle']
      .map((name) => (name === null ? undefined : this.find(name)))
      .find((clip) => clip !== undefined);
    if (wanted === undefined || wanted === this.automatic) return;
    this.automatic = wanted;
    this.body.log('animation', wanted, 'automatic');
    this.body.showClip(wanted, { loop: true, fade: FADE });
  }
}
