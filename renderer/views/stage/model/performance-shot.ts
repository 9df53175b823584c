import type { Performance } from '../../../../engine/ballz/glue.ts';
import { performerFor } from '../../../../engine/clips/placing.ts';
import { stanceBetween } from '../../../../engine/clips/take.ts';
import type { Footage } from '../../../../engine/sandbox/camera.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { AT_ORIGIN } from '../../../../runtime/clips/entity.ts';
import type { Performer } from '../../../../runtime/controller/performer.ts';
import { currentClips } from '../../../scope/model.ts';
import { playheadTicks, secondsAt, usePlayback } from '../../../scope/playback.ts';
import type { Shot } from '../../../scope/shot.ts';
import { asPet } from './pet-shot.ts';

const TRAIL_TICKS = 100;

/** A performer only goes forwards, so it is kept for as long as the playhead does too. */
const performers = new WeakMap<Performance, { set: ClipSet; performer: Performer }>();

export function playheadShot(): Shot | null {
  const [{ performance }, clips] = [usePlayback.getState(), currentClips()];
  return performance && clips && shotOfPerformance(performance, clips, playheadTicks());
}

/** `ticks` may have a fraction. */
export function shotOfPerformance(performance: Performance, set: ClipSet, ticks: number): Shot {
  const { timeline, placements } = performance;
  const tick = Math.min(Math.floor(ticks), placements.length - 1);
  const here = placements[tick] ?? AT_ORIGIN;
  const stance = stanceBetween(here, placements[tick + 1] ?? here, ticks % 1);
  const time = Math.min(secondsAt(ticks), timeline.seconds);
  const shot: Shot = {
    set,
    stance,
    time: time + ('start' in performance ? secondsAt(Number(performance.start)) : 0),
    inputs: [performance, time],
    trail: [...placements.slice(Math.max(0, tick - TRAIL_TICKS), tick + 1), stance],
    pose() {
      const kept = performers.get(performance);
      const isUsable = kept?.set === set && kept.performer.time <= time + 1e-9;
      const performer = isUsable ? kept.performer : performerFor(timeline, set);
      performers.set(performance, { set, performer });
      performer.runTo(time);
      return performer.animator.pose();
    },
  };
  return 'snapshots' in performance ? asPet(shot, performance as Footage, ticks) : shot;
}
