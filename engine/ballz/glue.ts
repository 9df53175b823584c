import type { Part, Turn } from '../controller/dialog-scene.ts';
import { clamp, groupBy } from '../../runtime/common/collections.ts';
import {
  FRAMES_PER_SECOND,
  frameAt,
  ticksIn,
  type FrameSpan,
  type TimedEvent,
} from '../../runtime/controller/player.ts';
import { HEADING_FUDGER } from '../controller/petz-words.ts';
import { HeadingFudger, steer } from '../controller/heading.ts';
import type { Join } from '../controller/joins.ts';
import { layersAt, momentAt, type Timeline } from '../controller/timeline.ts';
import { bodyPlanOf } from './body-plan.ts';
import type { Frame, FrameSet } from './frames.ts';
import { GazeTracker, type Gaze } from './gaze.ts';
import type { Bearing } from './look/figure.ts';
import {
  SAME_POSE,
  matchPoses,
  poseOf,
  poseOfFrame,
  turned,
  type Pose,
  type Vector,
} from './pose.ts';
import { postureOf, withLayer } from './posture.ts';
import { RADIANS_PER_STEP, compose, rotationOf } from './rotation.ts';

/** Where a frame's own origin stands in the world, and how far the frame is turned, in radians. */
export interface Placement extends Vector {
  heading: number;
  /** Absent while the head is as the frame has it. */
  gaze?: Gaze;
}

const ORIGIN: Placement = { x: 0, y: 0, z: 0, heading: 0 };
/** A creature whose lowest point is this far above the floor is in the air. */
const AIRBORNE = 20;
/** Between unlike poses, a smaller turn than this is only noise in the fit. */
const REAL_TURN = Math.PI / 8;

function place(point: Vector, placement: Placement): Vector {
  const { x, y, z } = turned(point, placement.heading);
  return { x: x + placement.x, y: y + placement.y, z: z + placement.z };
}

function clearance(pose: Pose): number {
  return -Math.max(...pose.map((ball) => (ball.size > 0 ? ball.y + ball.size / 2 : -Infinity)));
}

/** Travel and turns are baked into frames. This carries them from one run of frames to the next. */
class Gluer {
  placement = ORIGIN;
  private shown: Pose | null = null;
  private lift = { height: 0, clearance: 1 };

  constructor(private readonly frames: FrameSet) {}

  join(span: FrameSpan): void {
    const next = poseOf(this.frames, span.first);
    if (!next || (this.shown && !span.glue)) return;
    const shown = this.shown ?? next.map((ball) => ({ ...ball, x: 0, z: 0 }));
    const asked = span.glue?.ball ?? -1;
    const ball = asked in next ? asked : bodyPlanOf(this.frames).glueBall;
    const { turn, mismatch } = this.shown
      ? matchPoses(this.frames, shown, next)
      : { turn: 0, mismatch: 0 };
    const anchor = place(shown[ball] ?? ORIGIN, this.placement);

    const isAirborne = Math.min(clearance(shown), clearance(next)) > AIRBORNE;
    const height = isAirborne ? anchor.y - (next[ball]?.y ?? 0) : 0;
    this.lift = { height, clearance: clamp(clearance(next), 1, Number.MAX_VALUE) };
    const carriesTurn = mismatch <= SAME_POSE * 4 || Math.abs(turn) > REAL_TURN;
    this.pin(next[ball] ?? ORIGIN, anchor, carriesTurn ? turn : 0);
    this.shown = next;
  }

  show(frame: number, turn: number): void {
    const pose = poseOf(this.frames, frame);
    if (!pose) return;
    const pivot = pose[bodyPlanOf(this.frames).glueBall] ?? ORIGIN;
    if (turn !== 0) this.pin(pivot, place(pivot, this.placement), turn);
    // Height gained in the air fades on the way down, so that a landing ends on the floor.
    const y = this.lift.height * clamp(clearance(pose) / this.lift.clearance, 0, 1);
    this.placement = { ...this.placement, y };
    this.shown = pose;
  }

  /** Turns by `turn`, and moves along the floor so that `point` comes to stand at `anchor`. */
  private pin(point: Vector, anchor: Vector, turn: number): void {
    const heading = this.placement.heading + turn;
    const { x, z } = turned(point, heading);
    this.placement = { x: anchor.x - x, y: this.placement.y, z: anchor.z - z, heading };
  }
}

