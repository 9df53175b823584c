// The texture is a set of colour ramps, not an unwrapped picture. A vertex's U is its distance
// from the edge of a marking, so the edge stays smooth where it cuts across a large triangle.
import { at, clamp, ease, mix, type Triple } from './numbers.ts';
import { writePng } from './png.ts';

export type Uv = readonly [number, number];

const SIZE = 64;
const COAT_ROWS = 32;
const RAMP_ROWS = 4;

const GOLD: Triple = [244, 166, 76];
const AMBER: Triple = [234, 150, 66];
const RUSSET: Triple = [214, 118, 48];
const CREAM: Triple = [255, 245, 226];

const RAMPS = {
  ear: [AMBER, AMBER, AMBER, [255, 226, 196], [250, 176, 164], [238, 142, 140]],
  pink: [
    [252, 146, 156],
    [226, 92, 114],
  ],
  mouth: [
    [112, 36, 46],
    [70, 22, 30],
  ],
  eye: [
    [30, 19, 20],
    [34, 21, 20],
    [150, 84, 38],
  ],
  nose: [
    [40, 28, 32],
    [52, 38, 42],
    [128, 112, 116],
  ],
  collar: [
    [20, 140, 156],
    [44, 184, 192],
  ],
  brass: [
    [232, 164, 30],
    [255, 222, 96],
  ],
  white: [CREAM, [255, 255, 255]],
} satisfies Record<string, Triple[]>;

function blend(from: Triple, to: Triple, share: number): Triple {
  const channel = (index: 0 | 1 | 2): number => Math.round(mix(from[index], to[index], share));
  return [channel(0), channel(1), channel(2)];
}

function colourAt(x: number, y: number): Triple {
  if (y < COAT_ROWS) {
    const tone = clamp((COAT_ROWS - 4 - y) / (COAT_ROWS - 8));
    return blend(blend(GOLD, RUSSET, tone), CREAM, ease(30, 33, x));
  }
  const stops: Triple[] = at(Object.values(RAMPS), Math.floor((y - COAT_ROWS) / RAMP_ROWS));
  const along = (x / (SIZE - 1)) * (stops.length - 1);
  const stop = Math.min(Math.floor(along), stops.length - 2);
  return blend(at(stops, stop), at(stops, stop + 1), along - stop);
}

const inset = (share: number): number => mix(0.02, 0.98, clamp(share));

/** `cream` is how far inside a cream marking a point lies, in blocks; `tone` 1 is darkest. */
export function coat(cream: number, tone = 0): Uv {
  return [inset(0.5 + cream * 7), mix(COAT_ROWS - 4, 4, clamp(tone)) / SIZE];
}

export function ramp(name: keyof typeof RAMPS, along: number): Uv {
  const row = COAT_ROWS + (Object.keys(RAMPS).indexOf(name) + 0.5) * RAMP_ROWS;
  return [inset(along), row / SIZE];
}

export const texturePng = (): Uint8Array => writePng(SIZE, colourAt);
