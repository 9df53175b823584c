import type { Inputs } from '../clips/blend.ts';
import { NOTHING, countLeading } from '../common/collections.ts';
import { ClipPlanner, type ClipSpan } from './clip-plan.ts';
import { Interpreter, RunCut, type InterpreterOptions, type Rig } from './interpreter.ts';
import { findAction, isTerminal, type Controller } from './model.ts';
import { loopOfState } from './playable.ts';
import { Protection } from './protection.ts';
import type { ClipRunEvent, Cut, FramesEvent, Play, RunEvent } from './run-events.ts';

/** No file stores a rate. The game's timer defaults to 50 ms, and shows a frame each time. */
export const FRAMES_PER_SECOND = 20;

export interface FrameSpan extends FramesEvent {
  at: number;
  seconds: number;
  /** `first` repeats the pose before it: it aligns the span and takes no time. */
  skipsFirst: boolean;
}

export type Span = FrameSpan | ClipSpan;

type Instant = Exclude<RunEvent, FramesEvent | ClipRunEvent | { kind: 'layerStart' | 'layerEnd' }>;

/** One of a clip's own events. */
export interface MarkerEvent {
  kind: 'marker';
  at: number;
  name: string;
  clip: string;
  layer: number;
}

/** The variables that steer the clips have these values from now on. */
export interface InputsEvent {
  kind: 'inputs';
  at: number;
  inputs: Inputs;
}

export type TimedEvent = Span | MarkerEvent | InputsEvent | (Instant & { at: number });

export function isSpan(event: TimedEvent): event is Span {
  return event.kind === 'frames' || event.kind === 'clip';
}

/** True for what the main track waits for, as against what plays beside it. */
export function isOnMainTrack(span: Span): boolean {
  return span.play.layer === null && (span.kind === 'frames' || span.waits);
}

/** A clip's length is no whole number of ticks, so the clock can stand between two. */
function wholeTicks(clock: number): number {
  return Math.floor(clock + 1e-6);
}

/** An action, perhaps with its script forced, or just the way to a state. */
export type Push = { action: number; script?: number; layered?: number } | { state: number };

/** Converts a time to a count of whole frames, forgiving the rounding of sums of seconds. */
export function ticksIn(seconds: number): number {
  return Math.floor(seconds * FRAMES_PER_SECOND + 1e-6);
}

/** The frame that a span shows at a time; its last, once it is over. */
export function frameAt(span: FrameSpan, time: number): number {
  const offset = ticksIn(time - span.at) + (span.skipsFirst ? 1 : 0);
  const length = Math.abs(span.last - span.first);
  return span.first + Math.sign(span.last - span.first) * Math.min(Math.max(offset, 0), length);
}

export interface PlayerOptions extends InterpreterOptions {
  /** Which events, of those that are no span, to hand out. The default is all. */
  keeps?: ((event: RunEvent) => boolean) | undefined;
  /** For a run that is given up at this time, in seconds: what a long layer plays after it is not kept. */
  endsAt?: number;
  inputs?: Inputs | undefined;
  /** When the first state's loop ends a pass, in seconds. */
  leadIn?: number;
}

/** Plays a queue of pushes against a clock. The same pushes and draws give the same events. */
export class Player {
  cut: Cut | null = null;
  private readonly interpreter: Interpreter;
  private readonly rig: Rig;
  private readonly keeps: PlayerOptions['keeps'];
  private readonly lastTick: number;
  private readonly queue: Push[] = [];
  private running: Iterator<RunEvent, void> | null = null;
  private current: Push | null = null;
  private readonly openPlays: Play[] = [];
  private readonly planner: ClipPlanner;
  private readonly controller: Controller;
  private readonly protection: Protection;
  /** An interruption that waits for a protected action. With `resumes`, a push that it catches on its route goes on afterwards. */
  private dueCut: { resumes: boolean } | null = null;
  /** A clip step that is waiting for the moment to leave the old clip. */
  private delayed: ClipRunEvent | null = null;
  private lastSpan: FrameSpan | null = null;
  private spanBeforeLast: FrameSpan | null = null;
  private lastClip: ClipSpan | null = null;
  /** When the latest event that was handed out happens, in ticks: up to one ahead of `now`. */
  private handedOut = 0;
  /** In ticks, which add up exactly where twentieths of a second do not. */
  private now = 0;
  /** When the next event happens, in ticks. It runs ahead of `now` by the rest of a span. */
  private clock = 0;
  private pushStart = 0;
  private readonly clocksUnderLayers: number[] = [];
  private shownFrame: number | null = null;
  private playHasShown = false;
  /** A lone first frame that repeats the last pose. It takes time only if no other follows. */
  private undecided: FrameSpan | null = null;
  private readonly due: TimedEvent[] = [];

