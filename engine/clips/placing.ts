import { vec3 } from 'gl-matrix';
import type { Point } from '../../runtime/behavior/world.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { AT_ORIGIN, type Stance } from '../../runtime/clips/entity.ts';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { yawed } from '../../runtime/clips/pose.ts';
import { Performer } from '../../runtime/controller/performer.ts';
import { FRAMES_PER_SECOND, ticksIn } from '../../runtime/controller/player.ts';
import { steer } from '../controller/heading.ts';
import type { Timeline } from '../controller/timeline.ts';

/** Works out where a model stands, a tick at a time: its root motion, and its moves in the sandbox. */
export class StancePlacer {
  private stance = AT_ORIGIN;
  private readonly travelled: Vec3 = [0, 0, 0];
  private walked: Point | null = null;

  constructor(private readonly performer: Performer) {}

  /** The sandbox's x and y are the world's x and z. Root motion moves the creature there too, as it does in a game. */
  place(sandbox?: { creature: Point; heading: number; hasMoved: boolean }): Stance {
    const { x, z, heading } = this.stance;
    const { travel } = this.performer;
    const [sideways, , forwards] = yawed(
      vec3.subtract([0, 0, 0], travel, this.travelled) as Vec3,
      heading,
    );
    vec3.copy(this.travelled, travel);
    const now = sandbox?.creature ?? [0, 0];
    const before = this.walked ?? now;
    if (sandbox) {
      if (sideways !== 0 || forwards !== 0)
        sandbox.creature = [now[0] + sideways, now[1] + forwards];
      this.walked = sandbox.creature;
    }
    return (this.stance = {
      x: x + sideways + now[0] - before[0],
      y: 0,
      z: z + forwards + now[1] - before[1],
      heading: heading + (sandbox?.hasMoved ? steer(heading, Math.PI / 2 - sandbox.heading) : 0),
    });
  }
}

/** A performer that is ready to play a timeline from its start. */
export function performerFor(timeline: Timeline, set: ClipSet): Performer {
  const performer = new Performer(set, timeline.opening);
  // What began before the timeline did is in its opening already.
  performer.take(timeline.events.filter(({ at }) => at >= 0));
  return performer;
}

/** A stance for each tick of a timeline. */
export function stancesOf(timeline: Timeline, set: ClipSet): Stance[] {
  const performer = performerFor(timeline, set);
  const placer = new StancePlacer(performer);
  return Array.from({ length: ticksIn(timeline.seconds) }, (_, tick) => {
    performer.runTo(tick / FRAMES_PER_SECOND);
    return placer.place();
  });
}
