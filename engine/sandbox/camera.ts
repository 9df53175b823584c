import type { BrainReport, LogEntry } from '../../runtime/behavior/brain.ts';
import { TICKS_PER_SECOND, type Point, type Value } from '../../runtime/behavior/world.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import {
  isOnMainTrack,
  isSpan,
  ticksIn,
  type Span,
  type TimedEvent,
} from '../../runtime/controller/player.ts';
import type { Play } from '../../runtime/controller/run-events.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { Placer, type Performance, type Placement } from '../ballz/glue.ts';
import { timelineOf } from '../controller/timeline.ts';
import type { MemberTick } from './crowd.ts';
import { LOG_ROWS, trimmedLog } from './log.ts';
import type { Member } from './neighbours.ts';
import { RewindablePlayer } from './rewind.ts';
import type { Places } from './world.ts';

/** As much of a creature at one tick as it takes to draw it. */
export interface Glimpse extends Pick<BrainReport, 'active' | 'showing'> {
  creature: Point;
  heading: number;
  isFallen: boolean;
}

export interface Snapshot extends BrainReport, Glimpse {
  places: Places;
  values: Readonly<Record<string, Value>>;
  /** The action that is playing, then those that wait. */
  queue: readonly number[];
}

/** One creature over a stretch of a run. Its timeline, placements and snapshots count from the stretch's start; its log does not. */
export interface Footage<Frame extends Glimpse = Glimpse>
  extends Performance, Pick<Member, 'index' | 'kind'> {
  snapshots: Frame[];
  /** Only for the creature that is watched, with the entries from before, as far back as the debugger shows. */
  log: LogEntry[];
}

/** Trimming reads the whole log, so it waits until there is plenty to drop. */
const UNTRIMMED_LOG_ENTRIES = 2 * LOG_ROWS;
const NO_REPORT: BrainReport = {
  active: [],
  passedOver: [],
  fired: null,
  why: 'The brain cannot run; see Problems.',
};

/** Follows one creature, and keeps only what a stretch needs from before its start. */
export class Camera {
  private readonly placer: Placer | null;
  /** These two are by a play's index. */
  private readonly openPlays = new Map<number, TimedEvent>();
  /** For each layered play under way, its first span, which its offsets count from, and its latest. */
  private readonly layerSpans = new Map<number, Span[]>();
  private lastSpan: Span | null = null;
  private lastLeg: TimedEvent | null = null;
  /** In frozen pieces, which checkpoints share. */
  private earlierLog: readonly (readonly LogEntry[])[] = [];
  private recentLog: LogEntry[] = [];
  private state: number;

  constructor(
    private readonly member: Member,
    frames: FrameSet | null,
  ) {
    this.placer = frames && new Placer(frames);
    this.state = member.simulation.player.state;
  }

  /** Takes in the tick that has just run, and says where that leaves the creature. */
  follow({ events, log, stance }: MemberTick): Placement | undefined {
    const { tick, world } = this.member.simulation;
    for (const event of events) {
      if (event.kind === 'start') this.openPlays.set(event.play.index, event);
      if (event.kind === 'end') this.openPlays.delete(event.play.index);
      if (event.kind === 'end') this.layerSpans.delete(event.play.index);
      if (event.kind === 'leg') this.lastLeg = event;
      if (isSpan(event)) this.keep(event);
      if ('state' in event && event.play.layer === null) this.state = event.state;
    }
    for (const entry of log) this.recentLog.push(entry);
    // A frame faces -z. The map's y runs towards the viewer, which is -z too.
    const heading = world.hasMoved ? world.heading - Math.PI / 2 : null;
    return stance ?? this.placer?.place(tick - 1, events, heading);
  }

