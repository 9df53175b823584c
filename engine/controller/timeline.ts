import type { Inputs } from '../../runtime/clips/blend.ts';
import { countLeading } from '../../runtime/common/collections.ts';
import { seededRandom } from '../../runtime/common/random.ts';
import {
  NO_CHOICES,
  NO_RIG,
  type Choices,
  type Rig,
} from '../../runtime/controller/interpreter.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import { performerIn } from '../../runtime/controller/opening.ts';
import type { PerformerState } from '../../runtime/controller/performer.ts';
import {
  FRAMES_PER_SECOND,
  Player,
  frameAt,
  isOnMainTrack,
  isSpan,
  ticksIn,
  type PlayerOptions,
  type Push,
  type Span,
  type TimedEvent,
} from '../../runtime/controller/player.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import type { Cut, Play } from '../../runtime/controller/run-events.ts';
import type { StepPath } from '../../runtime/controller/steps.ts';
import { LIMITS } from '../limits.ts';

export interface PlayRequest {
  from: number;
  pushes: readonly Push[];
  rule: Rule;
  seed: number;
  choices?: Choices;
  /** For a model: the variables that steer its clips. */
  inputs?: Inputs | undefined;
  /** Cuts a run that is still going after this long. */
  mostSeconds?: number;
  /** For a model: seconds in the first state before the pushes, and in the last one after them. */
  margin?: number;
  /** For a model: leaves out the clips' own events, which take a performance of the whole run. */
  skipsMarkers?: boolean;
  /** Spares a long run the events that nobody will read. */
  keeps?: PlayerOptions['keeps'];
}

export interface TimedPlay extends Play {
  at: number;
  until: number;
  /** The action's own frames, without those of what it calls. */
  spans: Span[];
}

/** A run played to its end. */
export interface Timeline {
  from: number;
  /** The state at the end. */
  state: number;
  seconds: number;
  /** In order of starting, so that `plays[play.index]` is that play. */
  plays: TimedPlay[];
  /** In order of time. */
  events: TimedEvent[];
  /** The spans of the main track, and of all layers, that take time. */
  mainSpans: Span[];
  layerSpans: Span[];
  stateChanges: { at: number; state: number }[];
  cut: Cut | null;
  /** For a model: what it is playing as the timeline begins. */
  opening?: PerformerState | undefined;
}

/** A layer's plays are numbered ahead of their time, so those after the end would leave gaps. */
function renumberPlays(events: readonly TimedEvent[]): void {
  const plays = events
    .flatMap((event) => (event.kind === 'start' ? event.play : []))
    .sort((one, other) => one.index - other.index);
  if (plays.every((play, place) => play.index === place)) return;
  const places = new Map(plays.map((play, place) => [play.index, place]));
  plays.forEach((play, place) => {
    play.index = place;
    play.caller = places.get(play.caller ?? -1) ?? null;
  });
}

export function playThrough(
  controller: Controller,
  request: PlayRequest,
  rig: Rig = NO_RIG,
): Timeline {
  const { from, pushes, rule, seed, keeps, choices = NO_CHOICES, mostSeconds = Infinity } = request;
  const router = routerFor(controller, rule);
  const mostSteps = mostSeconds === Infinity ? LIMITS.traceSteps : LIMITS.previewSteps;
  const random = seededRandom(seed);
  // Pushes start on a tick, and the first state's loop has to end its pass just then.
  const margin = rig.clips ? ticksIn(request.margin ?? 0) / FRAMES_PER_SECOND : 0;
  const endsAt = margin + mostSeconds;
  const limits = { mostSteps, keeps, endsAt };
  const player = new Player({
    router,
    state: from,
    random,
    rig,
    choices,
    inputs: request.inputs,
    leadIn: margin,
    ...limits,
  });
  player.advance(margin);
  for (const push of pushes) player.enqueue(push);
  const events = [...player.advance(mostSeconds)];
  const message = `Cut after ${mostSeconds} seconds: a loop is endless, or very long.`;
  const cut: Cut | null = player.cut ?? (player.isIdle ? null : { reason: 'time', message });
  if (mostSeconds < Infinity) renumberPlays(events);
  const timeline = timelineOf(events, from, cut);
  if (!rig.clips || request.skipsMarkers) return timeline;

  const performer = performerIn(controller, from, rig.clips, margin, request.inputs);
  const opening = performer.save();
  const end = Math.min(timeline.seconds, endsAt) + margin;
  const seconds = Math.ceil(end * FRAMES_PER_SECOND - 1e-6) / FRAMES_PER_SECOND;
  performer.take(events);
  const marked = [...events, ...performer.runTo(end)].sort((one, other) => one.at - other.at);
  return { ...timeline, events: marked, seconds, opening };
}

