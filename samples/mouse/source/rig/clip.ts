import { LIMBS } from './anatomy.ts';
import { CONTROLS, type Control, type Pose, type Settings } from './controls.ts';
import { sampleCurve, type Point } from './curve.ts';

/** One pose a frame, including both ends. */
export type Clip = readonly Pose[];

/** Settings by frame number. Each control moves only between the keys that mention it. */
export type Keys = Readonly<Record<number, Settings>>;

function poseFrom(valueOf: (control: Control) => number): Pose {
  return Object.fromEntries(CONTROLS.map((control) => [control, valueOf(control)])) as Pose;
}

/** Several tracks let each part of the body keep its own timing. */
export function tween(from: Pose, to: Pose, lastFrame: number, ...tracks: readonly Keys[]): Clip {
  const keys = [{ 0: from }, ...tracks, { [lastFrame]: to }]
    .flatMap((track: Keys) => Object.entries(track))
    .map(([frame, settings]) => ({ frame: Number(frame), settings }))
    .sort((a, b) => a.frame - b.frame);
  const pointsOf = (control: Control): Point[] =>
    keys.flatMap(({ frame, settings }) => {
      const value = settings[control];
      return value === undefined ? [] : [{ frame, value }];
    });
  return Array.from({ length: lastFrame + 1 }, (_, frame) =>
    poseFrom((control) => sampleCurve(pointsOf(control), frame)),
  );
}

export function loop(pose: Pose, lastFrame: number, ...tracks: readonly Keys[]): Clip {
  return tween(pose, pose, lastFrame, ...tracks);
}

/** Adds offsets to every frame. They must vanish at both ends for the clip to keep its joins. */
export function layer(clip: Clip, offsetsAt: (phase: number, frame: number) => Settings): Clip {
  return clip.map((pose, frame) => {
    const offsets = offsetsAt(frame / (clip.length - 1), frame);
    return poseFrom((control) => pose[control] + (offsets[control] ?? 0));
  });
}

/** A sine wave that is shifted to be zero at both ends, however far it lags. */
export function wave(phase: number, cycles: number, lag = 0): number {
  return Math.sin(2 * Math.PI * (phase * cycles - lag)) + Math.sin(2 * Math.PI * lag);
}

/** Rises from 0 to 1 and falls back. */
export function pulse(phase: number, cycles = 1): number {
  return Math.sin(Math.PI * phase * cycles) ** 2;
}

/** Moves ahead by one distance a frame, leaving each grounded limb where it touched down. */
export function travelling(clip: Clip, distances: readonly number[]): Clip {
  let previous: Pose | undefined;
  return clip.map((pose, frame) => {
    const moved = { ...pose };
    if (previous) {
      const distance = distances[(frame - 1) % distances.length] ?? 0;
      moved.travel = previous.travel + distance;
      for (const name of LIMBS) {
        const planted = previous[`${name}Up`] === 0 && pose[`${name}Up`] === 0;
        if (planted) moved[`${name}Ahead`] = previous[`${name}Ahead`] - distance;
      }
    }
    previous = moved;
    return moved;
  });
}

/** Joins clips end to start; neighbours share their boundary frame. */
export function chain(...clips: readonly Clip[]): Clip {
  return clips.reduce((joined, clip) => {
    const travel = joined.at(-1)?.travel ?? 0;
    return [...joined, ...layer(clip, () => ({ travel })).slice(1)];
  });
}
