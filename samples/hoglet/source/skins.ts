import { at, type Triple } from '../../pup/source/numbers.ts';
import { writePng } from '../../pup/source/png.ts';

export const TEXTURE_SIZE = 64;

export type Side = 'north' | 'east' | 'south' | 'west' | 'up' | 'down';

/** The colours, by the letters that the pictures below are drawn in. */
const PALETTE: Record<string, Triple> = {
  '.': [250, 230, 196],
  ',': [238, 210, 168],
  w: [255, 247, 230],
  t: [214, 170, 120],
  p: [246, 160, 152],
  k: [44, 30, 34],
  n: [84, 52, 54],
  W: [255, 255, 255],
  d: [98, 62, 44],
  b: [128, 84, 54],
  l: [166, 116, 72],
};

/** The texture of one size of box. A picture that is smaller than its side repeats. */
interface Skin {
  size: Triple;
  /** Where its net starts in the texture. */
  corner: readonly [number, number];
  sides: Partial<Record<Side, string[]>> & { rest: string[] };
}

const QUILLED = ['bdbb', 'blbd', 'bbdb', 'bdbl'];

export const SKINS = {
  coat: { size: [10, 7, 8], corner: [0, 0], sides: { rest: QUILLED } },
  ridge: { size: [8, 9, 8], corner: [0, 15], sides: { rest: QUILLED } },
  rump: { size: [8, 7, 2], corner: [36, 0], sides: { rest: QUILLED } },
  hood: { size: [9, 7, 5], corner: [0, 46], sides: { rest: QUILLED } },
  belly: {
    size: [7, 4, 9],
    corner: [0, 32],
    sides: { rest: [','], down: [',.....,', ...Array<string>(7).fill('..www..'), ',.....,'] },
  },
  head: {
    size: [8, 6, 4],
    corner: [36, 19],
    sides: {
      rest: ['t', ',', '.', '.', '.', ','],
      up: ['t'],
      down: [','],
      north: ['lttllttl', '...tt...', '........', '........', 'pp....pp', ',......,'],
    },
  },
  snout: { size: [3, 2, 2], corner: [36, 29], sides: { rest: ['w'], north: ['www', ',,,'] } },
  nose: { size: [1, 1, 1], corner: [48, 29], sides: { rest: ['k'], up: ['n'] } },
  eye: {
    size: [4, 4, 1],
    corner: [52, 29],
    sides: { rest: ['k'], north: ['kkkk', 'kWkk', 'kkkk', 'knnk'] },
  },
  lid: { size: [2, 1, 1], corner: [54, 35], sides: { rest: ['n'] } },
  ear: { size: [2, 2, 1], corner: [36, 34], sides: { rest: ['t'], north: ['tt', 'pp'] } },
  leg: { size: [2, 3, 2], corner: [44, 34], sides: { rest: [',', ',', 'p'], down: ['p'] } },
  quill: { size: [1, 3, 1], corner: [36, 40], sides: { rest: ['t', 'l', 'b'], up: ['.'] } },
  quillBack: {
    size: [1, 1, 3],
    corner: [42, 40],
    sides: { rest: ['t', 'l', 'b'], east: ['tlb'], west: ['blt'], south: ['.'], north: ['b'] },
  },
} satisfies Record<string, Skin>;

export type SkinName = keyof typeof SKINS;

/** Blockbench's box layout: each side's left, top, right and bottom. */
export function netOf({
  size: [x, y, z],
  corner: [u, v],
}: Skin): Record<Side, [number, number, number, number]> {
  return {
    north: [u + z, v + z, u + z + x, v + z + y],
    east: [u, v + z, u + z, v + z + y],
    south: [u + 2 * z + x, v + z, u + 2 * (z + x), v + z + y],
    west: [u + z + x, v + z, u + 2 * z + x, v + z + y],
    up: [u + z + x, v + z, u + z, v],
    down: [u + z + 2 * x, v, u + z + x, v + z],
  };
}

function letterAt(x: number, y: number): string {
  for (const skin of Object.values<Skin>(SKINS)) {
    for (const [side, [u1, v1, u2, v2]] of Object.entries(netOf(skin))) {
      const [across, down] = [x - Math.min(u1, u2), y - Math.min(v1, v2)];
      if (across < 0 || down < 0 || x >= Math.max(u1, u2) || y >= Math.max(v1, v2)) continue;
      const rows = skin.sides[side as Side] ?? skin.sides.rest;
      const row = at(rows, down % rows.length);
      return row.charAt(across % row.length);
    }
  }
  return 'b';
}

export function hogletTexture(): Uint8Array {
  return writePng(TEXTURE_SIZE, (x, y) => PALETTE[letterAt(x, y)] ?? [255, 0, 255]);
}
