import { mat4, vec3 } from 'gl-matrix';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { AT_ORIGIN, entityMatrix, type Stance } from '../../runtime/clips/entity.ts';
import type { Animation, Vec3 } from '../../runtime/clips/model.ts';
import { matrix, yawed } from '../../runtime/clips/pose.ts';
import { FRAMES_PER_SECOND } from '../../runtime/controller/player.ts';
import type { Timeline } from '../controller/timeline.ts';
import { performerFor } from './placing.ts';
import { BAKE_RATE, bakeTimes, recordTracks } from './record.ts';

/** A run or a route, with where the creature stands on each tick. */
export interface PlacedRun {
  timeline: Timeline;
  stances: readonly Stance[];
}

export interface RecordedTake {
  animation: Animation;
  /** The whole model's place and turn in its own space, at the times of `times`. */
  travel: { times: Float32Array; translations: Float32Array; rotations: Float32Array };
}

/** Between two ticks. */
export function stanceBetween(from: Stance, to: Stance, share: number): Stance {
  const mixed = (key: Exclude<keyof Stance, 'size'>): number =>
    from[key] + (to[key] - from[key]) * share;
  return { ...from, x: mixed('x'), y: mixed('y'), z: mixed('z'), heading: mixed('heading') };
}

/** Everything that the stage would show, as one clip. */
export function recordTake(set: ClipSet, { timeline, stances }: PlacedRun): RecordedTake {
  const moments = bakeTimes(timeline.seconds);
  const performer = performerFor(timeline, set);
  const walked: Vec3[] = [];
  const tracks = recordTracks(
    set.skeleton,
    set.clips.flatMap(({ animation }) => animation.tracks),
    moments,
    (time) => {
      performer.runTo(time);
      walked.push([...performer.travel]);
      return performer.animator.pose();
    },
  );
  const toModel = matrix();
  mat4.invert(toModel, entityMatrix(set.entity));
  const keysATick = BAKE_RATE / FRAMES_PER_SECOND;
  const places = moments.map((_, key) => {
    const tick = Math.min(Math.floor(key / keysATick), stances.length - 1);
    const [here = AT_ORIGIN, next] = [stances[tick], stances[tick + 1]];
    const share = next ? key / keysATick - tick : 0;
    const stance = stanceBetween(here, next ?? here, share);
    // Stances are known tick by tick, but root motion on every key, and straight lines between ticks would make it judder.
    const [now = ZERO, before = ZERO, after = before] = [
      walked[key],
      walked[tick * keysATick],
      walked[(tick + 1) * keysATick],
    ];
    const [x, , z] = yawed(
      vec3.subtract([0, 0, 0], now, vec3.lerp([0, 0, 0], before, after, share)) as Vec3,
      stance.heading,
    );
    const place = mat4.multiply(
      matrix(),
      toModel,
      entityMatrix(set.entity, { ...stance, x: stance.x + x, z: stance.z + z }),
    );
    return {
      translation: [...mat4.getTranslation([0, 0, 0], place)],
      rotation: [0, Math.sin(stance.heading / 2), 0, Math.cos(stance.heading / 2)],
    };
  });
  return {
    animation: { name: 'take', seconds: timeline.seconds, tracks, loop: undefined, events: [] },
    travel: {
      times: Float32Array.from(moments),
      translations: Float32Array.from(places.flatMap(({ translation }) => translation)),
      rotations: Float32Array.from(places.flatMap(({ rotation }) => rotation)),
    },
  };
}

const ZERO: Vec3 = [0, 0, 0];
