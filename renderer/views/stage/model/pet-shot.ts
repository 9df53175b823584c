import { petReportIn } from '../../../targets/fmm/simulation/brain.ts';
import { poseOf } from '../../../targets/fmm/simulation/showing.ts';
import { playheadTicks, usePlayback } from '../../scope/playback.ts';
import { asReel } from '../../scope/run.ts';
import type { Shot } from '../../scope/shot.ts';
import { playheadShot } from '../../views/stage/model/performance-shot.ts';

/** Too small to see. A scale of 0 would give the painter a matrix with no inverse. */
const GONE_SCALE = 1e-6;

/** The pet as the plugin poses it. A player's client glides from each tick's pose to the next, and so does this. */
export function petShot(): Shot | null {
  const [shot, ticks] = [playheadShot(), playheadTicks()];
  const snapshots = asReel(usePlayback.getState().performance)?.snapshots ?? [];
  const tick = Math.min(Math.floor(ticks), snapshots.length - 1);
  const [now, next] = [
    petReportIn(snapshots[tick])?.showing,
    petReportIn(snapshots[tick + 1])?.showing,
  ];
  if (!shot || !now) return shot;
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
