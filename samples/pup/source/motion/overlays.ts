import { pulse, range } from '../numbers.ts';
import { offsetOf, placeOf } from '../skeleton.ts';
import type { Action, Clip } from './clip.ts';
import { keyed, type Pose } from './pose.ts';

const SWELLS = range(41).map((key) => 0.03 * pulse(0, 40, key % 40));

export const breathe: Clip = {
  name: 'breathe',
  loop: true,
  seconds: 2,
  tracks: () => [
    {
      bone: 'chest',
      path: 'scale',
      keys: SWELLS.map((swell) => [1 + swell, 1 + swell, 1 + swell]),
    },
    {
      bone: 'chest',
      path: 'translation',
      // The chest rises by as much as the front legs grow, which keeps their paws on the floor.
      keys: SWELLS.map((swell) =>
        offsetOf('chest')
          .setY(offsetOf('chest').y + swell * placeOf('chest').y)
          .toArray(),
      ),
    },
  ],
};

const LEFT: Pose = { neckYaw: 18, headYaw: 28, headPitch: -4, leftEarOut: -8 };
const RIGHT: Pose = { neckYaw: -18, headYaw: -28, headPitch: -4, rightEarOut: -8 };

export const lookAround: Action = {
  seconds: 4,
  rate: 20,
  motion: keyed(
    [0, {}],
    [0.2, {}],
    [0.6, LEFT],
    [1.4, { ...LEFT, headYaw: 32, headRoll: -10 }],
    [1.7, { headPitch: 5 }],
    [2, RIGHT],
    [2.4, RIGHT],
    [2.7, { ...RIGHT, headPitch: -10, headRoll: 16, leftEarOut: 12 }],
    [3.2, { ...RIGHT, headPitch: -10, headRoll: 18, leftEarOut: 12 }],
    [3.7, {}],
    [4, {}],
  ),
};
