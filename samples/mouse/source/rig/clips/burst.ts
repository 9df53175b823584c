import { chain, layer, loop, tween, type Clip } from '../clip.ts';
import { earsDroop, EYES_SHUT } from '../controls.ts';
import { BURST, STAND } from '../poses.ts';

export function burst(): Clip {
  const pop = tween(STAND, BURST, 7, {
    1: { bodySwell: -5, headSwell: -2, bodyUp: 5, eyeSwell: EYES_SHUT },
    2: { bodySwell: 14, headSwell: 6, headRoll: 7, eyeSwell: 2 },
    3: { bodySwell: 26, headSwell: 13, headRoll: -7 },
    4: {
      scatter: 0,
      bodySwell: 34,
      headSwell: 18,
      snoutSwell: 8,
      bodyUp: 3,
      headUp: 26,
      headAhead: 54,
      eyeSwell: 7,
      tailLift: 35,
      tailCurl: 0,
      ...earsDroop(-8),
    },
    5: { scatter: 0.8, bodySwell: -14, headSwell: -8, snoutSwell: 0 },
    6: { scatter: 1.06, bodySwell: -4, headSwell: -2 },
  });
  const hover = layer(loop(BURST, 6), (phase) => ({ scatterPhase: phase }));
  const reassemble = tween(BURST, STAND, 7, {
    1: { scatter: 1.06 },
    2: { scatter: 0.9 },
    3: { scatter: 0.5, bodySwell: 0, bodyUp: 8, headUp: 19, eyeSwell: 4, ...earsDroop(0) },
    4: {
      scatter: 0,
      bodySwell: 6,
      bodyUp: 0,
      headUp: 9,
      headAhead: 38,
      eyeSwell: EYES_SHUT,
      ...earsDroop(24),
    },
    5: { headRoll: 10, eyeSwell: EYES_SHUT },
    6: { bodySwell: -2, bodyUp: 11, headUp: 22, headRoll: -5, eyeSwell: 2, ...earsDroop(-8) },
  });
  return chain(pop, hover, reassemble);
}
