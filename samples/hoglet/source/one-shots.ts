import { eyes, keys, through, twitch, type Clip } from './keys.ts';
import { CURLED, even, SITTING, SQUASHED, STANDING, STILL, type Pose } from './poses.ts';

const airborne = (height: number): Pose => ({
  'root.position': [0, height, 0],
  'root.scale': [0.95, 1.08, 0.97],
  'arm_right.rotation': [45, 0, 20],
  'arm_left.rotation': [45, 0, -20],
  'leg_right.rotation': [-45, 0, 20],
  'leg_left.rotation': [-45, 0, -20],
  'ear_right.rotation': [0, 0, -25],
  'ear_left.rotation': [0, 0, 25],
});

const nosing = (yaw: number): Pose => ({
  'body.rotation': [-5, yaw / 3, 0],
  'body.position': [0, 0.2, -0.5],
  'h_head.rotation': [-12, yaw, 0],
  'h_head.position': [0, 0, -0.4],
});

const begging = (tilt: number): Pose => ({
  ...SITTING,
  'h_head.rotation': [-58, tilt, 0],
  'root.rotation': [0, 0, tilt / 2],
});

/** Each starts and ends standing. */
export const ONE_SHOTS: Omit<Clip, 'loop'>[] = [
  {
    name: 'sniff',
    length: 1.6,
    keys: {
      ...through('bezier', [0, STANDING], [0.35, nosing(16)], [1.15, nosing(-16)], [1.6, STANDING]),
      'snout.rotation': twitch(0.3, 5),
    },
    sounds: [[0.3, 'entity.fox.sniff']],
  },
  {
    name: 'attack',
    length: 0.9,
    keys: {
      ...through(
        'bezier',
        [0, STANDING],
        [0.2, { ...CURLED, 'root.position': [0, 0, 1] }],
        [0.4, { ...CURLED, 'root.position': [0, 5, -5], 'quills.scale': even(1.2) }],
        [0.65, { ...CURLED, ...SQUASHED, 'root.position': [0, 0, -2] }],
        [0.9, STANDING],
      ),
      // A whole turn, and a jump back to 0 that cannot be seen, so that a blend to idle does not unwind it.
      'body.rotation': keys('linear', [0.25, STILL], [0.6, [-360, 0, 0], STILL]),
      ...eyes('open', 0.15, 0.75),
    },
  },
  {
    name: 'interact',
    length: 1.5,
    keys: {
      ...through(
        'bezier',
        [0, STANDING],
        [0.35, begging(12)],
        [0.7, begging(-12)],
        [1.05, begging(12)],
        [1.5, STANDING],
      ),
      'arm_right.rotation': keys(
        'bezier',
        [0, STILL],
        [0.35, [50, 0, 55]],
        [0.55, [50, 0, 10]],
        [0.75, [50, 0, 55]],
        [0.95, [50, 0, 10]],
        [1.5, STILL],
      ),
      ...eyes('open', 0.6, 0.9),
    },
  },
  {
    name: 'spawn',
    length: 1,
    keys: {
      ...through(
        'bezier',
        [0, STANDING],
        [0.15, SQUASHED],
        [0.45, airborne(5)],
        [0.75, SQUASHED],
        [1, STANDING],
      ),
      'body.rotation': keys('bezier', [0.2, STILL], [0.7, [0, 360, 0], STILL]),
    },
  },
];
