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
import type { TickResult } from '../../runtime/creature.ts';
import type { FrameSet } from '../ballz/frames.ts';
import { Placer, type Performance, type Placement } from '../ballz/glue.ts';
import { StancePlacer } from '../clips/placing.ts';
import { timelineOf } from '../controller/timeline.ts';
import { LOG_ROWS, trimmedLog } from './log.ts';
import { Simulation, type RunSetup } from './simulation.ts';
import type { Places } from './world.ts';

export interface Snapshot extends BrainReport {
  creature: Point;
  heading: number;
  places: Places;
  values: Readonly<Record<string, Value>>;
  /** The action that is playing, then those that wait. */
  queue: readonly number[];
}

/** A stretch of a run. Its timeline, placements and snapshots count from `start`; its log does not. */
export interface Reel extends Performance {
  start: number;
  snapshots: Snapshot[];
  /** With the entries from before the reel, as far back as the debugger shows. */
  log: LogEntry[];
}

export const REEL_TICKS = 200;

const KEPT_REELS = 60;
/** Trimming reads the whole log, so it waits until there is plenty to drop. */
const UNTRIMMED_LOG_ENTRIES = 4 * LOG_ROWS;
const NO_REPORT: BrainReport = {
  active: [],
  passedOver: [],
  fired: null,
  why: 'The brain cannot run; see Problems.',
};

/** Runs a simulation, and keeps only what a reel needs from before its start. */
class Camera {
  readonly simulation: Simulation;
  private readonly placer: Placer | null;
  private readonly stancePlacer: StancePlacer | null;
  private readonly openPlays = new Map<Play, TimedEvent>();
  private lastSpan: Span | null = null;
  private lastLeg: TimedEvent | null = null;
  /** For each layered play under way, its first span, which its offsets count from, and its latest. */
  private readonly layerSpans = new Map<Play, Span[]>();
  private recentLog: LogEntry[] = [];
  private state: number;

  constructor(setup: RunSetup, frames: FrameSet | null) {
    this.simulation = new Simulation(setup);
    this.placer = frames && new Placer(frames);
    this.stancePlacer = this.simulation.performer && new StancePlacer(this.simulation.performer);
    this.state = this.simulation.player.state;
  }

  step(): TickResult & { placement: Placement | undefined } {
    const { tick, world } = this.simulation;
    const { events, log } = this.simulation.step();
    for (const event of events) {
      if (event.kind === 'start') this.openPlays.set(event.play, event);
      if (event.kind === 'end') this.openPlays.delete(event.play);
      if (event.kind === 'end') this.layerSpans.delete(event.play);
      if (event.kind === 'leg') this.lastLeg = event;
      if (isSpan(event)) this.keep(event);
      if ('state' in event && event.play.layer === null) this.state = event.state;
    }
    for (const entry of log) this.recentLog.push(entry);
    if (this.recentLog.length > UNTRIMMED_LOG_ENTRIES) this.recentLog = trimmedLog(this.recentLog);
    // A frame faces -z. The map's y runs towards the viewer, which is -z too.
    const heading = world.hasMoved ? world.heading - Math.PI / 2 : null;
    const placement = this.stancePlacer?.place(world) ?? this.placer?.place(tick, events, heading);
    return { events, log, placement };
  }

  private keep(span: Span): void {
    if (isOnMainTrack(span)) this.lastSpan = span;
    else getOrCreate(this.layerSpans, span.play, () => []).splice(1, 1, span);
  }

  film(): Reel {
    const { world, player, brain, tick: start } = this.simulation;
    const from = this.state;
    const at = start / TICKS_PER_SECOND;
    const opening = this.simulation.performer?.save(at);
    const stillShowing = [this.lastSpan ?? [], ...this.layerSpans.values()].flat();
    const events: TimedEvent[] = [
      ...stillShowing.sort((one, other) => one.at - other.at),
      ...(this.lastLeg ? [{ ...this.lastLeg, at }] : []),
      ...[...this.openPlays.values()].map((event) => ({ ...event, at, state: from })),
    ];
    const reel = {
      start,
      log: trimmedLog(this.recentLog),
      snapshots: [] as Snapshot[],
      placements: [] as Placement[],
    };

    while (this.simulation.tick < start + REEL_TICKS) {
      const step = this.step();
      for (const event of step.events) events.push(event);
      for (const entry of step.log) reel.log.push(entry);
      const { creature, heading, places, values } = world;
      const queue = player.pushes.flatMap((push) => ('action' in push ? [push.action] : []));
      const report = brain?.report() ?? NO_REPORT;
      if (step.placement) reel.placements.push({ ...step.placement, ...report.stance });
      reel.snapshots.push({ ...report, creature, heading, places, values, queue });
    }
    const timeline = timelineOf(
      rebased(events, start),
      from,
      player.cut,
      REEL_TICKS / TICKS_PER_SECOND,
    );
    // Carried spans come before the start of their play, so the timeline has not given them to it.
    for (const span of timeline.layerSpans.filter((carried) => carried.at < 0).reverse())
      timeline.plays[span.play.index]?.spans.unshift(span);
    return { ...reel, timeline: { ...timeline, ...(opening && { opening }) } };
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

/**
 * Gives any part of a run, in bounded memory. Recent reels are kept; an older one is made again by
 * replaying from the start, which gives the same result.
 */
export class Recording {
  private camera: Camera;
  private readonly reels = new Map<number, Reel>();

  constructor(
    private readonly setup: RunSetup,
    private readonly frames: FrameSet | null,
  ) {
    this.camera = new Camera(setup, frames);
  }

  close(): void {
    this.camera.simulation.close();
  }

  reelAt(tick: number): Reel {
    const start = tick - (tick % REEL_TICKS);
    return getOrCreate(this.reels, start, () => {
      if (this.camera.simulation.tick > start) {
        this.close();
        this.camera = new Camera(this.setup, this.frames);
      }
      while (this.camera.simulation.tick < start) this.camera.step();
      const [oldest] = this.reels.keys();
      if (oldest !== undefined && this.reels.size >= KEPT_REELS) this.reels.delete(oldest);
      return this.camera.film();
    });
  }
}
