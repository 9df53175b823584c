import { chain, layer, loop, pulse, tween, wave, type Clip } from '../clip.ts';
import { earsDroop, EYES_SHUT, paws } from '../controls.ts';
import { followThrough } from '../follow-through.ts';
import { SIT, STAND } from '../poses.ts';

function sitUp(): Clip {
  return tween(STAND, SIT, 8, {
    2: {
      bodyUp: 3,
      bodyAhead: 3,
      bodySwell: 2,
      headUp: 10,
      headAhead: 44,
      headTilt: -10,
      ...paws({ out: 16, up: 0, ahead: 32 }),
    },
    5: {
      bodyUp: 6,
      bodyAhead: -22,
      bodySwell: -3,
      headUp: 57,
      headAhead: 11,
      headTilt: 12,
      ...paws({ up: 52, ahead: 28 }),
    },
    7: { bodyUp: 0, bodySwell: 1, headUp: 52, headTilt: -2 },
  });
}

function lookAround(): Clip {
  const left = { headTurn: -42, headRoll: -8, headLeft: 5, bodyLeft: 2, tailSwing: -18 };
  const right = { headTurn: 22, headRoll: 8, headLeft: -5, bodyLeft: -2, tailSwing: 18 };
  const looking = loop(
    SIT,
    24,
    {
      1: { headTurn: 3 },
      4: { ...left, headTurn: -48 },
      6: left,
      10: left,
      14: { ...right, headTurn: 27 },
      16: right,
      19: right,
    },
    {
      2: { headUp: 52 },
      5: { headUp: 56 },
      10: { headUp: 56 },
      12: { headUp: 51 },
      15: { headUp: 56 },
      19: { headUp: 56 },
    },
    {
      10: { eyeSwell: 0 },
      11: { eyeSwell: EYES_SHUT },
      12: { eyeSwell: EYES_SHUT },
      13: { eyeSwell: 0 },
    },
  );
  return layer(looking, (phase) => ({
    bodySwell: 2 * pulse(phase, 2),
    noseUp: 2 * wave(phase, 6) * pulse(phase, 2),
    tailHook: 12 * wave(phase, 1),
  }));
}

function dropToAllFours(): Clip {
  return tween(SIT, STAND, 8, {
    2: { bodyUp: 4, bodyAhead: -21, headUp: 56, headAhead: 14, headTilt: 6, ...paws({ up: 50 }) },
    4: paws({ up: 20, ahead: 40 }),
    5: {
      bodyAhead: 2,
      bodyUp: 7,
      bodySwell: 0,
      headAhead: 45,
      ...paws({ out: 16, up: 0, ahead: 32 }),
    },
    6: { bodyUp: 4, bodySwell: 2, headUp: 13, headTilt: -8 },
  });
}

export function sit(): Clip {
  return chain(...[sitUp(), lookAround(), dropToAllFours()].map(followThrough));
}

export function nibble(): Clip {
  const eating = {
    ...paws({ out: 8, up: 55, ahead: 39 }),
    headUp: 50,
    headAhead: 20,
    headTilt: -14,
    eyeSwell: -2,
  };
  const bites = loop(
    SIT,
    16,
    { 3: eating, 11: eating, 14: { headTilt: 10, headUp: 56, eyeSwell: EYES_SHUT } },
    {
      12: { snoutSwell: 5, headSwell: 3, bodySwell: 0 },
      14: { snoutSwell: 0, headSwell: 0, bodySwell: 4 },
    },
  );
  return layer(followThrough(bites), (phase) => {
    const chomp = wave(phase, 5) * Math.sin(Math.PI * phase);
    return {
      headTilt: 5 * chomp,
      noseUp: 2 * chomp,
      snoutSwell: 2 * chomp,
      ...earsDroop(5 * chomp),
      ...paws({ up: -2 * chomp }),
      tailHook: 16 * wave(phase, 2),
    };
  });
}
