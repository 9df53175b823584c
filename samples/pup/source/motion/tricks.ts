import { clamp, ease, mix, pulse, wave } from '../numbers.ts';
import type { Action } from './clip.ts';
import { add, front, hind, keyed, type Pose } from './pose.ts';
import { STAND } from './rests.ts';

const STRIKE = 0.35;

const SNAP: Pose = {
  up: -0.012,
  ahead: 0.075,
  pitch: 2,
  neckPitch: 30,
  headPitch: -24,
  earsBack: 24,
  tailLift: -16,
  ...front({ Ahead: 0.08 }),
};

const snapping = keyed(
  [0, STAND],
  [
    0.175,
    {
      up: -0.03,
      ahead: -0.045,
      pitch: 3,
      neckPitch: -10,
      headPitch: 10,
      jaw: 10,
      earsBack: 28,
      tailLift: 12,
      blink: 0.35,
    },
  ],
  [
    0.275,
    {
      ...SNAP,
      ahead: 0.04,
      pitch: -9,
      neckPitch: 18,
      jaw: 48,
      ...front({ Ahead: 0.06, Up: 0.05, Pitch: -15 }),
    },
  ],
  [STRIKE, { ...SNAP, jaw: 0, blink: 0.8 }],
  [0.5, { ...SNAP, ahead: 0.055, jaw: 0, blink: 0.5 }],
  [
    0.625,
    {
      ...STAND,
      ahead: 0.01,
      pitch: -4,
      neckPitch: 8,
      jaw: 6,
      ...front({ Ahead: 0.035, Up: 0.025, Pitch: 15 }),
    },
  ],
  [0.7, { ...STAND, up: -0.012, ahead: -0.008, jaw: 12 }],
  [0.85, STAND],
);

export const attack: Action = {
  seconds: 0.85,
  rate: 40,
  events: { strike: STRIKE },
  motion: (time) =>
    add(snapping(time), { headRoll: 11 * wave((time - STRIKE) * 6) * pulse(STRIKE, 0.65, time) }),
};

const [TAKE_OFF, LAND] = [0.375, 0.775];

const leaping = keyed(
  [0, STAND],
  [
    0.25,
    {
      up: -0.05,
      ahead: -0.045,
      pitch: 7,
      neckPitch: 12,
      headPitch: -20,
      jaw: 4,
      earsBack: 10,
      tailLift: 12,
    },
  ],
  [
    TAKE_OFF,
    {
      up: -0.005,
      ahead: 0.07,
      pitch: -20,
      neckPitch: 14,
      jaw: 18,
      earsBack: 14,
      tailLift: -10,
      ...front({ Up: 0.11, Ahead: 0.11, Pitch: 25 }),
    },
  ],
  [
    0.475,
    {
      up: 0.16,
      ahead: 0.04,
      pitch: -10,
      arch: -8,
      neckPitch: 14,
      headPitch: -6,
      jaw: 32,
      earsBack: 16,
      tailLift: -30,
      ...front({ Up: 0.3, Ahead: 0.17, Pitch: -25 }),
      ...hind({ Up: 0.2, Ahead: -0.09, Pitch: 70 }),
    },
  ],
  [
    0.6,
    {
      up: 0.23,
      pitch: 7,
      arch: -8,
      neckPitch: 10,
      headPitch: -14,
      jaw: 36,
      earsBack: 12,
      tailLift: -30,
      ...front({ Up: 0.28, Ahead: 0.14, Pitch: -35 }),
      ...hind({ Up: 0.32, Ahead: -0.14, Pitch: 85 }),
    },
  ],
  [
    LAND,
    {
      up: 0.07,
      ahead: -0.05,
      pitch: 19,
      headPitch: -18,
      jaw: 22,
      tailLift: -10,
      ...hind({ Up: 0.11, Ahead: -0.07, Pitch: 40 }),
    },
  ],
  [0.875, { up: -0.045, ahead: 0.03, pitch: 4, neckPitch: 14, headPitch: -8, jaw: 6, blink: 0.7 }],
  [1.05, { ...STAND, up: 0, ahead: -0.005, neckPitch: -4 }],
  [1.25, STAND],
);

export const lunge: Action = {
  seconds: 1.25,
  rate: 40,
  events: { land: LAND },
  motion: (time) => {
    // The root moves only while every paw is in the air, so none of them skids.
    const flight = clamp((time - TAKE_OFF) / (LAND - TAKE_OFF));
    return add(leaping(time), { travel: 1.2 * mix(flight, ease(0, 1, flight), 0.4) });
  },
};

const BITE = 0.65;

const BOW: Pose = {
  up: -0.004,
  ahead: -0.02,
  pitch: 12,
  arch: 6,
  neckPitch: 46,
  headPitch: -26,
  tailLift: -4,
};

const eating = keyed(
  [0, STAND],
  [0.4, { ...BOW, jaw: 8 }],
  [0.55, { ...BOW, neckPitch: 42, jaw: 34 }],
  [BITE, { ...BOW, neckPitch: 54, jaw: 0, blink: 0.6 }],
  [1, { up: -0.006, neckPitch: 8, headPitch: -8, earsOut: 12, blink: 1 }],
  [1.6, { up: -0.006, neckPitch: 2, headPitch: -8, earsOut: 12, blink: 1 }],
  [1.75, { ...STAND, headPitch: -14, jaw: 0, blink: 0.3, inhale: 0.6 }],
  [2, STAND],
);

export const eat: Action = {
  seconds: 2,
  rate: 20,
  events: { bite: BITE },
  motion: (time) => {
    const chewing = ease(0.75, 0.9, time) * ease(1.7, 1.55, time);
    return add(eating(time), {
      jaw: chewing * (8 + 8 * wave(time * 4)),
      headPitch: chewing * -2.5 * wave(time * 4),
      headRoll: chewing * 5 * wave(time * 2),
      tailSwing: 28 * wave(time * 2.5) * ease(0, 0.3, time) * ease(2, 1.7, time),
    });
  },
};
