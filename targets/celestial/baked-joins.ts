import { clipSetOf } from '../../engine/clips/assembled.ts';
import { distinctName } from '../../engine/clips/clip-names.ts';
import { roundedTime } from '../../engine/clips/frames.ts';
import { bakeTimes, recordTracks } from '../../engine/clips/record.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import { TICKS_PER_SECOND } from '../../runtime/behavior/world.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { PLAY_DEFAULTS } from '../../runtime/clips/layers.ts';
import type { Animation, ClipEvent } from '../../runtime/clips/model.ts';
import { rootMotionOf } from '../../runtime/clips/root-motion.ts';
import { canonicalJson, getOrCreate } from '../../runtime/common/collections.ts';
import { ClipPlanner, planAlone } from '../../runtime/controller/clip-plan.ts';
import {
  ordinaryStates,
  returnsToLoop,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import { Performer } from '../../runtime/controller/performer.ts';
import {
  fadedInto,
  isLooping,
  loopOfState,
  playableOf,
  returnedTo,
  type Playable,
} from '../../runtime/controller/playable.ts';
import { visitSteps, type Script, type Step } from '../../runtime/controller/steps.ts';
import { MOST_TRANSITIONS, transitionNamer } from '../baked/transitions.ts';

/** The way from the end of one clip into another, as the editor plays it. */
export interface BakedJoin {
  from: string;
  to: string;
  /** Where `to` is entered, in its own seconds. */
  start: number;
  /** Shows in place of the first ticks of `to`. A cut has none. */
  animation: (Animation & { name: string }) | undefined;
}

/** A step that puts something on the body, with what that may be: a crossfade to any state has a loop for each. */
interface BodyStep {
  step: Step;
  played: Playable[];
}

/** Celestial has only plain fades, so each inertial, eased or matched join is recorded as a clip. */
export class BakedJoins {
  /** By the step that enters, or by the interrupting action that goes back to a loop. */
  readonly byOwner = new Map<Step | Action, BakedJoin[]>();
  isComplete = true;
  private readonly made = new Map<string, BakedJoin>();
  private readonly set: ClipSet;
  private readonly nameFor: (wanted: string) => string;

  constructor(
    private readonly controller: Controller,
    given: ClipSet,
  ) {
    // With no entity options, root motion is in the model's own units.
    this.set = clipSetOf(given.skeleton, { ...given.settings, entity: {} });
    this.nameFor = transitionNamer(this.set);
    const scripts = controller.actions.flatMap((action) =>
      action.scripts.map((script) => ({ action, body: this.bodyOf(script, action) })),
    );
    for (const { action, body } of scripts) {
      const arrivals = scripts
        .filter(({ action: { to } }) => to === action.from && to !== controller.wildcard)
        .flatMap((other) => other.body.at(-1)?.played ?? []);
      body.forEach(({ step, played }, index) =>
        this.add(step, body[index - 1]?.played ?? arrivals, played),
      );
      const [last] = body.at(-1)?.played ?? [];
      if (last && returnsToLoop(controller, action))
        this.add(
          action,
          [last],
          this.loopsIn(action.to).map((loop) => returnedTo(loop, last)),
        );
    }
  }

  get animations(): Animation[] {
    return [...this.made.values()].flatMap(({ animation }) => animation ?? []);
  }

  private loopsIn(state: number): Playable[] {
    const { controller, set } = this;
    const states = state === controller.wildcard ? ordinaryStates(controller) : [state];
    return states.flatMap((one) => loopOfState(controller, one, set) ?? []);
  }

  private bodyOf({ steps }: Script, { to }: Action): BodyStep[] {
    const body: BodyStep[] = [];
    visitSteps(steps, (step) => {
      if (step.kind === 'crossfade')
        body.push({ step, played: this.loopsIn(to).map((loop) => fadedInto(loop, step)) });
      else if (
        (step.kind === 'blend' || (step.kind === 'clip' && !step.point)) &&
        !step.options.layer
      )
        body.push({ step, played: [playableOf(step, this.set)] });
    });
    return body;
  }

  /** A clip that plays forwards to its end, at its own rate. */
  private isWhole({ clip, options: { speed = 1 }, end, drives }: Playable): boolean {
    return this.set.find(clip) !== undefined && speed === 1 && end === undefined && !drives;
  }

  private add(
    owner: Step | Action,
    before: readonly Playable[],
    entered: readonly Playable[],
  ): void {
    for (const next of entered.filter((step) => this.isWhole(step))) {
      const { inertial, ease, match } = next.joining ?? {};
      if ((inertial ?? ease ?? match) === undefined) continue;
      const step = { ...next, joining: { inertial, ease, match } };
      for (const old of before.filter((one) => !one.blend && this.isWhole(one))) {
        const loop = isLooping(old, this.set);
        if (loop && old.clip === step.clip) continue;
        const left = {
          kind: 'clip',
          clip: old.clip,
          options: { loop, root_motion: old.options.root_motion, fade: 0 },
        } as const;
        const key = canonicalJson([left, step]);
        this.isComplete &&= this.made.has(key) || this.made.size < MOST_TRANSITIONS;
        if (!this.isComplete) return;
        const joins = getOrCreate(this.byOwner, owner, () => []);
        if (!joins.some(({ from, to }) => from === old.clip && to === step.clip))
          joins.push(getOrCreate(this.made, key, () => this.bake(left, step)));
      }
    }
  }

  private bake(left: Playable, step: Playable): BakedJoin {
    const { set } = this;
    const planner = new ClipPlanner(clipRig(set));
    const first = planAlone(planner, left, 0);
    const second = planAlone(planner, step, first.seconds);
    const join = { from: left.clip, to: step.clip, start: second.from, animation: undefined };
    const ticks = Math.ceil((step.options.fade ?? PLAY_DEFAULTS.fade) * TICKS_PER_SECOND - 1e-6);
    if (ticks <= 0) return join;

    const seconds = ticks / TICKS_PER_SECOND;
    const performer = new Performer(set);
    performer.take([first]);
    performer.runTo(first.seconds);
    performer.take([second]);
    performer.travel.fill(0);
    const events: ClipEvent[] = [];
    const like = [left, step].flatMap(({ clip }) => set.find(clip)?.animation.tracks ?? []);
    const tracks = recordTracks(set.skeleton, like, bakeTimes(seconds), (time) => {
      for (const { name } of performer.runTo(first.seconds + time))
        if (time < seconds) events.push({ name, time: roundedTime(time) });
      return rootMotionOf(set).carry(performer.animator.pose(), performer.travel);
    });
    const name = this.nameFor(
      [left, step].map(({ clip }) => distinctName(set, { key: clip })).join(' into '),
    );
    return { ...join, animation: { name, seconds, tracks, loop: false, events } };
  }
}
