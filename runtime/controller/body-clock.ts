import { leadingPoint, type Inputs } from '../clips/blend.ts';
import { advanceBlending, positionOf, startBlending, type Blending } from '../clips/blending.ts';
import type { ClipSet } from '../clips/clip-set.ts';
import type { ClipMoment } from '../clips/joining.ts';
import { timeIn } from '../clips/layers.ts';
import { clamp, sameData } from '../common/collections.ts';
import { isLooping, type Playable } from './playable.ts';

/** What the lowest layer shows. `rate` is in the clip's seconds a second, and 0 unless it loops forwards. */
export interface BodyMoment extends ClipMoment {
  rate: number;
}

/** Follows the time in the lowest layer's clip without posing it, so that a join can be planned ahead of the animator. */
export class BodyClock {
  private step: Playable | null = null;
  private blending: Blending | undefined;
  private position = 0;
  private time = 0;

  constructor(
    private readonly set: ClipSet,
    private inputs: Inputs,
  ) {}

  /** The step's options have to be complete, and `from` is where its clip starts. */
  begin(step: Playable, from: number, at: number): void {
    this.step = step;
    this.position = from;
    this.time = at;
    this.blending =
      step.blend && startBlending(step.blend, this.inputs, this.set, step.options.start);
  }

  stop(): void {
    this.step = null;
  }

  isLooping({ clip, blend }: Playable): boolean {
    return (
      this.step?.clip === clip && isLooping(this.step, this.set) && sameData(this.step.blend, blend)
    );
  }

  setInputs(inputs: Inputs, at: number): void {
    this.advanceTo(at);
    this.inputs = inputs;
    if (this.blending) this.blending.paceLeft = 0;
  }

  /** The clip that would have the most weight if this step began now. */
  leadOf({ clip, blend }: Playable): string {
    return (
      (blend &&
        leadingPoint(
          blend.points,
          blend.inputs.map((name) => this.inputs[name] ?? 0),
        )?.clip) ??
      clip
    );
  }

  momentAt(at: number): BodyMoment | undefined {
    this.advanceTo(at);
    const { step, blending, set } = this;
    const lead = blending?.blend.points[blending.lead];
    const clip = step && set.find(lead?.clip ?? step.clip);
    if (!clip) return undefined;
    const loop = isLooping(step, set) && step.end === undefined;
    const [position, later] = [0, 1].map((seconds) =>
      blending && lead
        ? positionOf(
            lead,
            clip,
            blending.cycle + blending.cadence * this.speed * seconds,
            blending.clock + this.speed * seconds,
          )
        : this.position + this.speed * seconds,
    ) as [number, number];
    const { end = this.speed < 0 ? 0 : clip.seconds } = step;
    const time = loop
      ? timeIn(clip, { position, loop })
      : clamp(this.speed < 0 ? Math.max(position, end) : Math.min(position, end), 0, clip.seconds);
    return { clip: clip.key, time, rate: loop ? Math.max(0, later - position) : 0 };
  }

  private get speed(): number {
    const { drives, options } = this.step ?? {};
    return drives?.speed && options?.loop
      ? (this.inputs[drives.speed] ?? 0)
      : (options?.speed ?? 1);
  }

  private advanceTo(at: number): void {
    const [{ set, inputs, speed: rate }, seconds] = [this, Math.max(0, at - this.time)];
    this.time += seconds;
    this.position += rate * seconds;
    if (this.blending) advanceBlending(this.blending, set, inputs, seconds, rate, null);
  }
}