  constructor(options: PlayerOptions) {
    this.keeps = options.keeps;
    this.lastTick = ticksIn(options.endsAt ?? Infinity);
    this.interpreter = new Interpreter(options);
    this.rig = options.rig;
    this.planner = new ClipPlanner(options.rig, options.inputs);
    this.controller = options.router.controller;
    this.protection = new Protection(this.controller, options.rig.clips);
    const loop =
      options.rig.clips && loopOfState(this.controller, options.state, options.rig.clips);
    if (loop) this.planner.open(loop, options.leadIn ?? 0);
  }

  get state(): number {
    return this.interpreter.state;
  }

  /** True once all that was pushed ends within this tick. A push made now follows on with no gap. */
  get isIdle(): boolean {
    return !this.running && this.queue.length === 0 && wholeTicks(this.clock) <= this.tick;
  }

  get isOnHop(): boolean {
    return this.openPlays.some((play) => play.transition);
  }

  /** The terminal state that it is in, or is on its way into. */
  get terminalState(): number | undefined {
    return (
      this.protection.destination ??
      (isTerminal(this.controller, this.state) ? this.state : undefined)
    );
  }

  /** The push that is playing, then those that wait. */
  get pushes(): Push[] {
    return this.running && this.current ? [this.current, ...this.queue] : [...this.queue];
  }

  private get tick(): number {
    return ticksIn(this.now / FRAMES_PER_SECOND);
  }

  /** In a terminal state, only an action that starts there is played. */
  accepts(push: Push): boolean {
    const { terminalState } = this;
    return (
      terminalState === undefined ||
      !('action' in push) ||
      findAction(this.controller, push.action)?.from === terminalState
    );
  }

  /** Queues a push. An action that interrupts goes first instead, and cuts short what is playing. */
  push(push: Push): void {
    const action = 'action' in push ? findAction(this.controller, push.action) : undefined;
    if (!this.accepts(push)) return;
    if (!action?.interrupts) return this.enqueue(push);
    const resumes = action.to === this.controller.wildcard;
    if (!resumes) this.queue.length = 0;
    this.queue.unshift(push);
    this.dueCut = { resumes };
    this.cutIfDue();
  }

  /** Queues a push whatever its action, for playing a list of them in order. */
  enqueue(push: Push): void {
    this.queue.push(push);
  }

  setInputs(inputs: Inputs): void {
    this.planner.setInputs(inputs, this.tick / FRAMES_PER_SECOND);
    this.keep({ kind: 'inputs', at: this.tick / FRAMES_PER_SECOND, inputs });
  }

  /** Drops what is playing, once it is not protected, and all that waits. The state stays where the cut action started. */
  interrupt(): void {
    this.queue.length = 0;
    this.dueCut = { resumes: false };
    this.cutIfDue();
  }

  private cutIfDue(): void {
    if (!this.dueCut || this.protection.holdsAt(this.tick / FRAMES_PER_SECOND)) return;
    if (this.dueCut.resumes && this.current && this.openPlays[0]?.transition)
      this.queue.splice(1, 0, this.current);
    this.dueCut = null;
    const cutAt = Math.max(this.tick, this.handedOut);
    const at = cutAt / FRAMES_PER_SECOND;
    const clip = this.lastClip;
    if (clip && at - clip.at < clip.seconds) {
      clip.seconds = Math.max(0, at - clip.at);
      clip.to = clip.from + clip.seconds * (clip.options.speed ?? 1);
    }
    // A lone repeated frame makes the player read ahead: to the end of its action, a call or a join.
    const unshown = this.lastSpan && ticksIn(this.lastSpan.at) > this.tick ? this.lastSpan : null;
    if (unshown) this.lastSpan = this.spanBeforeLast;
    if (this.lastSpan && this.clock > this.tick) {
      this.shownFrame = frameAt(this.lastSpan, at - 1 / FRAMES_PER_SECOND);
      this.lastSpan.seconds = Math.max(0, at - this.lastSpan.at);
    }
    const waiting = this.due.splice(0).flatMap((event) => {
      if (event.kind === 'leg' || event === unshown) return [];
      return event.kind === 'end' && event.play.layer === null ? [{ ...event, at }] : [event];
    });
    this.due.push(...waiting);
    for (const play of this.openPlays.splice(0).reverse()) {
      this.due.push({ kind: 'end', play, state: this.state, at });
      this.protection.end(play);
    }
    this.running = null;
    this.undecided = null;
    this.delayed = null;
    this.clock = cutAt;
  }

  /** Moves time on and returns the events that start in it, in order. `Infinity` plays everything. */
  advance(seconds: number): readonly TimedEvent[] {
    this.cutIfDue();
    if (!this.running) this.clock = Math.max(this.clock, this.tick);
    this.now += seconds * FRAMES_PER_SECOND;
    const until = this.tick;
    const earlierCut = this.cut;
    this.interpreter.renewSteps();
    try {
      while (this.clocksUnderLayers.length > 0 || wholeTicks(this.clock) <= until) {
        if (!this.pull()) break;
      }
    } catch (error) {
      if (!(error instanceof RunCut)) throw error;
      this.stop(error.cut);
    }
    if (this.due.length === 0) return NOTHING;
    return this.handOut(until, earlierCut);
  }

