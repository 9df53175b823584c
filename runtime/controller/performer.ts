import { vec3 } from 'gl-matrix';
import { Animator, type AnimatorState, type FiredEvent, type Steering } from '../clips/animator.ts';
import type { ClipSet } from '../clips/clip-set.ts';
import { TIME_SLACK } from '../clips/markers.ts';
import type { Vec3 } from '../clips/model.ts';
import { NOTHING } from '../common/collections.ts';
import type { ClipSpan } from './clip-plan.ts';
import {
  FRAMES_PER_SECOND,
  type InputsEvent,
  type MarkerEvent,
  type TimedEvent,
} from './player.ts';

/** A call to the runtime that a step makes at a time. */
type Call = { at: number } & (
  | ({ kind: 'play' } & Pick<
      ClipSpan,
      'clip' | 'options' | 'continues' | 'plannedSeconds' | 'ending' | keyof Steering
    >)
  | { kind: 'stop'; layer: number | undefined; fade: number | undefined }
  | InputsEvent
);

/** Ends a part of a clip, unless another call takes over its layer first. */
interface Ending {
  kind: 'ending';
  at: number;
  layer: number;
  freezes: boolean;
  fade: number | undefined;
}

/** Plain data, so that a worker can hand over the middle of a run. */
export interface PerformerState {
  animator: AnimatorState;
  time: number;
  calls: Call[];
  endings: Ending[];
}

/** Two sums of seconds that are this close mean the same moment. */
const SAME_TIME = 1e-6;

function byTime(one: { at: number }, other: { at: number }): number {
  return one.at - other.at;
}

/** True if what was playing on the layer plays no further after this call. */
function takesOver(call: Call | Ending, layer: number): boolean {
  if (call.kind === 'play') return call.options.layer === layer && !call.continues;
  return call.kind !== 'inputs' && (call.layer ?? layer) === layer;
}

/** Carries out a controller's clip steps on the runtime, as the exported Lua module does. */
export class Performer {
  readonly animator: Animator;
  /** All root motion so far, in blocks. */
  readonly travel: Vec3 = [0, 0, 0];
  time: number;
  /** In order of time. Those before `made` are done with. */
  private calls: Call[];
  private made = 0;
  private endings: Ending[];
  private readonly markers: MarkerEvent[] = [];

  constructor(set: ClipSet, state?: PerformerState) {
    this.animator = new Animator(set, state?.animator);
    this.time = state?.time ?? 0;
    this.calls = [...(state?.calls ?? [])];
    this.endings = [...(state?.endings ?? [])];
  }

  /** With its times counted from `origin`. */
  save(origin = 0): PerformerState {
    return {
      animator: this.animator.save(),
      time: this.time - origin,
      calls: this.calls.slice(this.made).map((call) => ({ ...call, at: call.at - origin })),
      endings: this.endings.map((ending) => ({ ...ending, at: ending.at - origin })),
    };
  }

  take(events: readonly TimedEvent[]): void {
    if (events.length === 0) return;
    this.calls = this.calls.slice(this.made);
    this.made = 0;
    for (const event of events) {
      if (event.kind === 'stop') {
        this.calls.push({ kind: 'stop', at: event.at, layer: event.layer, fade: event.fade });
      } else if (event.kind === 'inputs') {
        this.calls.push(event);
      } else if (event.kind === 'clip' && !event.isMissing) {
        const { at, clip, options, continues, plannedSeconds, ending, blend, drives, joining } =
          event;
        this.calls.push({
          kind: 'play',
          at,
          clip,
          options,
          continues,
          plannedSeconds,
          ending,
          blend,
          drives,
          joining,
        });
      }
    }
    this.calls.sort(byTime);
  }

  /** Plays up to a time, and returns the clips' events. As on a server, each comes on the next whole tick. */
  runTo(time: number): readonly MarkerEvent[] {
    for (let call = this.nextBy(time); call; call = this.nextBy(time)) {
      this.advanceTo(call.at);
      this.make(call);
    }
    this.advanceTo(time);
    return this.markers.length > 0 ? this.markers.splice(0) : NOTHING;
  }

  /** An ending goes before a call at the same moment, whichever way their times were rounded. */
  private nextBy(time: number): Call | Ending | undefined {
    const call = this.calls[this.made];
    const ending = this.endings[0];
    if (call && call.at <= time + TIME_SLACK)
      return ending && ending.at <= call.at + SAME_TIME ? ending : call;
    return ending && ending.at <= time + TIME_SLACK ? ending : undefined;
  }

  private advanceTo(time: number): void {
    const seconds = Math.max(0, time - this.time);
    const fired = this.animator.advance(seconds);
    if (fired.length > 0) this.mark(fired, seconds);
    vec3.add(this.travel, this.travel, this.animator.rootMotion);
    this.time += seconds;
  }

  private mark(fired: readonly FiredEvent[], seconds: number): void {
    for (const event of fired) {
      const at = this.time + event.after;
      if (seconds > SAME_TIME && this.isCutOff(event, at)) continue;
      const tick = Math.ceil(at * FRAMES_PER_SECOND - 1e-4);
      const { name, clip, layer } = event;
      this.markers.push({ kind: 'marker', name, clip, layer, at: (tick || 0) / FRAMES_PER_SECOND });
    }
  }

  /** A loop that gives way exactly at its wrap does not begin another pass. */
  private isCutOff({ layer, time }: FiredEvent, at: number): boolean {
    const state = this.animator.layerState(layer);
    const opensPass = state?.loop && (state.speed < 0 ? time >= state.length : time === 0);
    if (!opensPass) return false;
    const isNow = (call: Call | Ending | undefined): call is Call | Ending =>
      call !== undefined && call.at <= at + SAME_TIME;
    for (let index = this.made, call; isNow((call = this.calls[index])); index++)
      if (takesOver(call, layer)) return true;
    return this.endings.some((ending) => isNow(ending) && takesOver(ending, layer));
  }

  private make(call: Call | Ending): void {
    const { animator } = this;
    if (call.kind !== 'ending') this.made++;
    if (call.kind === 'inputs') return animator.setInputs(call.inputs);
    const layer = call.kind === 'play' ? call.options.layer : call.layer;
    this.endings = this.endings.filter((other) => (layer ?? other.layer) !== other.layer);
    if (call.kind !== 'play') {
      if (call.kind === 'ending' && call.freezes) animator.changeLayer(call.layer, { speed: 0 });
      else animator.stop(layer, call.fade);
      return;
    }
    const { clip, options, ending } = call;
    const { fade } = options;
    // The runtime takes a request for the clip that is playing as no request at all.
    if (!call.continues && !call.blend && animator.clipOn(options.layer) === clip)
      animator.stop(layer, fade);
    animator.play(clip, options, call);
    if (!ending) return;
    const [at, freezes] = [call.at + call.plannedSeconds, ending === 'freeze'];
    this.endings.push({ kind: 'ending', at, layer: options.layer, freezes, fade });
    this.endings.sort(byTime);
  }
}
