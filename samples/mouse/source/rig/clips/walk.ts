import type { Limb } from '../anatomy.ts';
import {
  chain,
  layer,
  loop,
  pulse,
  travelling,
  tween,
  wave,
  type Clip,
  type Keys,
} from '../clip.ts';
import { earsDroop, limb, type Settings } from '../controls.ts';
import { followThrough } from '../follow-through.ts';
import { STAND, WALK } from '../poses.ts';

/** A trot: diagonal limbs move together. */
const LEADING: readonly Limb[] = ['leftPaw', 'rightFoot'];
const TRAILING: readonly Limb[] = ['rightPaw', 'leftFoot'];

const STEP_FRAMES = 4;
const STEP_HEIGHT = 10;
const REACH = WALK.leftPawAhead - STAND.leftPawAhead;
const SPEED = (2 * REACH) / STEP_FRAMES;

function placed(limbs: readonly Limb[], up: number, reach: number): Settings {
  return limbs.reduce<Settings>(
    (settings, name) => ({
      ...settings,
      ...limb(name, { up, ahead: STAND[`${name}Ahead`] + reach }),
    }),
    {},
  );
}

function midStep(limbs: readonly Limb[], frame: number, reach: number): Keys {
  return { [frame]: placed(limbs, STEP_HEIGHT, reach) };
}

function stride(): Clip {
  const swapped = { ...placed(LEADING, 0, -REACH), ...placed(TRAILING, 0, REACH) };
  const steps = loop(
    WALK,
    2 * STEP_FRAMES,
    midStep(TRAILING, 2, 0),
    { [STEP_FRAMES]: swapped },
    midStep(LEADING, 6, 0),
  );
  return travelling(steps, [SPEED]);
}

function trot(): Clip {
  return layer(chain(stride(), stride()), (phase) => ({
    bodyUp: 4 * pulse(phase, 4),
    bodyLeft: 2 * wave(phase, 2),
    headUp: -2 * wave(phase, 4),
    headRoll: 4 * wave(phase, 2),
    headTurn: 5 * wave(phase, 1),
    ...earsDroop(5 * wave(phase, 4)),
    tailSwing: 14 * wave(phase, 2),
    tailHook: -10 * wave(phase, 2),
    tailCurl: 7 * wave(phase, 2, 0.1),
  }));
}

export function walk(): Clip {
  const setOff = tween(STAND, WALK, 4, midStep(LEADING, 2, 7), {
    1: { headAhead: 41 },
    2: { bodyUp: 11 },
  });
  const halt = tween(WALK, STAND, 6, midStep(TRAILING, 2, -4), {
    2: { bodyUp: 11 },
    4: {
      ...placed(TRAILING, 0, 0),
      bodyUp: 6,
      bodyAhead: 3,
      headUp: 17,
      earsBack: -8,
      tailCurl: 38,
    },
  });
  return chain(
    followThrough(travelling(setOff, [1, 2, 4, 5])),
    trot(),
    followThrough(travelling(halt, [5, 4, 2, 1, 0, 0])),
  );
}