/** Works out where the creature stands, a tick at a time. */
export class Placer {
  private readonly gluer: Gluer;
  private readonly fudger = new HeadingFudger();
  private readonly gazeTracker = new GazeTracker();
  private span: FrameSpan | null = null;

  constructor(frames: FrameSet) {
    this.gluer = new Gluer(frames);
  }

  /** `events` are those of this tick. With a `heading`, the creature turns to face that way. */
  place(tick: number, events: readonly TimedEvent[], heading: number | null = null): Placement {
    const before = this.fudger.value;
    for (const event of events) {
      if (event.kind === 'fudge' && event.fudger === HEADING_FUDGER) {
        this.fudger.set(event.setting, event.value);
      } else if (event.kind === 'frames' && event.play.layer === null) {
        this.gluer.join(event);
        this.span = event;
      }
    }
    this.fudger.tick();
    const steered = heading === null ? 0 : steer(this.gluer.placement.heading, heading);
    const turn = ((this.fudger.value - before) * Math.PI) / 128 + steered;
    if (this.span) this.gluer.show(frameAt(this.span, tick / FRAMES_PER_SECOND), turn);
    const gaze = this.gazeTracker.follow(tick, events);
    return gaze ? { ...this.gluer.placement, gaze } : this.gluer.placement;
  }
}

/** A placement for each tick of a timeline. */
export function placeTimeline(timeline: Timeline, frames: FrameSet): Placement[] {
  const placer = new Placer(frames);
  const eventsByTick = groupBy(timeline.events, (event) => ticksIn(event.at));
  return Array.from({ length: ticksIn(timeline.seconds) }, (_, tick) =>
    placer.place(tick, eventsByTick.get(tick) ?? []),
  );
}

/** The same for a creature that stands `gap` in front of the first, and faces it. */
export function placeOpposite(timeline: Timeline, frames: FrameSet, gap: number): Placement[] {
  return placeTimeline(timeline, frames).map((own) => ({
    ...own,
    x: -own.x,
    z: -own.z - gap,
    heading: own.heading + Math.PI,
  }));
}

/** A timeline and where it puts the creature. */
export interface Performance {
  timeline: Timeline;
  placements: readonly Placement[];
  joins?: readonly Join[];
  /** In a dialog: this pet's turns, and the other pet. */
  dialog?: { turns: Turn[]; other: Part & Performance };
}

function layeredFrameAt({ timeline }: Performance, frames: FrameSet, time: number): Frame | null {
  let frame = frames.frame(momentAt(timeline, time).frame ?? frames.standingFrame);
  if (!frame) return null;
  for (const span of layersAt(timeline, time)) {
    const opening = timeline.plays[span.play.index]?.spans[0] ?? span;
    if (span.kind !== 'frames' || opening.kind !== 'frames') continue;
    const [base, layered] = [frames.frame(opening.first), frames.frame(frameAt(span, time))];
    if (base && layered) frame = withLayer(frame, base, layered);
  }
  return frame;
}

function placementAt({ placements }: Performance, time: number): Placement {
  return placements[clamp(ticksIn(time), 0, placements.length - 1)] ?? ORIGIN;
}

/** The creature in the world at a time, layers included. Null where its frame is missing. */
export function worldPoseAt(performance: Performance, frames: FrameSet, time: number): Pose | null {
  const frame = layeredFrameAt(performance, frames, time);
  if (!frame) return null;
  const placement = placementAt(performance, time);
  return poseOfFrame(frames, frame).map((ball) => ({ ...place(ball, placement), size: ball.size }));
}

/** The same with what a look needs: each ball's angles, and where the head is turned. */
export function bearingAt(
  performance: Performance,
  frames: FrameSet,
  time: number,
): Bearing | null {
  const frame = layeredFrameAt(performance, frames, time);
  if (!frame) return null;
  const placement = placementAt(performance, time);
  const heading = rotationOf({ turn: placement.heading / RADIANS_PER_STEP });
  const posture = postureOf(frame).map(({ centre, axes, swell }) => ({
    centre: place(centre, placement),
    axes: compose(heading, axes),
    swell,
  }));
  return { posture, gaze: placement.gaze };
}
