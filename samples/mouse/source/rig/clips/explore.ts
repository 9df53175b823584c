import { chain, layer, loop, pulse, tween, wave, type Clip } from '../clip.ts';
import { followThrough } from '../follow-through.ts';
import { PAW, SNIFF, STAND } from '../poses.ts';

function listen(): Clip {
  const oneWay = { headRoll: -16, headTurn: -16, leftEarDroop: 8, rightEarDroop: -10 };
  const otherWay = { headRoll: 11, headTurn: 4, leftEarDroop: -10, rightEarDroop: 8 };
  return layer(loop(PAW, 20, { 3: oneWay, 8: oneWay, 11: otherWay, 16: otherWay }), (phase) => ({
    noseUp: 2 * wave(phase, 5) * pulse(phase, 2),
    leftPawUp: -4 * pulse(phase, 2),
    tailCurl: 10 * wave(phase, 2),
  }));
}

export function raisePaw(): Clip {
  const raise = tween(STAND, PAW, 3, {
    1: { headUp: 20, bodyUp: 6, leftPawUp: 10 },
    2: { headUp: 41, bodyUp: 13, leftPawUp: 36, eyeSwell: 3, earSwell: 3 },
  });
  const lower = tween(PAW, STAND, 4, {
    1: { leftPawUp: 30 },
    3: { leftPawUp: 0, leftPawOut: 16, leftPawAhead: 32, headUp: 17, bodyUp: 6 },
  });
  return chain(...[raise, listen(), lower].map(followThrough));
}

function followScent(): Clip {
  return layer(loop(SNIFF, 20), (phase) => ({
    headTurn: 17 * wave(phase, 1),
    headLeft: -9 * wave(phase, 1),
    headAhead: 3 * pulse(phase, 5),
    headTilt: 4 * pulse(phase, 5),
    noseUp: 3 * pulse(phase, 5),
    noseSwell: 4 * pulse(phase, 5),
    eyeSwell: -3 * pulse(phase),
    bodyLeft: 2 * wave(phase, 1),
    tailSwing: 20 * wave(phase, 2),
    tailHook: 10 * wave(phase, 2, 0.15),
  }));
}

export function sniff(): Clip {
  const noseDown = tween(STAND, SNIFF, 5, {
    1: { headUp: 22, headTilt: 6 },
    4: { headUp: -10, headTilt: -27, tailLift: 30 },
  });
  const noseUp = tween(SNIFF, STAND, 4, { 3: { headUp: 22, headTilt: 6 } });
  return chain(...[noseDown, followScent(), noseUp].map(followThrough));
}
