import { chain, layer, loop, pulse, travelling, tween, wave, type Clip } from '../clip.ts';
import { earsDroop, EYES_SHUT, feet, paws } from '../controls.ts';
import { followThrough } from '../follow-through.ts';
import { HOLE, PEEK, RUN } from '../poses.ts';

function popUp(): Clip {
  return tween(HOLE, PEEK, 6, {
    1: { frontScale: 0.3, headUp: 9, earsBack: 30 },
    2: { frontScale: 0.68, headUp: 22, eyeSwell: -5, ...paws({ up: 4 }) },
    3: { frontScale: 1, headUp: 39, headTilt: 16, ...paws({ up: 10 }) },
    4: { headUp: 41, headSwell: 3, earsBack: -6, eyeSwell: 2, ...paws({ up: 0 }) },
  });
}

function checkTheCoast(): Clip {
  const left = { headTurn: -40, headRoll: -8, headLeft: 4, headUp: 35 };
  const right = { headTurn: 22, headRoll: 8, headLeft: -4, headUp: 35 };
  const glances = loop(
    PEEK,
    20,
    { 3: left, 7: left, 9: { headUp: 30 }, 11: right, 16: right },
    { 7: { eyeSwell: 0 }, 9: { eyeSwell: EYES_SHUT }, 10: { eyeSwell: 0 } },
  );
  return layer(glances, (phase) => ({ noseUp: 2 * wave(phase, 5) * pulse(phase, 2) }));
}

function leapOut(): Clip {
  return tween(PEEK, RUN, 6, {
    1: {
      rearScale: 0,
      bodyUp: 0,
      headUp: 28,
      headAhead: 0,
      headTilt: -6,
      ...earsDroop(14),
      ...paws({ out: 25, up: 0, ahead: 24 }),
    },
    2: {
      rearScale: 0.55,
      bodyUp: 4,
      headUp: 38,
      headAhead: 20,
      headTilt: 18,
      tailLift: -40,
      ...paws({ up: 28, ahead: 42 }),
      ...feet({ up: 2, ahead: -20 }),
    },
    3: {
      rearScale: 0.9,
      bodyUp: 24,
      headAhead: 42,
      earsBack: 30,
      tailCurl: -8,
      ...paws({ up: 40, ahead: 58 }),
      ...feet({ up: 16, ahead: -38 }),
    },
    4: {
      rearScale: 1,
      bodyUp: 26,
      headUp: 14,
      headAhead: 48,
      ...paws({ up: 18, ahead: 58 }),
      ...feet({ up: 30, ahead: -34 }),
    },
    5: {
      bodyUp: 14,
      headUp: 6,
      headTilt: -6,
      ...paws({ up: 0, ahead: 46 }),
      ...feet({ up: 16, ahead: -10 }),
    },
  });
}

export function emerge(): Clip {
  const clips = [popUp(), checkTheCoast(), travelling(leapOut(), [0, 6, 14, 16, 16, 16])];
  return chain(...clips.map(followThrough));
}

/** Head first, so that the tail is the last thing seen. */
export function dive(): Clip {
  const plunge = tween(RUN, HOLE, 7, {
    1: {
      bodyUp: 14,
      bodyTilt: 14,
      headTilt: 10,
      ...feet({ up: 0 }),
      ...paws({ up: 30, ahead: 48 }),
    },
    2: {
      bodyUp: 38,
      bodyTilt: -6,
      bodySwell: -4,
      headAhead: 48,
      earsBack: 30,
      tailLift: -6,
      ...feet({ up: 32, ahead: -38 }),
      ...paws({ up: 36, ahead: 60 }),
    },
    3: {
      frontScale: 1,
      bodyUp: 42,
      bodyTilt: -40,
      headUp: 10,
      headTilt: -40,
      eyeSwell: EYES_SHUT,
      ...feet({ up: 74, ahead: -36 }),
      ...paws({ up: 10, ahead: 46 }),
    },
    4: {
      frontScale: 0.7,
      rearScale: 1,
      bodyUp: 24,
      bodyTilt: -72,
      headAhead: 44,
      headTilt: -70,
      tailCurl: -10,
      ...feet({ up: 84, ahead: -24 }),
      ...paws({ up: 0 }),
    },
    5: {
      frontScale: 0,
      rearScale: 0.78,
      bodyUp: 2,
      bodyTilt: -88,
      headAhead: 28,
      ...feet({ up: 64, ahead: -12 }),
    },
    6: { rearScale: 0.42, bodyTilt: -90, bodyUp: 0, tailCurl: 20, ...feet({ up: 50 }) },
  });
  return travelling(plunge, [16, 18, 16, 12, 6, 0, 0]);
}
