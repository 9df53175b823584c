import { getOrCreate } from '../../runtime/common/collections.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import type { Rig } from '../../runtime/controller/interpreter.ts';
import { isOrdinaryState, type Action, type Controller } from '../../runtime/controller/model.ts';
import { isOnMainTrack, isSpan, type Span } from '../../runtime/controller/player.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import { playThrough, type Timeline } from './timeline.ts';

/** Where one run of frames or clip gives way to the next. */
export interface Join {
  before: Span;
  after: Span;
  /** How far the two poses are apart, as a share of the creature's size. */
  mismatch: number;
  /** The seconds of cross-fade that cover it. */
  fade: number;
  isPop: boolean;
}

const VISIBLE_MISMATCH = 0.03;
/** A fade that moves the body faster than this, in sizes a second, still reads as a jump. */
const FASTEST_FADE = 3;
const LONGEST_ACTION = 120;

function joinOf(rig: Rig, before: Span, after: Span): Join | null {
  const measure = rig.measureJoin?.(before, after);
  if (!measure) return null;
  const { mismatch, fade, unseen = VISIBLE_MISMATCH } = measure;
  return { before, after, mismatch, fade, isPop: mismatch > Math.max(unseen, fade * FASTEST_FADE) };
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

function joinsAmong(rig: Rig, spans: readonly Span[]): Join[] {
  return spans.flatMap((after, index) => {
    const before = spans[index - 1];
    return (before && joinOf(rig, before, after)) ?? [];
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
    return joinsAmong(this.rig, [...(resting ? [resting] : []), ...bodySpans(timeline)]);
  }

  /** Where one of an action's own steps follows something earlier in the same script. */
  within(action: Action): Join[] {
    return this.spansOf(action)
      .flatMap((spans) => joinsAmong(this.rig, spans))
      .filter(({ after }) => after.play.action === action.id);
  }

  /** The worst join, over their scripts, when one action follows another. */
  between(first: Action, second: Action): ActionJoin | null {
    const joins = this.spansOf(first).flatMap((ending) =>
      this.spansOf(second).flatMap(([after]) => {
        const before = ending.at(-1);
        return (before && after && joinOf(this.rig, before, after)) ?? [];
      }),
    );
    const [worst] = joins.sort(
      (one, other) => Number(other.isPop) - Number(one.isPop) || other.mismatch - one.mismatch,
    );
    return worst ? { ...worst, from: first.id, to: second.id, state: first.to } : null;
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

  private canFollow(first: Action, second: Action): boolean {
    return first.to === second.from && isOrdinaryState(this.controller, first.to);
  }

  private spansOf(action: Action): Span[][] {
    const { controller, rule, rig } = this;
    const request = { from: action.from, rule, seed: DEFAULT_SEED, mostSeconds: LONGEST_ACTION };
    return getOrCreate(this.spans, action, () =>
      action.scripts.map((_, script) =>
        bodySpans(
          playThrough(controller, { ...request, pushes: [{ action: action.id, script }] }, rig),
        ),
      ),
    );
  }
}

/** "0.4%". */
export function describeMismatch(mismatch: number): string {
  const percent = mismatch * 100;
  return `${percent < 10 ? Number(percent.toFixed(1)) : Math.round(percent)}%`;
}

export function describeJoin({ mismatch, fade, isPop }: Join): string {
  const cover = fade > 0 ? `under a ${fade} s fade` : 'with no fade';
  return `The poses differ by ${describeMismatch(mismatch)} of the creature’s size, ${cover}${isPop ? ': it pops' : ''}.`;
}