  /** To be called between two stretches. */
  sealLog(): void {
    const pieces = [...this.earlierLog, this.recentLog];
    const isLong = pieces.reduce((sum, { length }) => sum + length, 0) > 2 * UNTRIMMED_LOG_ENTRIES;
    this.earlierLog = (
      isLong ? [trimmedLog(pieces.flat())] : pieces.filter(({ length }) => length > 0)
    ).map((piece) => (Object.isFrozen(piece) ? piece : Object.freeze([...piece])));
    this.recentLog = [];
  }

  /** Starts a stretch. `take` stands in for `follow` until `finish`. Only a watched creature gets whole snapshots. */
  roll(isWatched: boolean): { take(tick: MemberTick): void; finish(): Footage } {
    const { simulation, index, kind } = this.member;
    const { world, player, brain, tick: start } = simulation;
    const from = this.state;
    const at = start / TICKS_PER_SECOND;
    const opening = simulation.performer?.save(at);
    const stillShowing = [this.lastSpan ?? [], ...this.layerSpans.values()].flat();
    const events: TimedEvent[] = [
      ...stillShowing
        .sort((one, other) => one.at - other.at)
        .map((span) => (player instanceof RewindablePlayer ? player.twinOf(span) : span)),
      ...(this.lastLeg ? [{ ...this.lastLeg, at }] : []),
      ...[...this.openPlays.values()].map((event) => ({ ...event, at, state: from })),
    ];
    const footage = {
      index,
      kind,
      log: isWatched ? trimmedLog(this.earlierLog.flat()) : [],
      snapshots: [] as (Glimpse | Snapshot)[],
      placements: [] as Placement[],
    };
    return {
      take: (tick) => {
        const placement = this.follow(tick);
        for (const event of tick.events) events.push(event);
        const { creature, heading, isFallen, things: places, values } = world;
        const report = brain?.report() ?? NO_REPORT;
        if (placement) footage.placements.push({ ...placement, ...report.stance });
        if (!isWatched)
          return void footage.snapshots.push({
            creature,
            heading,
            isFallen,
            active: report.active,
            showing: report.showing,
          });
        for (const entry of tick.log) footage.log.push(entry);
        const queue = player.pushes.flatMap((push) => ('action' in push ? [push.action] : []));
        footage.snapshots.push({ ...report, creature, heading, isFallen, places, values, queue });
      },
      finish() {
        const timeline = timelineOf(
          rebased(events, start),
          from,
          player.cut,
          (simulation.tick - start) / TICKS_PER_SECOND,
        );
        // Carried spans come before the start of their play, so the timeline has not given them to it.
        for (const span of timeline.layerSpans.filter((carried) => carried.at < 0).reverse())
          timeline.plays[span.play.index]?.spans.unshift(span);
        return { ...footage, timeline: { ...timeline, ...(opening && { opening }) } };
      },
    };
  }

  private keep(span: Span): void {
    if (isOnMainTrack(span)) this.lastSpan = span;
    else getOrCreate(this.layerSpans, span.play.index, () => []).splice(1, 1, span);
  }
}

/** Makes times and play numbers count from the start of a reel, as a timeline expects. */
function rebased(events: readonly TimedEvent[], start: number): TimedEvent[] {
  const indexes = new Map(
    events
      .flatMap((event) => (event.kind === 'start' ? [event.play.index] : []))
      .map((old, index) => [old, index]),
  );
  const plays = new Map<Play, Play>();
  const renumbered = (play: Play): Play =>
    getOrCreate(plays, play, () => ({
      ...play,
      index: indexes.get(play.index) ?? -1,
      caller: indexes.get(play.caller ?? -1) ?? null,
    }));
  return events.map((event) => {
    // Whole ticks apart from the rest, so that a time which was on a tick still is exactly.
    const ticks = ticksIn(event.at);
    const rest = event.at - ticks / TICKS_PER_SECOND;
    const at = (ticks - start) / TICKS_PER_SECOND + (rest > 1e-7 ? rest : 0);
    return 'play' in event ? { ...event, at, play: renumbered(event.play) } : { ...event, at };
  });
}
