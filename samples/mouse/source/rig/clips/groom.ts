import { layer, loop, wave, type Clip } from '../clip.ts';
import { earsDroop, EYES_SHUT, limb, paws } from '../controls.ts';
import { followThrough } from '../follow-through.ts';
import { SIT } from '../poses.ts';

export function groom(): Clip {
  const atSnout = { ...paws({ out: 13, up: 58, ahead: 36 }), headTilt: -10, headUp: 51 };
  const overEyes = { ...paws({ out: 17, up: 82, ahead: 30 }), headTilt: -24, headUp: 47 };
  const washFace = {
    3: { ...atSnout, eyeSwell: EYES_SHUT, headAhead: 20 },
    5: overEyes,
    7: atSnout,
    9: overEyes,
    11: { ...atSnout, headRoll: 0, ...earsDroop(0) },
  };
  const washEars = {
    14: {
      ...limb('leftPaw', { out: 38, up: 100, ahead: 10 }),
      rightPawUp: 48,
      headRoll: -20,
      leftEarDroop: 4,
    },
    16: {
      ...limb('leftPaw', { out: 32, up: 72, ahead: 28 }),
      ...limb('rightPaw', { out: 14, up: 52, ahead: 34 }),
      leftEarDroop: 34,
      rightEarDroop: 0,
    },
    19: {
      ...limb('rightPaw', { out: 38, up: 100, ahead: 10 }),
      ...limb('leftPaw', { out: 12, up: 48, ahead: 32 }),
      headRoll: 20,
      leftEarDroop: -8,
      rightEarDroop: 4,
    },
    21: {
      ...limb('rightPaw', { out: 32, up: 72, ahead: 28 }),
      rightEarDroop: 34,
      headTilt: -12,
      headUp: 50,
      headTurn: 0,
    },
  };
  const shakeDry = {
    23: { headTurn: -22, headRoll: -10, headUp: 57, headTilt: 6, ...earsDroop(-6) },
    24: paws({ out: 13, up: 42, ahead: 30 }),
    25: { headTurn: 16, headRoll: 8, eyeSwell: EYES_SHUT },
    26: { eyeSwell: 2 },
    27: { headTurn: -4, headRoll: -2 },
  };
  return layer(followThrough(loop(SIT, 28, washFace, washEars, shakeDry)), (phase) => ({
    tailSwing: 16 * wave(phase, 2),
    tailHook: 10 * wave(phase, 2, 0.2),
  }));
}
