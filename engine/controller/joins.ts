import { bestBy, getOrCreate } from '../../runtime/common/collections.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import type { JoinMeasure, JoinTime, Rig } from '../../runtime/controller/interpreter.ts';
import {
  findAction,
  isOrdinaryState,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import { isOnMainTrack, isSpan, type Span } from '../../runtime/controller/player.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import { playThrough, type Timeline } from './timeline.ts';

/** Where one run of frames or clip gives way to the next. */
export interface Join extends JoinMeasure {
  before: Span;
  after: Span;
  when: JoinTime;
  isPop: boolean;
}

const VISIBLE_MISMATCH = 0.03;
/** A fade that moves the body faster than this, in sizes a second, still reads as a jump. So does a cut that changes its speed by as much. */
export const FASTEST_FADE = 3;
/** A blend that loses or overshoots this much motion, as a share of the size, reads as mush. */
const MOST_SMEAR = 0.25;
/** A fade that is shorter than a frame of a game is a cut. */
const SHORTEST_FADE = 1 / 30;
const LONGEST_ACTION = 120;

/** Each way in which a join can be bad, as a multiple of what goes unseen. */
function faultsOf({
  mismatch,
  fade,
  unseen = VISIBLE_MISMATCH,
  jolt = 0,
  smear = 0,
}: JoinMeasure): Record<'pose' | 'speed' | 'smear', number> {
  return {
    pose: mismatch / Math.max(unseen, fade * FASTEST_FADE),
    speed: fade < SHORTEST_FADE ? jolt / FASTEST_FADE : 0,
    smear: smear / MOST_SMEAR,
  };
}

/** Over 1, the join pops. A longer fade hides more of the pose but smears more motion, so no length cures everything. */
export function severityOf(measure: JoinMeasure): number {
  return Math.max(...Object.values(faultsOf(measure)));
}

function joinOf(rig: Rig, before: Span, after: Span, when: JoinTime): Join | null {
  const measure = rig.measureJoin?.(before, after, when);
  return measure ? { ...measure, before, after, when, isPop: severityOf(measure) > 1 } : null;
}

/** A clip step counts even if it takes no time, since its clip goes on showing after it. */
function bodySpans({ events }: Timeline): Span[] {
  return events
    .filter(isSpan)
    .filter(isOnMainTrack)
    .filter((span) =>
      span.kind === 'frames' ? span.seconds > 0 : span.options.layer === 0 && !span.isMissing,
    );
}

function joinsAmong(rig: Rig, spans: readonly Span[], when: JoinTime): Join[] {
  return spans.flatMap((after, index) => {
    const before = spans[index - 1];
    return (before && joinOf(rig, before, after, when)) ?? [];
  });
}

export interface ActionJoin extends Join {
  from: number;
  to: number;
  state: number;
}

/** Measures the joins between actions without playing every pair of them. */
export class JoinFinder {
  private readonly spans = new Map<Action, Span[][]>();
  private readonly known = new Map<Action, Map<Action, ActionJoin | null>>();

  constructor(
    private readonly controller: Controller,
    private readonly rule: Rule,
    private readonly rig: Rig,
  ) {}

  /** The first is with the loop of the state that the timeline starts in. */
  along(timeline: Timeline): Join[] {
    const { from } = timeline;
    const loop = this.controller.actions.find(
      (action) => action.from === from && action.to === from,
    );
    const resting = loop && this.spansOf(loop)[0]?.at(-1);
    return joinsAmong(
      this.rig,
      [...(resting ? [resting] : []), ...bodySpans(timeline)],
      'as played',
    );
  }

  /** Where one of an action's own steps follows something earlier in the same script. */
  within(action: Action): Join[] {
    return this.spansOf(action)
      .flatMap((spans) => joinsAmong(this.rig, spans, 'at its end'))
      .filter(({ after }) => after.play.action === action.id);
  }

  /** The worst join, over their scripts, when one action follows another. */
  between(first: Action, second: Action): ActionJoin | null {
    return getOrCreate(
      getOrCreate(this.known, first, () => new Map<Action, ActionJoin | null>()),
      second,
      () => {
        const joins = this.spansOf(first).flatMap((ending) =>
          this.spansOf(second).flatMap(([after]) => {
            const before = ending.at(-1);
            // A behavior cuts into a loop to fade into another, where it lets a link's own clip wait its turn.
            const isCut = second.interrupts ?? (after?.kind === 'clip' && after.options.loop);
            return (
              (before &&
                after &&
                joinOf(this.rig, before, after, isCut ? 'any moment' : 'at its end')) ??
              []
            );
          }),
        );
        const worst = worstOf(joins);
        return worst ? { ...worst, from: first.id, to: second.id, state: first.to } : null;
      },
    );
  }

  /** With each action that can come just before it. */
  into(action: Action): ActionJoin[] {
    return this.controller.actions.flatMap((other) =>
      this.canFollow(other, action) ? (this.between(other, action) ?? []) : [],
    );
  }

  outOf(action: Action): ActionJoin[] {
    return this.controller.actions.flatMap((other) =>
      other !== action && this.canFollow(action, other) ? (this.between(action, other) ?? []) : [],
    );
  }

  /** For an action that interrupts and returns: its way back into each state's loop. */
  backFrom(action: Action): ActionJoin[] {
    if (!action.interrupts || action.to !== this.controller.wildcard) return [];
    return this.controller.actions
      .filter((loop) => this.isResting(loop))
      .flatMap((loop) => {
        const joins = this.play(action, loop.from).flatMap((spans) =>
          joinsAmong(this.rig, spans.slice(-2), 'at its end'),
        );
        const worst = worstOf(joins.filter(({ after }) => after.path.length === 0));
        return worst ? { ...worst, from: action.id, to: loop.id, state: loop.from } : [];
      });
  }

  /** Every join that an action's own steps decide. */
  ownedBy(action: Action): (Join | ActionJoin)[] {
    return [...this.into(action), ...this.within(action), ...this.backFrom(action)];
  }

  /** The worst from the first state's loop, over some hops, into the last state's loop. */
  worstOn(from: number, hops: readonly number[], to: number): ActionJoin | undefined {
    const { controller } = this;
    const loopIn = (state: number): Action | undefined =>
      controller.actions.find((one) => one.from === state && one.to === state);
    const actions = [
      loopIn(from),
      ...hops.map((id) => findAction(controller, id)),
      loopIn(to),
    ].filter((one) => one !== undefined);
    return worstOf(
      actions.flatMap((second, index) => {
        const first = actions[index - 1];
        const inner = hops.includes(second.id)
          ? this.within(second).map((join) => ({
              ...join,
              from: second.id,
              to: second.id,
              state: second.from,
            }))
          : [];
        return [...(first ? [this.between(first, second) ?? []] : []), inner].flat();
      }),
    );
  }

  /** It is a state's loop, in which a model may be interrupted. */
  private isResting(action: Action): boolean {
    const last =
      this.rig.clips &&
      action.from === action.to &&
      isOrdinaryState(this.controller, action.from) &&
      this.spansOf(action)[0]?.at(-1);
    return Boolean(last && last.kind === 'clip' && last.options.loop);
  }

  private canFollow(first: Action, second: Action): boolean {
    if (second.from === this.controller.wildcard) return this.isResting(first);
    return first.to === second.from && isOrdinaryState(this.controller, first.to);
  }

  private spansOf(action: Action): Span[][] {
    return getOrCreate(this.spans, action, () => this.play(action, action.from));
  }

  private play(action: Action, from: number): Span[][] {
    const { controller, rule, rig } = this;
    const request = {
      from,
      rule,
      seed: DEFAULT_SEED,
      mostSeconds: LONGEST_ACTION,
      skipsMarkers: true,
    };
    return action.scripts.map((_, script) =>
      bodySpans(
        playThrough(controller, { ...request, pushes: [{ action: action.id, script }] }, rig),
      ),
    );
  }
}

/** One that pops comes before one that does not, and then the one whose poses are farther apart. */
export function worstOf<Kind extends Join>(joins: readonly Kind[]): Kind | undefined {
  return bestBy(joins, (join) => (join.isPop ? 1000 + severityOf(join) : join.mismatch));
}

/** "0.4%". */
export function describeMismatch(mismatch: number): string {
  const percent = mismatch * 100;
  return `${percent < 10 ? Number(percent.toFixed(1)) : Math.round(percent)}%`;
}

export function describeJoin(join: JoinMeasure): string {
  const { mismatch, fade, isInertial, jolt = 0, smear = 0 } = join;
  const cover =
    fade > 0 ? `under a ${fade} s ${isInertial ? 'inertial blend' : 'fade'}` : 'with no fade';
  const faults = faultsOf(join);
  const verdict =
    faults.pose > 1
      ? ': it pops'
      : faults.speed > 1
        ? `, and their speeds by ${jolt.toFixed(1)} sizes a second: it jerks`
        : faults.smear > 1
          ? `, which smears ${describeMismatch(smear)} of motion: it is mushy`
          : '';
  return `The poses differ by ${describeMismatch(mismatch)} of the creature’s size, ${cover}${verdict}.`;
}
