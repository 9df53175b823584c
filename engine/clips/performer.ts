import { vec3 } from 'gl-matrix';
import type { ClipSpan } from '../controller/clip-plan.ts';
import { FRAMES_PER_SECOND, type MarkerEvent, type TimedEvent } from '../controller/player.ts';
import { Animator, type AnimatorState, type FiredEvent } from './animator.ts';
import type { ClipSet } from './clip-set.ts';
import type { PlayOptions } from './layers.ts';
import { TIME_SLACK } from './markers.ts';
import type { Vec3 } from './model.ts';

/** A call to the runtime that is due at a time. */
type Call = { at: number } & (
  | ({ kind: 'play' } & Pick<ClipSpan, 'clip' | 'options' | 'continues' | 'seconds' | 'ending'>)
  | { kind: 'stop'; layer: number | undefined; fade: number | undefined }
  | { kind: 'ending'; layer: number; freezes: boolean; fade: PlayOptions['fade'] }
);

/** Plain data, so that a worker can hand over the middle of a run. */
export interface PerformerState {
  animator: AnimatorState;
  time: number;
  calls: Call[];
}

/** Carries out a controller's clip steps on the runtime, as the exported Lua module does. */
export class Performer {
  readonly animator: Animator;
  /** All root motion so far, in blocks. */
  readonly travel: Vec3 = [0, 0, 0];
  time: number;
  private calls: Call[];

  constructor(set: ClipSet, state?: PerformerState) {
    this.animator = new Animator(set, state?.animator);
    this.time = state?.time ?? 0;
    this.calls = [...(state?.calls ?? [])];
  }

  /** With its times counted from `origin`. */
  save(origin = 0): PerformerState {
    return {
      animator: this.animator.save(),
      time: this.time - origin,
      calls: this.calls.map((call) => ({ ...call, at: call.at - origin })),
    };
  }

  take(events: readonly TimedEvent[]): void {
    for (const event of events) {
      if (event.kind === 'stop') {
        this.calls.push({ kind: 'stop', at: event.at, layer: event.layer, fade: event.fade });
      } else if (event.kind === 'clip' && !event.isMissing) {
        const { at, clip, options, continues, seconds, ending } = event;
        this.calls.push({ kind: 'play', at, clip, options, continues, seconds, ending });
      }
    }
    this.calls.sort((one, other) => one.at - other.at);
  }

  /** Plays up to a time, and returns the clips' events. As on a server, each comes on the next whole tick. */
  runTo(time: number): MarkerEvent[] {
    const markers: MarkerEvent[] = [];
    for (let call = this.calls[0]; call && call.at <= time + TIME_SLACK; call = this.calls[0]) {
      this.calls.shift();
      this.advanceTo(call.at, markers, call);
      this.make(call);
    }
    this.advanceTo(time, markers);
    return markers;
  }

  private advanceTo(time: number, markers: MarkerEvent[], next?: Call): void {
    const seconds = Math.max(0, time - this.time);
    // A loop that gives way exactly at its wrap does not begin another pass.
    const isCutOff = ({ layer, time: inClip, after }: FiredEvent): boolean =>
      next?.kind === 'play' &&
      !next.continues &&
      next.options.layer === layer &&
      inClip === 0 &&
      seconds > 0 &&
      after >= seconds - 1e-6;
    for (const event of this.animator.advance(seconds)) {
      const tick = Math.ceil((this.time + event.after) * FRAMES_PER_SECOND - 1e-4);
      const { name, clip, layer } = event;
      if (!isCutOff(event))
        markers.push({ kind: 'marker', name, clip, layer, at: Math.abs(tick) / FRAMES_PER_SECOND });
    }
    vec3.add(this.travel, this.travel, this.animator.rootMotion);
    this.time += seconds;
  }

  private make(call: Call): void {
    const { animator } = this;
    const layer = call.kind === 'play' ? call.options.layer : call.layer;
    this.calls = this.calls.filter(
      (other) => other.kind !== 'ending' || (layer ?? other.layer) !== other.layer,
    );
    if (call.kind !== 'play') {
      if (call.kind === 'ending' && call.freezes) animator.changeLayer(call.layer, { speed: 0 });
      else animator.stop(layer, call.fade);
      return;
    }
    const { clip, options, ending } = call;
    const { fade } = options;
    // The runtime takes a request for the clip that is playing as no request at all.
    if (!call.continues && animator.clipOn(options.layer) === clip) animator.stop(layer, fade);
    animator.play(clip, options);
    if (!ending) return;
    const at = call.at + call.seconds;
    this.calls.unshift({
      kind: 'ending',
      at,
      layer: options.layer,
      freezes: ending === 'freeze',
      fade,
    });
    this.calls.sort((one, other) => one.at - other.at);
  }
}
