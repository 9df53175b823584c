import type { Steering } from '../clips/animator.ts';
import type { Inputs } from '../clips/blend.ts';
import type { ClipSet } from '../clips/clip-set.ts';
import { entryIn, playOnFor, type ClipMoment, type JoinTable } from '../clips/joining.ts';
import { LAYER_COUNT, type PlayOptions } from '../clips/layers.ts';
import { clamp, sameData } from '../common/collections.ts';
import { BodyClock } from './body-clock.ts';
import type { Rig } from './interpreter.ts';
import { isLooping, startOfLeadIn, type Playable } from './playable.ts';
import type { ClipRunEvent, Play } from './run-events.ts';

/** A clip step, with all that it left open decided. */
export interface ClipSpan extends Omit<ClipRunEvent, 'step'>, Steering {
  at: number;
  seconds: number;
  /** `seconds` before any interrupt. An interrupt ends the wait, and not the clip. */
  plannedSeconds: number;
  clip: string;
  /** What `anim_play` is given. */
  options: PlayOptions & { layer: number; loop: boolean; hold: boolean };
  /** The stretch of the clip that shows, in clip seconds. */
  from: number;
  to: number;
  /** The script waits for it. */
  waits: boolean;
  /** The same loop was already on its layer, and runs on without restarting. */
  continues: boolean;
  /** What has to be done at its end, where the clip would otherwise play on. */
  ending: 'freeze' | 'stop' | null;
  isMissing: boolean;
  /** On the lowest layer: the moments at which the old clip is left and this one entered. */
  left?: ClipMoment | undefined;
  entered?: ClipMoment;
}

type Writable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

const SLACK = 1e-6;

/** Times clip steps. It remembers what each layer plays, so that a repeated loop keeps its phase. */
export class ClipPlanner {
  private readonly onLayer = new Map<number, ClipSpan>();

  private readonly set: ClipSet | undefined;
  private readonly body: BodyClock | undefined;

  constructor(
    private readonly rig: Pick<Rig, 'clips' | 'joinTable'>,
    private inputs: Inputs = {},
  ) {
    this.set = rig.clips;
    this.body = rig.clips && new BodyClock(rig.clips, inputs);
  }

  /** Tells it of the loop that is playing before any step is. */
  open(loop: Playable, leadIn: number): void {
    if (this.set) this.body?.begin(loop, startOfLeadIn(loop, this.set, leadIn), 0);
  }

  setInputs(inputs: Inputs, at: number): void {
    this.inputs = inputs;
    this.body?.setInputs(inputs, at);
  }

  /** The seconds for which a step lets the old loop play on, to leave it at a good moment. */
  waitBefore({ step, play }: ClipRunEvent, at: number): number {
    const { joining = {} } = step;
    const mayWait =
      (joining.within ?? joining.exit) !== undefined && play.layer === null && !step.options.layer;
    const left = mayWait && !this.body?.isLooping(step) ? this.body?.momentAt(at) : undefined;
    const table = left && left.rate > 0 && this.tableFor(step, left);
    return table ? playOnFor(table, left.time, joining, left.rate) / left.rate : 0;
  }

  private tableFor(step: Playable, left: ClipMoment): JoinTable | null | undefined {
    const start = step.joining?.match ? undefined : (step.options.start ?? 0);
    const target = {
      clip: this.body?.leadOf(step) ?? step.clip,
      loops: isLooping(step, this.set),
      start,
    };
    return this.rig.joinTable?.(left.clip, target);
  }

  /** Undefined unless the step matches. A blend that is playing already is left to play on. */
  private entryFor(step: Playable, left: ClipMoment | undefined): number | undefined {
    if (!step.joining?.match || !left || (step.blend && this.body?.isLooping(step)))
      return undefined;
    const table = this.tableFor(step, left);
    return table ? entryIn(table, left.time) : undefined;
  }

