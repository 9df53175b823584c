import { vec3 } from 'gl-matrix';
import { bodyPlanOf } from '../../../engine/ballz/body-plan.ts';
import { bearingAt, placeTimeline, worldPoseAt } from '../../../engine/ballz/glue.ts';
import {
  figureOf,
  type Bearing,
  type Figure,
  type Pet,
} from '../../../engine/ballz/look/figure.ts';
import {
  ballzRig,
  matchPoses,
  poseOf,
  turned,
  type Pose as BallPose,
} from '../../../engine/ballz/pose.ts';
import { postureOf } from '../../../engine/ballz/posture.ts';
import { minus } from '../../../engine/ballz/rotation.ts';
import { recordTracks } from '../../../engine/clips/record.ts';
import { eventsOf } from '../../../engine/controller/action-clips.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import type { Animation } from '../../../runtime/clips/model.ts';
import { Pose } from '../../../runtime/clips/pose.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { DEFAULT_SEED } from '../../../runtime/common/random.ts';
import type { Rig } from '../../../runtime/controller/interpreter.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import {
  FRAMES_PER_SECOND,
  isOnMainTrack,
  isSpan,
  ticksIn,
} from '../../../runtime/controller/player.ts';
import type { Step } from '../../../runtime/controller/steps.ts';
import { BallBody, inModel, type Footing } from './body.ts';

/** No SCP has an action of this number. */
const RECORDED = -1;
const LONGEST_SECONDS = 60;

/** Steps that play straight through, and the frame that shows before them. */
export interface Run {
  before: number;
  steps: readonly Step[];
  /** The behavior moves the creature meanwhile, so the clip must not. */
  isInPlace: boolean;
}

/** Records a Petz creature's frames as a model's clips, with all that the editor's stage shows. */
export class FrameRecorder {
  readonly body: BallBody;
  readonly rig: Rig;
  private readonly standing: BallPose;

  constructor(
    private readonly pet: Pet,
    private readonly controller: Controller,
    private readonly soundNames: readonly (string | null)[],
  ) {
    const { frames } = pet;
    const frame = frames.frame(frames.standingFrame);
    if (!frame) throw new Error('The creature’s standing frame cannot be read.');
    this.rig = ballzRig(frames);
    this.standing = poseOf(frames, frames.standingFrame) ?? [];
    const footing = this.footingOf(this.standing, 0);
    this.body = new BallBody(pet, this.figureFor({ posture: postureOf(frame) }, footing), footing);
  }

  /**
   * The first key is the frame before, so that a clip takes over without a seam. Its root walks as the
   * frames do, and it turns evenly by as much as they do in all. Null if a frame cannot be read.
   */
  record({ before, steps, isInPlace }: Run): Omit<Animation, 'name'> | null {
    const { frames } = this.pet;
    const scripts = [{ steps: [{ kind: 'frame', frame: before } as const, ...steps] }];
    const { wildcard, actions } = this.controller;
    const state = wildcard ?? 0;
    const timeline = playThrough(
      {
        ...this.controller,
        actions: [...actions, { id: RECORDED, from: state, to: state, flagged: false, scripts }],
      },
      {
        from: state,
        pushes: [{ action: RECORDED }],
        rule: 'flagged',
        seed: DEFAULT_SEED,
        mostSeconds: LONGEST_SECONDS,
      },
      this.rig,
    );
    const last = timeline.events.filter(isSpan).findLast(isOnMainTrack);
    const ticks = ticksIn((last?.at ?? 0) + (last?.seconds ?? 0)) - 1;
    const seconds = ticks / FRAMES_PER_SECOND;
    const events = eventsOf(timeline, this.soundNames)
      .map(({ name, time }) => ({ name, time: (ticksIn(time) - 1) / FRAMES_PER_SECOND }))
      .filter(({ time }) => time <= seconds);
    const clip = { seconds, loop: false, events, isMade: true } as const;
    if (ticks <= 0) return { ...clip, tracks: [] };

    const performance = { timeline, placements: placeTimeline(timeline, frames) };
    const times = numbersBetween(0, ticks).map((tick) => tick / FRAMES_PER_SECOND);
    const moments: { bearing: Bearing; footing: Footing }[] = [];
    for (const time of times) {
      const [bearing, balls] = [
        bearingAt(performance, frames, time),
        worldPoseAt(performance, frames, time),
      ];
      if (!bearing || !balls) return null;
      moments.push({
        bearing,
        footing: this.footingOf(balls, moments.at(-1)?.footing.heading ?? 0),
      });
    }
    const first = moments[0]?.footing.heading ?? 0;
    const turn = (moments.at(-1)?.footing.heading ?? 0) - first;
    const headingAt = (tick: number): number => first + (turn * tick) / ticks;
    const pose = new Pose(this.body.skeleton);
    const root = pose.nodes[0]?.translation ?? new Float64Array(3);
    const tracks = recordTracks(this.body.skeleton, this.body.channels, times, (time) => {
      const tick = ticksIn(time);
      const [now, earlier] = [moments[tick], moments[tick - 1]];
      if (!now) return pose;
      const footing = { place: now.footing.place, heading: headingAt(tick) };
      if (earlier && !isInPlace)
        vec3.add(
          root,
          root,
          inModel(minus(footing.place, earlier.footing.place), headingAt(tick - 0.5)),
        );
      this.body.show(this.figureFor(now.bearing, footing), footing, pose);
      return pose;
    });
    // The frames' y points down, so their turns go the other way.
    return { ...clip, tracks, ...(!isInPlace && { turn: -turn }) };
  }

  /** It goes by the pose alone, so the clips that end and start on one pose agree. Of the headings that fit, it takes the one nearest to `near`. */
  private footingOf(balls: BallPose, near: number): Footing {
    const { frames } = this.pet;
    const { x = 0, z = 0 } = balls[bodyPlanOf(frames).glueBall] ?? {};
    const away = matchPoses(frames, balls, this.standing).turn - near;
    return { place: { x, y: 0, z }, heading: near + Math.atan2(Math.sin(away), Math.cos(away)) };
  }

  /** A look at the user is one straight ahead. */
  private figureFor(bearing: Bearing, { heading }: Footing): Figure {
    return figureOf(this.pet, bearing, turned({ x: 0, y: 0, z: -1 }, heading));
  }
}
