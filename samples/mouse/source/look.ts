import { FALLBACK_PALETTE } from '../../../engine/ballz/look/palette.ts';
import { drawBetween, seededRandom } from '../../../runtime/common/random.ts';
import { writeBmp } from './write-bmp.ts';

const SIDE = 64;
const STROKES = 520;
/** Shades of the grey ramp, which the LNZ turns into each ball's own. */
const SHADES = { ground: 23, lightest: 21, darkest: 25 };

/** Short slanting hairs that wrap around the edges, so that the tiles have no seam. */
export function buildFur(): Uint8Array {
  const random = seededRandom(7);
  const pixels = new Uint8Array(SIDE * SIDE).fill(SHADES.ground);
  for (let stroke = 0; stroke < STROKES; stroke++) {
    const [x, y] = [drawBetween(random, 0, SIDE - 1), drawBetween(random, 0, SIDE - 1)];
    const shade = drawBetween(random, SHADES.lightest, SHADES.darkest);
    for (let along = drawBetween(random, 2, 5); along >= 0; along--)
      pixels[((y + along) % SIDE) * SIDE + ((x + (along >> 1)) % SIDE)] = shade;
  }
  return writeBmp({ width: SIDE, height: SIDE, pixels, palette: FALLBACK_PALETTE });
}
