import { operandValue, type LuaFields, type LuaStep } from '../../formats/lua/table.ts';
import type { Blend } from '../../runtime/clips/blend.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { travels } from '../../runtime/clips/root-motion.ts';
import { canonicalJson, getOrCreate, withoutUndefined } from '../../runtime/common/collections.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import { returnsToLoop, type Action } from '../../runtime/controller/model.ts';
import {
  bodyStepsOf,
  isLooping,
  playableOf,
  returnedTo,
  type Playable,
} from '../../runtime/controller/playable.ts';
import { unhandledStep, type Step } from '../../runtime/controller/steps.ts';
import { StepConverter, timesValue, type OwnStep } from '../lua/steps.ts';
import type { BakedJoins } from './baked-joins.ts';
import type { CelestialDraft } from './draft.ts';

export const STEPS_EXPLANATION = [
  "--   clip    plays it with anim_play's options, up to the time `to` in it or for `seconds`",
  '--   blend   the same for one of BLENDS. `drives` names the variables that set a speed or weight',
  '--   crossfade  into the loop of a state, for this many seconds',
  '--   stop    fades out a layer, or all of them',
  '--   beside  plays an action on a layer, while this script goes on',
  "-- A `join` is one of JOINS. An action's `back` says how the loop that it cut goes on.",
];

/** Turns scripts into what Celestial's module plays, and notes where that differs from the preview. */
export class CelestialSteps extends StepConverter<CelestialDraft> {
  readonly blends = new Map<string, { number: number; fields: LuaFields }>();
  /** A step is inertial, eased or matched. */
  hasJoinings = false;
  private readonly joinNumbers: ReadonlyMap<Step | Action, number>;

  constructor(
    draft: CelestialDraft,
    private readonly set: ClipSet,
    joins: BakedJoins,
  ) {
    super(draft);
    this.joinNumbers = new Map([...joins.byOwner.keys()].map((owner, index) => [owner, index + 1]));
  }

  /** An interrupting action's `back`. */
  fieldsOf(action: Action): LuaFields {
    const step = returnsToLoop(this.draft.controller, action)
      ? bodyStepsOf(action).at(-1)
      : undefined;
    const last = step && playableOf(step, this.set);
    if (!last?.joining?.inertial && !last?.joining?.ease) return {};
    return {
      back: { fade: returnedTo(last, last).options.fade, join: this.joinNumbers.get(action) },
    };
  }

  /** Undefined if the model has none of its clips. */
  playing(step: Playable, join?: number): LuaStep | undefined {
    const { clip, blend, end, seconds, wait, drives, joining } = step;
    if (!this.set.find(clip)) return undefined;
    const { mask, start } = step.options;
    const options = withoutUndefined({
      ...step.options,
      mask: mask?.length ? mask : undefined,
      // A loop that matches plays on where it is, wherever it would start.
      start: joining?.match && isLooping(step, this.set) ? undefined : start,
    });
    return {
      ...(blend ? { blend: this.numberOf(blend) } : { clip }),
      options: Object.keys(options).length > 0 ? options : undefined,
      to: end,
      seconds,
      wait,
      drives,
      join,
    };
  }

  protected own(step: OwnStep, action: Action): LuaStep[] {
    const join = this.joinNumbers.get(step);
    const { within, exit, ...blending } = ('joining' in step && step.joining) || {};
    this.hasJoinings ||= Object.values(blending).some(Boolean);
    if ((within ?? exit) !== undefined)
      this.note(action, 'Celestial does not wait for a good moment to leave the clip before.');
    switch (step.kind) {
      case 'clip':
      case 'blend': {
        const playable = playableOf(step, this.set);
        if (playable.blend) this.noteBlend(playable, playable.blend, action);
        const converted = this.playing(playable, join);
        const hint = didYouMean(playable.clip, this.set.keys);
        return converted
          ? [converted]
          : this.note(
              action,
              `the model has no clip "${playable.clip}", so that step is left out.${hint}`,
            );
      }
      case 'crossfade': {
        const into = action.to === this.draft.controller.wildcard ? undefined : action.to;
        return [{ crossfade: step.seconds, into, start: step.start, join }];
      }
      case 'stop':
        return [{ stop: true, layer: step.layer, fade: step.fade }];
      case 'layer':
      case 'layerChoice': {
        if (step.kind === 'layerChoice')
          this.note(
            action,
            `nothing answers ${this.quoted(step)}, so its first action always plays.`,
          );
        const beside = this.reaching(step.action, action);
        return [{ beside, times: timesValue(step.times), layer: operandValue(step.layer) }];
      }
      case 'frame':
      case 'frames':
      case 'framesTo':
      case 'cue':
      case 'sound':
      case 'fudge':
      case 'resetFudger':
      case 'glue':
      case 'verb':
      case 'raw':
        return this.note(
          action,
          `${this.quoted(step)} means nothing on a model, so it is left out.`,
        );
      default:
        return unhandledStep(step);
    }
  }

  private noteBlend({ options }: Playable, { points }: Blend, action: Action): void {
    this.note(
      action,
      'Celestial cannot blend, so it plays the nearest clip, at the rate that fits the speed.',
    );
    if (options.root_motion && points.some(({ clip, pace }) => pace && !this.travels(clip)))
      this.note(action, 'a gait plays on the spot, so your mod has to move the entity.');
  }

  private travels(key: string): boolean {
    const clip = this.set.find(key);
    return clip !== undefined && travels(this.set, clip);
  }

  private numberOf(blend: Blend): number {
    const points = blend.points.map((point) => ({
      ...point,
      travels: this.travels(point.clip) || undefined,
    }));
    const number = this.blends.size + 1;
    return getOrCreate(this.blends, canonicalJson(blend), () => ({
      number,
      fields: { ...blend, points },
    })).number;
  }
}
