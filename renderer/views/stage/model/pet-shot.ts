import type { Footage } from '../../../../engine/sandbox/camera.ts';
import { poseOf, type Showing } from '../../../../targets/fmm/simulation/showing.ts';
import type { Shot } from '../../../scope/shot.ts';

/** Too small to see. A scale of 0 would give the painter a matrix with no inverse. */
const GONE_SCALE = 1e-6;

/** A Lua pet as the plugin poses it. A player's client glides from each tick's pose to the next, and so does this. */
export function asPet(shot: Shot, { snapshots }: Pick<Footage, 'snapshots'>, ticks: number): Shot {
  const tick = Math.min(Math.floor(ticks), snapshots.length - 1);
  const [now, next] = [tick, tick + 1].map((at) => snapshots[at]?.showing as Showing | undefined);
  if (!now) return shot;
  const { skeleton } = shot.set;
  return {
    ...shot,
    pose() {
      const pose = poseOf(skeleton, now);
      if (next && !next.isGone) pose.blend(poseOf(skeleton, next), ticks % 1);
      pose.nodes.forEach(({ scale }, node) => {
        if (now.isGone && skeleton.nodes[node]?.parent === -1) scale.fill(GONE_SCALE);
      });
      return pose;
    },
  };
}
