import { vec3 } from 'gl-matrix';
import { Animator } from '../../runtime/clips/animator.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { PlayOptions } from '../../runtime/clips/layers.ts';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { matrix, transformed, type Pose } from '../../runtime/clips/pose.ts';
import { rootMotionOf } from '../../runtime/clips/root-motion.ts';
import { bestBy } from '../../runtime/common/collections.ts';
import type { JoinTrial } from './measure-join.ts';
import { clipPose } from './mismatch.ts';
import { timeAfter, type Playing } from './motion.ts';
import { bakeTimes } from './record.ts';

/** The seconds of each clip that show before the join, and after its blend. */
export const JOIN_MARGIN = 0.6;
const TRAILS = 3;

function optionsOf({ loops, speed, inPlace }: Playing, start: number): PlayOptions {
  return { loop: loops, speed, root_motion: inPlace, start, hold: true, fade: 0 };
}

/** Plays one join by itself, through the same animator as a run does. */
export class JoinStage {
  /** The old pose as it is left, and the new one as it is entered. */
  readonly ghosts: Pose[];
  /** The paths through the join of the points that jump farthest, in model space. */
  readonly trails: Vec3[][];
  private playing: { animator: Animator; time: number } | null = null;

  constructor(
    readonly set: ClipSet,
    private readonly trial: JoinTrial,
  ) {
    this.ghosts = [trial.left, trial.entered].map((playing) => this.plainPose(playing, 0));
    const [old = [], fresh = []] = this.ghosts.map((pose) => pose.worldMatrices());
    const jumps = set.skeleton.nodes.flatMap(({ probes }, node) => {
      const gapOf = (probe: Vec3): number =>
        vec3.distance(
          transformed(probe, old[node] ?? matrix()),
          transformed(probe, fresh[node] ?? matrix()),
        );
      const probe = bestBy(probes, gapOf);
      return probe ? { node, probe, gap: gapOf(probe) } : [];
    });
    const farthest = jumps.sort((one, other) => other.gap - one.gap).slice(0, TRAILS);
    this.trails = farthest.map(() => []);
    for (const time of bakeTimes(trial.measure.fade + JOIN_MARGIN / 2)) {
      const worlds = this.poseAt(time - JOIN_MARGIN / 4).worldMatrices();
      farthest.forEach(({ node, probe }, index) =>
        this.trails[index]?.push(transformed(probe, worlds[node] ?? matrix())),
      );
    }
  }

  /** The join is at 0 seconds. */
  poseAt(time: number): Pose {
    if (time < 0) return this.plainPose(this.trial.left, time);
    if (!this.playing || this.playing.time > time)
      this.playing = { animator: this.atJoin(), time: 0 };
    this.playing.animator.advance(time - this.playing.time);
    this.playing.time = time;
    return this.playing.animator.pose();
  }

  private plainPose(playing: Playing, after: number): Pose {
    const time = timeAfter(playing, after);
    const pose = clipPose(this.set, playing.clip, time);
    return playing.inPlace ? rootMotionOf(this.set).pin(pose, playing.clip) : pose;
  }

  /** The old clip plays for a moment first, so that it has a velocity to hand over. */
  private atJoin(): Animator {
    const { left, entered, measure, joining } = this.trial;
    const [animator, moment] = [new Animator(this.set), 0.02];
    animator.play(left.clip.key, optionsOf(left, timeAfter(left, -moment)));
    animator.advance(moment);
    if (left.clip === entered.clip) animator.stop(0, measure.fade);
    animator.play(
      entered.clip.key,
      { ...optionsOf(entered, entered.time), fade: measure.fade },
      { joining },
    );
    return animator;
  }
}
