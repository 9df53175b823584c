import type { Triple } from '../../pup/source/numbers.ts';

/** A bone's name and one of its channels. */
export type Channel = `${string}.${'position' | 'rotation' | 'scale'}`;

/** Away from rest. A positive turn about X lifts the nose, or swings a leg forward. */
export type Pose = Record<Channel, Triple>;

export const even = (scale: number): Triple => [scale, scale, scale];

export const STILL = even(0);
export const WHOLE = even(1);

export const STANDING: Pose = {};

export const SQUASHED: Pose = { 'root.scale': [1.12, 0.82, 1.08] };

export const EYES_SHUT: Pose = { 'eyes.position': [0, 0, 0.6], 'lids.position': [0, 0, -0.5] };

export const SITTING: Pose = {
  'body.position': [0, 0.2, 0.5],
  'body.rotation': [70, 0, 0],
  'h_head.position': [0, 0.6, -1.2],
  'h_head.rotation': [-64, 0, 0],
  'hood.position': [0, 1.6, -1.4],
  'hood.rotation': [-32, 0, 0],
  'rump.position': [0, 0.6, -1.2],
  'rump.scale': [1, 1, 0.6],
  'arm_right.rotation': [-25, 0, -15],
  'arm_left.rotation': [-25, 0, 15],
  'arm_right.position': [0, 0, 0.8],
  'arm_left.position': [0, 0, 0.8],
  'leg_right.rotation': [30, 0, 20],
  'leg_left.rotation': [30, 0, -20],
  'leg_right.position': [0, -0.4, 0.6],
  'leg_left.position': [0, -0.4, 0.6],
};

/** A ball with a face peeping out. */
export const CURLED: Pose = {
  'body.position': [0, -1.3, 0],
  'h_head.position': [0, -0.3, 1.5],
  'h_head.rotation': [-6, 0, 0],
  'h_head.scale': even(0.85),
  'snout.position': [0, 0, 0.6],
  'ear_right.rotation': [0, 0, -35],
  'ear_left.rotation': [0, 0, 35],
  'quills.scale': [1.08, 1.04, 0.95],
  'hood.position': [0, 0.3, 0],
  'hood.rotation': [-14, 0, 0],
  'rump.position': [0, 0, -0.3],
  'arm_right.position': [0, 1.6, 0],
  'arm_left.position': [0, 1.6, 0],
  'leg_right.position': [0, 1.6, 0],
  'leg_left.position': [0, 1.6, 0],
};

export const ASLEEP: Pose = { ...CURLED, ...EYES_SHUT };