/** Spelt out, since a spread makes each of up to a million several times slower and larger. */
function timedFrom(at: number, play: Play): TimedPlay {
  const { index, action, script, depth, transition, layer, caller, callerStep } = play;
  return {
    at,
    until: Infinity,
    spans: [],
    index,
    action,
    script,
    depth,
    transition,
    layer,
    caller,
    callerStep,
  };
}

function addSpan(play: TimedPlay | undefined, span: Span): void {
  // Many plays have one span, and `push` would make room for 17.
  if (play?.spans.length === 0) play.spans = [span];
  else play?.spans.push(span);
}

/** Indexes the events of a run that began in the state `from`. */
export function timelineOf(
  events: TimedEvent[],
  from: number,
  cut: Cut | null,
  length?: number,
): Timeline {
  const plays: TimedPlay[] = [];
  const stateChanges = [{ at: 0, state: from }];
  let seconds = 1 / FRAMES_PER_SECOND;
  for (const event of events) {
    seconds = Math.max(seconds, event.at + (isSpan(event) ? event.seconds : 0));
    // A push takes a tick even if it shows nothing.
    if (event.kind === 'leg' && event.depth === 0)
      seconds = Math.max(seconds, (ticksIn(event.at) + 1) / FRAMES_PER_SECOND);
    if (isSpan(event)) addSpan(plays[event.play.index], event);
    if (event.kind !== 'start' && event.kind !== 'end') continue;
    const { play, at, state } = event;
    const timed = (plays[play.index] ??= timedFrom(at, play));
    if (event.kind === 'end') timed.until = at;
    if (play.layer === null && state !== stateChanges.at(-1)?.state)
      stateChanges.push({ at, state });
  }
  seconds = length ?? seconds;
  // A cut leaves the plays that were under way without an end.
  for (const play of plays) play.until = Math.min(play.until, seconds);

  const spans = events.filter((event): event is Span => isSpan(event) && event.seconds > 0);
  return {
    from,
    state: stateChanges.at(-1)?.state ?? from,
    seconds,
    plays,
    events,
    mainSpans: spans.filter(isOnMainTrack),
    layerSpans: spans.filter((span) => !isOnMainTrack(span)),
    stateChanges,
    cut,
  };
}

export type EventOfKind<Kind> = Extract<TimedEvent, { kind: Kind }>;

export function eventsOfKind<Kind extends TimedEvent['kind']>(
  { events }: Pick<Timeline, 'events'>,
  kind: Kind,
): EventOfKind<Kind>[] {
  return events.filter((event): event is EventOfKind<Kind> => event.kind === kind);
}

/** Every frame that a play's script names, including a first one that takes no time. */
export function framesOf(play: TimedPlay): number[] {
  const frames: number[] = [];
  for (const span of play.spans) {
    if (span.kind !== 'frames') continue;
    const direction = span.last < span.first ? -1 : 1;
    for (let frame = span.first; frame !== span.last + direction; frame += direction)
      frames.push(frame);
  }
  return frames;
}

export interface Moment {
  state: number;
  /** Null before anything has shown. After the last span, that span. */
  span: Span | null;
  frame: number | null;
}

function latestBy<Item extends { at: number }>(items: readonly Item[], tick: number): Item | null {
  return items[countLeading(items, (item) => ticksIn(item.at) <= tick) - 1] ?? null;
}

export function momentAt(timeline: Timeline, time: number): Moment {
  const span = latestBy(timeline.mainSpans, ticksIn(time));
  return {
    state: latestBy(timeline.stateChanges, ticksIn(time))?.state ?? timeline.from,
    span,
    frame: span?.kind === 'frames' ? frameAt(span, time) : null,
  };
}

/** The layered spans that are showing. A later one takes a layer over from an earlier one. */
export function layersAt(timeline: Timeline, time: number): Span[] {
  const tick = ticksIn(time);
  const byLayer = new Map<number | null, Span>();
  for (const span of timeline.layerSpans) {
    if (ticksIn(span.at) > tick) break;
    if (tick < ticksIn(span.at + span.seconds))
      byLayer.set(span.kind === 'clip' ? span.options.layer : span.play.layer, span);
  }
  return [...byLayer.values()];
}

/** The step of this script that is under way, whether it shows frames or has called another action. */
export function playingStepOf(
  timeline: Timeline,
  time: number,
  action: number,
  script: number,
): StepPath | null {
  for (const span of [momentAt(timeline, time).span, ...layersAt(timeline, time)]) {
    let path = span?.path ?? null;
    for (let play = span?.play; play; play = timeline.plays[play.caller ?? -1]) {
      if (play.action === action && play.script === script) return path;
      path = play.callerStep;
    }
  }
  return null;
}
