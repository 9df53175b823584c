import { chain, loop, travelling, tween, type Clip } from '../clip.ts';
import { earsDroop, feet, paws } from '../controls.ts';
import { RUN, STAND } from '../poses.ts';

function bound(): Clip {
  const limbs = {
    2: { ...feet({ up: 0, ahead: -26 }), ...paws({ up: 34, ahead: 50 }) },
    3: { ...feet({ up: 18, ahead: -42 }), ...paws({ up: 30, ahead: 60 }) },
    4: { ...feet({ up: 32, ahead: -42 }), ...paws({ up: 16, ahead: 60 }) },
    5: { ...feet({ up: 34, ahead: -32 }), ...paws({ up: 0, ahead: 52 }) },
    7: { ...feet({ up: 10, ahead: 2 }), ...paws({ up: 0, ahead: 20 }) },
  };
  const body = {
    1: { bodyUp: 7, bodyTilt: 10, ...earsDroop(12) },
    2: { bodyUp: 18, bodyTilt: 15, headTilt: 8, earsBack: 25, tailLift: 14, tailCurl: 2 },
    3: { bodyUp: 28, bodySwell: -5, headAhead: 50, tailCurl: -10 },
    4: { bodyUp: 29, bodyTilt: -2, earsBack: 27, tailLift: -6 },
    6: { bodyUp: 14, bodyTilt: -12, headTilt: -6, ...earsDroop(-10), tailCurl: 12 },
    7: { bodyUp: 7, earsBack: 14 },
  };
  return travelling(loop(RUN, 8, limbs, body), [16]);
}

export function run(): Clip {
  const takeOff = tween(STAND, RUN, 3, {
    1: {
      bodyUp: 2,
      bodyAhead: -6,
      bodySwell: 3,
      headUp: 10,
      earsBack: -4,
      ...paws({ up: 0 }),
      ...feet({ up: 0, ahead: -10 }),
    },
    2: { bodyUp: 12, ...paws({ up: 0 }), ...feet({ up: 9, ahead: -4 }) },
  });
  const brake = tween(RUN, STAND, 3, {
    1: { bodyAhead: 2, headUp: 18, earsBack: 0, ...paws({ up: 0, ahead: 38 }) },
    2: { bodyUp: 5, bodyAhead: 6, headAhead: 46, earsBack: -16, tailLift: 24, tailCurl: 34 },
  });
  return chain(travelling(takeOff, [0, 8, 14]), bound(), travelling(brake, [10, 5, 1]));
}

export function dash(): Clip {
  const leap = loop(RUN, 6, {
    1: { bodyUp: 9, bodyTilt: 8, earsBack: 28, ...feet({ up: 0 }), ...paws({ up: 24, ahead: 50 }) },
    2: {
      bodyUp: 20,
      bodySwell: -8,
      headAhead: 54,
      eyeSwell: -3,
      tailLift: 8,
      tailCurl: -6,
      ...feet({ up: 18, ahead: -46 }),
      ...paws({ up: 24, ahead: 68 }),
    },
    3: {
      bodyUp: 21,
      earsBack: 36,
      tailLift: 0,
      ...feet({ up: 28, ahead: -48 }),
      ...paws({ up: 12, ahead: 66 }),
    },
    4: { bodyUp: 15, bodyTilt: -9, ...feet({ up: 26, ahead: -28 }), ...paws({ up: 0, ahead: 52 }) },
    5: { earsBack: 27, tailCurl: 10, ...feet({ up: 11, ahead: 0 }), ...paws({ up: 0, ahead: 26 }) },
  });
  return travelling(leap, [24, 30, 30, 28, 26, 22]);
}