  /** Layers run ahead of the main track, so their events wait in `due` until their time. */
  private handOut(until: number, earlierCut: Cut | null): TimedEvent[] {
    this.due.sort((one, other) => one.at - other.at);
    const events = this.due.splice(
      0,
      countLeading(this.due, (event) => ticksIn(event.at) <= until),
    );
    const latest = (events.at(-1)?.at ?? 0) * FRAMES_PER_SECOND;
    if (latest > until + 1e-6) this.handedOut = Math.max(this.handedOut, latest);
    // An endless layer has run hours ahead by the time that it is cut.
    if (this.cut !== earlierCut) this.due.length = 0;
    return events;
  }

  private stop(cut: Cut): void {
    this.cut = cut;
    this.running = null;
    this.undecided = null;
    this.delayed = null;
    this.queue.length = 0;
    this.clock = this.clocksUnderLayers.splice(0)[0] ?? this.clock;
  }

  /** False when there is nothing left to play. */
  private pull(): boolean {
    if (this.delayed) {
      this.scheduleClip(this.delayed, true);
      this.delayed = null;
      return true;
    }
    if (!this.running) {
      const push = this.queue.shift();
      if (!push) return false;
      if (!this.accepts(push)) return true;
      this.running =
        'state' in push
          ? this.interpreter.travel(push.state)
          : this.interpreter.push(push.action, push.script, push.layered);
      this.current = push;
      this.pushStart = this.clock;
    }
    const { done, value } = this.running.next();
    if (done) {
      this.running = null;
      this.dueCut = null;
      this.clock = Math.max(this.clock, wholeTicks(this.pushStart) + 1);
    } else {
      this.schedule(value);
    }
    return true;
  }

  private schedule(event: RunEvent): void {
    const isMainTrack = this.clocksUnderLayers.length === 0;
    switch (event.kind) {
      case 'layerStart':
        this.clocksUnderLayers.push(this.clock);
        return;
      case 'layerEnd':
        this.clock = this.clocksUnderLayers.pop() ?? this.clock;
        return;
      case 'frames':
        return this.scheduleFrames(event, isMainTrack);
      case 'clip': {
        const wait = this.planner.waitBefore(event, this.clock / FRAMES_PER_SECOND);
        if (wait === 0) return this.scheduleClip(event, isMainTrack);
        this.clock += wait * FRAMES_PER_SECOND;
        this.delayed = event;
        return;
      }
      case 'stop':
        this.planner.stop(event.layer);
        break;
      case 'start':
      case 'end':
      case 'leg':
        if (!isMainTrack) break;
        if (event.kind === 'start') {
          this.openPlays.push(event.play);
          this.protection.begin(event.play, this.clock / FRAMES_PER_SECOND);
        } else if (event.kind === 'end') {
          this.openPlays.pop();
          this.protection.end(event.play);
        }
        this.showUndecided();
        this.playHasShown = false;
    }
    if (this.keeps && !this.keeps(event)) return;
    // With the spread first, V8 gives each copy a shape of its own, and a long run is far slower.
    this.keep({ at: this.clock / FRAMES_PER_SECOND, ...event });
  }

  private keep(event: TimedEvent): void {
    if (ticksIn(event.at) <= this.lastTick) this.due.push(event);
  }

  private scheduleClip(event: ClipRunEvent, isMainTrack: boolean): void {
    const span = this.planner.plan(event, this.clock / FRAMES_PER_SECOND);
    this.keep(span);
    this.protection.notice(span);
    if (!span.waits) return;
    this.clock += span.seconds * FRAMES_PER_SECOND;
    if (isMainTrack) this.lastClip = span;
  }

  private scheduleFrames(event: FramesEvent, isMainTrack: boolean): void {
    const isJoin = isMainTrack && (event.glue !== null || !this.playHasShown);
    if (isJoin) this.showUndecided();
    const skipsFirst =
      isJoin && this.shownFrame !== null && this.rig.repeatsPose(this.shownFrame, event.first);
    const ticks = Math.abs(event.last - event.first) + (skipsFirst ? 0 : 1);
    const [at, seconds] = [this.clock / FRAMES_PER_SECOND, ticks / FRAMES_PER_SECOND];
    const { kind, first, last, glue, play, path } = event;
    const span = { kind, first, last, glue, play, path, at, seconds, skipsFirst };
    this.keep(span);
    this.clock += ticks;
    if (!isMainTrack) return;
    this.spanBeforeLast = this.lastSpan;
    this.lastSpan = span;
    this.shownFrame = event.last;
    this.playHasShown = true;
    this.undecided = ticks === 0 ? span : null;
  }

  private showUndecided(): void {
    if (!this.undecided) return;
    this.undecided.skipsFirst = false;
    this.undecided.seconds = 1 / FRAMES_PER_SECOND;
    this.undecided = null;
    this.clock += 1;
  }
}