  plan({ kind, step, play, path }: ClipRunEvent, at: number): ClipSpan {
    const clip = this.set?.find(step.clip);
    const length = clip?.seconds ?? 0;
    const [{ blend, drives, joining }, { inputs, body }] = [step, this];
    // In a layered action, a clip that names no layer takes the action's, and plays once.
    const beside = step.options.layer === undefined ? play.layer : null;
    const layer =
      step.options.layer ?? (beside === null ? 0 : clamp(beside + 1, 1, LAYER_COUNT - 1));
    const loop = step.options.loop ?? (beside === null && (clip?.loop ?? false));
    const hold = step.options.hold ?? layer === 0;
    // A loop follows its variable as it plays, and its step lasts a pass at the clip's own rate.
    const driven = drives?.speed && !loop ? { speed: inputs[drives.speed] ?? 0 } : {};
    const options: Writable<ClipSpan['options']> = Object.assign(
      {},
      step.options,
      { layer, loop, hold },
      driven,
    );
    const { speed = 1 } = options;

    const runsOn = loop && (options.start === undefined || joining?.match);
    const phase = runsOn ? this.phaseOf(step, options, at, length) : null;
    const left = layer === 0 && phase === null ? body?.momentAt(at) : undefined;
    const start = phase === null ? (this.entryFor(step, left) ?? options.start) : undefined;
    if (start !== options.start) options.start = start;
    const [first, last] = speed < 0 ? [length, 0] : [0, length];
    const until = clamp(step.end ?? last, 0, length);
    const begins = phase ?? (clamp(start ?? 0, 0, length) || first);
    const isWrapping = phase !== null && speed !== 0 && (until - begins) * Math.sign(speed) < SLACK;
    const from = isWrapping ? begins + first - last : begins;
    const seconds = step.seconds ?? (speed === 0 ? 0 : Math.max(0, (until - from) / speed));
    const isCut = step.end !== undefined || (step.seconds !== undefined && layer > 0);
    const span: ClipSpan = {
      kind,
      play,
      path,
      at,
      seconds: clip ? seconds : 0,
      plannedSeconds: seconds,
      clip: step.clip,
      options,
      from,
      to: from + seconds * speed,
      waits: layer === 0 || beside !== null || step.wait === true,
      continues: phase !== null,
      ending: !isCut ? null : options.hold ? 'freeze' : 'stop',
      isMissing: !clip,
      ...(blend && { blend }),
      ...(drives && { drives }),
      ...(joining && { joining }),
    };
    if (clip && body && layer === 0 && phase === null) {
      body.begin({ ...step, options }, from, at);
      const entered = body.momentAt(at);
      if (left && entered)
        Object.assign(span, { left, entered: blend ? entered : { clip: step.clip, time: from } });
    }
    if (clip) this.onLayer.set(layer, span);
    return span;
  }

  stop(layer: number | undefined): void {
    if (!layer) this.body?.stop();
    if (layer === undefined) this.onLayer.clear();
    else this.onLayer.delete(layer);
  }

  /** Where this clip has got to, if it is looping on the layer. */
  private phaseOf(
    { clip, blend }: Playable,
    options: ClipSpan['options'],
    at: number,
    length: number,
  ): number | null {
    const before = this.onLayer.get(options.layer);
    if (before?.clip !== clip || !before.options.loop || before.ending || length === 0) return null;
    if (!sameData(before.blend, blend)) return null;
    if (Boolean(before.options.root_motion) !== Boolean(options.root_motion)) return null;
    const position = before.from + (at - before.at) * (before.options.speed ?? 1);
    return Math.max(0, position - Math.floor((position + SLACK) / length) * length);
  }
}

const ALONE: Play = {
  index: 0,
  action: 0,
  script: 0,
  depth: 0,
  transition: false,
  layer: null,
  caller: null,
  callerStep: null,
};

/** Plans a step outside any script, as if on the main track. */
export function planAlone(planner: ClipPlanner, step: Playable, at: number): ClipSpan {
  return planner.plan({ kind: 'clip', step, play: ALONE, path: [] }, at);
}
