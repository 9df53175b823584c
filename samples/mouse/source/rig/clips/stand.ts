import { layer, loop, pulse, wave, type Clip } from '../clip.ts';
import { earsDroop, EYES_SHUT, feet, paws } from '../controls.ts';
import { followThrough } from '../follow-through.ts';
import { STAND } from '../poses.ts';

export function startle(): Clip {
  const pawsDown = paws({ out: 16, up: 0, ahead: 32 });
  const feetDown = feet({ out: 30, up: 0, ahead: -10 });
  return followThrough(
    loop(STAND, 11, {
      1: {
        bodyUp: 0,
        bodySwell: 3,
        headUp: 8,
        headAhead: 39,
        eyeSwell: EYES_SHUT,
        ...pawsDown,
        ...feetDown,
      },
      2: {
        bodyUp: 28,
        bodySwell: -6,
        headUp: 32,
        eyeSwell: 3,
        ...paws({ up: 22 }),
        ...feet({ up: 8 }),
      },
      4: {
        bodyUp: 54,
        bodySwell: 4,
        headUp: 32,
        headAhead: 36,
        headTilt: 14,
        earSwell: 5,
        tailLift: 55,
        tailCurl: 12,
        ...paws({ out: 32, up: 66, ahead: 48 }),
        ...feet({ out: 42, up: 48, ahead: -22 }),
      },
      6: { bodyUp: 40, bodySwell: -3, eyeSwell: 3, ...paws({ up: 36 }), ...feet({ up: 24 }) },
      7: { bodyUp: 14, headUp: 26, headTilt: 4, ...paws({ up: 10 }), ...feetDown },
      8: {
        bodyUp: 0,
        bodySwell: 5,
        headUp: 7,
        headAhead: 46,
        headTilt: -8,
        eyeSwell: -5,
        ...pawsDown,
        ...earsDroop(26),
        tailLift: 0,
      },
      10: { bodyUp: 10, bodySwell: -1, headUp: 21, eyeSwell: 1, ...earsDroop(-6) },
    }),
  );
}

/** Moves nothing below the neck, because it is also added on top of other animations. */
export function squeak(): Clip {
  return followThrough(
    loop(STAND, 11, {
      2: {
        headUp: 14,
        headAhead: 40,
        headTilt: -10,
        headSwell: 2,
        snoutSwell: -2,
        eyeSwell: 0,
        earsBack: -4,
        earSwell: 0,
      },
      4: {
        headUp: 30,
        headAhead: 46,
        headTilt: 28,
        headSwell: -2,
        snoutSwell: 6,
        noseSwell: 3,
        eyeSwell: EYES_SHUT,
        earsBack: 10,
        earSwell: 4,
      },
      6: { headUp: 25, headTilt: 16, snoutSwell: 1, noseSwell: 0, earSwell: 0 },
      7: {
        headUp: 29,
        headTilt: 26,
        snoutSwell: 5,
        noseSwell: 3,
        eyeSwell: EYES_SHUT,
        earSwell: 3,
      },
      10: { headUp: 18, headTilt: -3, eyeSwell: 1 },
    }),
  );
}

export function breathe(): Clip {
  const fidgets = loop(
    STAND,
    20,
    {
      11: { eyeSwell: 0 },
      12: { eyeSwell: EYES_SHUT },
      13: { eyeSwell: EYES_SHUT },
      15: { eyeSwell: 0 },
    },
    {
      4: { leftEarDroop: 0 },
      6: { leftEarDroop: 8 },
      8: { leftEarDroop: -3 },
      10: { leftEarDroop: 0 },
    },
  );
  return layer(fidgets, (phase) => ({
    bodySwell: 3 * pulse(phase),
    headUp: wave(phase, 1, 0.35),
    headTilt: 2 * pulse(phase),
    tailLift: 5 * wave(phase, 1),
    tailCurl: 4 * wave(phase, 1, 0.2),
  }));
}
