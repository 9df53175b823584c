import { chain, layer, loop, pulse, tween, wave, type Clip } from '../clip.ts';
import { earsDroop, EYES_SHUT, feet, paws } from '../controls.ts';
import { followThrough } from '../follow-through.ts';
import { DANGLE, STAND } from '../poses.ts';

function pickUp(): Clip {
  return tween(STAND, DANGLE, 10, {
    2: {
      heldByTail: 0,
      limbsFollowBody: 0,
      bodyUp: 9,
      bodyTilt: -6,
      tailLift: 72,
      tailCurl: 4,
      eyeSwell: 2,
      headTilt: 8,
      ...feet({ up: 0, out: 30, ahead: -10 }),
    },
    4: {
      heldByTail: 0,
      limbsFollowBody: 0,
      bodyUp: 30,
      bodyTilt: -38,
      tailLift: 48,
      ...feet({ up: 40, ahead: -22 }),
      ...paws({ out: 16, up: 0, ahead: 32 }),
    },
    6: {
      limbsFollowBody: 1,
      bodyUp: 58,
      tailLift: 8,
      tailCurl: -4,
      headTilt: -20,
      ...feet({ up: 0 }),
    },
    7: { heldByTail: 1, bodyTilt: -91, tailLift: 0, eyeSwell: 2 },
    9: { bodyTilt: -79 },
  });
}

function sway(): Clip {
  return layer(loop(DANGLE, 20), (phase) => ({
    bodyTilt: 11 * wave(phase, 1),
    bodyRoll: 10 * wave(phase, 1, 0.15),
    tailCurl: -2 * wave(phase, 1),
    headTilt: 8 * pulse(phase),
    headTurn: -7 * wave(phase, 1),
    earsBack: -8 * wave(phase, 1, 0.2),
    ...paws({ up: -4 * wave(phase, 1, 0.15) }),
  }));
}

function wriggle(): Clip {
  const straining = { headUp: 36, headAhead: 34, headTilt: 0, eyeSwell: -6 };
  return layer(loop(DANGLE, 16, { 3: straining, 13: straining }), (phase) => {
    const effort = Math.sqrt(pulse(phase));
    const kick = 15 * wave(phase, 4) * effort;
    return {
      bodyRoll: 26 * wave(phase, 2) * effort,
      bodyTilt: 12 * wave(phase, 3) * effort,
      tailLift: 14 * wave(phase, 3) * effort,
      headTurn: 28 * wave(phase, 2) * effort,
      leftPawAhead: kick,
      rightPawAhead: -kick,
      leftFootAhead: -kick,
      rightFootAhead: kick,
      ...paws({ up: -6 * effort }),
      ...feet({ up: -6 * effort }),
    };
  });
}

function goLimp(): Clip {
  const limp = {
    bodySwell: -5,
    bodyTilt: -88,
    headUp: 14,
    headAhead: 51,
    headTilt: -42,
    eyeSwell: EYES_SHUT,
    tailLift: 0,
    tailCurl: 0,
    ...earsDroop(44),
    ...paws({ up: 6, ahead: 54 }),
    ...feet({ up: 2, ahead: 6 }),
  };
  return loop(DANGLE, 12, {
    1: { bodySwell: 3, headTilt: -14 },
    4: limp,
    8: limp,
    10: { bodySwell: 2, headUp: 30, headTilt: -12, eyeSwell: 3, ...earsDroop(2) },
  });
}

function drop(): Clip {
  return tween(DANGLE, STAND, 9, {
    1: { heldByTail: 0, bodyUp: 62, bodyTilt: -70, eyeSwell: 2, tailLift: 14, tailCurl: 10 },
    2: { bodyUp: 50, bodyTilt: -42, headTilt: -4, ...earsDroop(-6) },
    3: {
      bodyUp: 30,
      bodyTilt: -14,
      bodySwell: -4,
      headUp: 22,
      limbsFollowBody: 1,
      eyeSwell: 2,
      tailLift: 44,
    },
    4: {
      bodyUp: 6,
      bodyTilt: 0,
      limbsFollowBody: 0,
      ...paws({ out: 16, up: 0, ahead: 32 }),
      ...feet({ out: 30, up: 0, ahead: -10 }),
    },
    5: { bodyUp: 0, bodySwell: 6, headUp: 4, headTilt: -10, eyeSwell: EYES_SHUT, ...earsDroop(30) },
    7: {
      bodyUp: 12,
      bodySwell: -2,
      headUp: 23,
      headTilt: 5,
      eyeSwell: 1,
      tailLift: -22,
      ...earsDroop(-8),
    },
  });
}

export function dangle(): Clip {
  return chain(...[pickUp(), sway(), wriggle(), goLimp(), drop()].map(followThrough));
}
