import { pulse, wave } from '../numbers.ts';
import type { Leg } from '../skeleton.ts';
import type { Action } from './clip.ts';
import { add, blend, keyed, type Motion, type Pose } from './pose.ts';
import { LIE, SIT, SLEEP, STAND } from './rests.ts';

type Steps = Partial<Record<Leg, [start: number, end: number]>>;

/** Lifts each paw in `steps` to its last place, where the body's keys alone would drag it. */
function stepping(seconds: number, body: Motion, steps: Steps): Action {
  const moves = Object.entries(steps).map(([leg, [start, end]]): Motion => {
    const own = (pose: Pose): Pose =>
      Object.fromEntries(
        Object.entries(pose).filter(([name]) => new RegExp(`^${leg}[A-Z]`).test(name)),
      );
    const path = keyed([start, own(body(0))], [end, own(body(seconds))]);
    return (time) => add(path(time), { [`${leg}Up`]: 0.024 * pulse(start, end, time) });
  });
  const motion: Motion = (time) =>
    moves.reduce((pose, move) => ({ ...pose, ...move(time) }), body(time));
  return { seconds, rate: 20, motion };
}

export const sitDown = stepping(
  0.8,
  keyed(
    [0, STAND],
    [0.15, add(STAND, { up: 0.005, headPitch: 6 })],
    [0.5, add(SIT, { up: -0.003, neckPitch: -5, headPitch: -4 })],
    [0.65, add(SIT, { neckPitch: 3, headPitch: 3 })],
    [0.8, SIT],
  ),
  { bl: [0.1, 0.45], br: [0.15, 0.5], fl: [0.35, 0.6], fr: [0.5, 0.75] },
);

export const standUp = stepping(
  0.7,
  keyed(
    [0, SIT],
    [0.15, add(SIT, { pitch: 3, neckPitch: 10 })],
    [0.45, add(STAND, { up: 0.004, ahead: 0.016, pitch: 3, headPitch: -5 })],
    [0.7, STAND],
  ),
  { bl: [0.15, 0.45], br: [0.2, 0.55], fl: [0, 0.25], fr: [0.4, 0.65] },
);

export const lieDown = stepping(
  0.9,
  keyed(
    [0, SIT],
    [0.3, add(blend(SIT, LIE, 0.3), { headPitch: 12 })],
    [0.65, add(LIE, { neckPitch: 10 })],
    [0.9, LIE],
  ),
  { fl: [0.05, 0.4], fr: [0.25, 0.6], bl: [0.4, 0.7], br: [0.5, 0.8] },
);

export const sitUp = stepping(
  0.8,
  keyed(
    [0, LIE],
    [0.15, add(LIE, { neckPitch: 9 })],
    [0.55, add(SIT, { pitch: -2, headPitch: -5 })],
    [0.8, SIT],
  ),
  { fl: [0.2, 0.5], fr: [0.35, 0.65], bl: [0.1, 0.4], br: [0.15, 0.45] },
);

/** The head nods, jerks up once, and then gives in. */
export const dozeOff = stepping(
  1.6,
  keyed(
    [0, LIE],
    [0.5, { ...blend(LIE, SLEEP, 0.45), headPitch: -4, jaw: 0, blink: 0.9 }],
    [0.7, { ...blend(LIE, SLEEP, 0.2), jaw: 0, blink: 0.35 }],
    [1.35, SLEEP],
    [1.6, SLEEP],
  ),
  { fl: [0.3, 0.75], fr: [0.7, 1] },
);

const YAWN: Pose = {
  ...LIE,
  pitch: -5,
  neckPitch: -8,
  headPitch: -22,
  headRoll: 6,
  jaw: 46,
  earsBack: 28,
  earsOut: 16,
  tailLift: -5,
  blink: 1,
  inhale: 1,
};

const waking = keyed(
  [0, SLEEP],
  [0.25, { ...SLEEP, earsOut: 12, blink: 0.3 }],
  [0.55, { ...blend(SLEEP, LIE, 0.8), jaw: 2, blink: 0.1 }],
  [0.95, YAWN],
  [1.25, add(YAWN, { headPitch: -4, jaw: 4 })],
  [1.5, { ...LIE, headPitch: 7, jaw: 0, blink: 1 }],
  [1.75, { ...LIE, jaw: 6 }],
  [2, LIE],
);

export const wake = stepping(
  2,
  (time) => add(waking(time), { headRoll: 11 * wave(time * 4) * pulse(1.35, 1.95, time) }),
  { fl: [0.35, 0.7], fr: [0.55, 0.85] },
);
