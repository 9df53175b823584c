import { pulse, wave } from '../numbers.ts';
import type { Action } from './clip.ts';
import { add, front, hind, type Pose } from './pose.ts';

export const STAND: Pose = { up: -0.002, headPitch: -3, jaw: 17 };

export const SIT: Pose = {
  up: -0.114,
  ahead: 0.03,
  pitch: -33,
  arch: 4,
  neckPitch: 12,
  headPitch: 10,
  jaw: 20,
  tailLift: 4,
  tailCurl: 4,
  ...front({ Out: -0.012, Ahead: 0.012 }),
  ...hind({ Out: 0.075, Ahead: 0.195, Pitch: -42, Splay: 26 }),
};

export const LIE: Pose = {
  up: -0.114,
  ahead: 0.01,
  pitch: -1,
  neckPitch: -3,
  headPitch: 2,
  jaw: 14,
  tailLift: -24,
  ...front({ Ahead: 0.17, Splay: 4 }),
  ...hind({ Out: 0.095, Ahead: 0.14, Pitch: -14, Splay: 32 }),
};

export const SLEEP: Pose = {
  ...LIE,
  pitch: 0,
  yaw: -6,
  curl: 20,
  neckPitch: 70,
  neckYaw: 8,
  headPitch: -60,
  headRoll: -12,
  jaw: 0,
  earsBack: 10,
  earsOut: 34,
  blink: 1,
  tailLift: -58,
  tailSwing: 48,
  tailBend: 26,
  tailCurl: -4,
  flOut: 0.1,
  flAhead: 0.15,
  flSplay: 24,
  frOut: -0.015,
  frAhead: 0.205,
  blAhead: 0.125,
  brOut: 0.07,
  brAhead: 0.16,
  brSplay: 20,
};

/** Shuts fast, holds for a key and opens more slowly. */
const blinkAt = (start: number, time: number): number =>
  Math.min(1, 1.4 * pulse(start, start + 0.25, time));

const breath = (turns: number): number => 0.5 - 0.5 * wave(turns + 0.25);

export const idle: Action = {
  seconds: 3,
  rate: 20,
  motion: (time) =>
    add(STAND, {
      left: 0.005 * wave(time / 3),
      up: -0.004 * breath(time / 1.5),
      yaw: 1.5 * wave(time * 2),
      curl: -2.4 * wave(time * 2),
      headRoll: 12 * pulse(0.9, 2.7, time) - 3 * pulse(0, 1.1, time),
      headYaw: -6 * pulse(0.9, 2.7, time),
      jaw: 3 * wave(time * 2),
      leftEarOut: 16 * pulse(2.3, 2.55, time),
      tailSwing: 24 * wave(time * 2),
      blink: blinkAt(0.7, time),
      inhale: 0.5 * breath(time / 1.5),
    }),
};

export const sit: Action = {
  seconds: 2.4,
  rate: 20,
  motion: (time) =>
    add(SIT, {
      headRoll: -15 * pulse(0.3, 2.2, time),
      headPitch: 1.2 * wave(time / 0.4),
      jaw: 4 * wave(time / 0.4),
      rightEarOut: 14 * pulse(0.6, 2, time),
      tailSwing: 28 * wave(time / 0.6),
      blink: blinkAt(1.8, time),
      inhale: 0.45 * breath(time / 0.4),
    }),
};

export const lie: Action = {
  seconds: 2.4,
  rate: 20,
  motion: (time) =>
    add(LIE, {
      headYaw: 9 * wave(time / 2.4),
      headRoll: -4 * wave(time / 2.4),
      jaw: 3 * wave(time / 0.8),
      tailSwing: 22 * wave(time / 1.2),
      blink: blinkAt(1.1, time),
      inhale: 0.7 * breath(time / 1.2),
    }),
};

export const sleep: Action = {
  seconds: 3,
  rate: 20,
  events: { snore: 1.5 },
  motion: (time) =>
    add(SLEEP, {
      headPitch: -4 * breath(time / 3),
      jaw: 6 * pulse(1.1, 2.3, time),
      earsOut: -5 * breath(time / 3),
      rightEarOut: -18 * pulse(2.3, 2.55, time),
      tailBend: 5 * breath(time / 3),
      inhale: breath(time / 3),
    }),
};
