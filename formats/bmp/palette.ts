import type { Palette } from '../../engine/ballz/look/palette.ts';
import { errorAt, latin1Text, requireBytes, type SourceFile } from '../binary.ts';
import { decodeGameText } from '../text.ts';
import { readBmp } from './read.ts';

const COLOURS = 256;
/** After the RIFF header, the data chunk's header, a version and a count. */
const RIFF_ENTRIES = 24;

function paletteOf(levels: ArrayLike<number>, stride: number): Palette {
  return Array.from({ length: COLOURS }, (_, index) =>
    [0, 1, 2].reduce((colour, at) => (colour << 8) | ((levels[index * stride + at] ?? 0) & 255), 0),
  );
}

/** Reads a Microsoft or Paint Shop Pro `.pal` file, or a BMP's colour table. */
export function readPalette(file: SourceFile): Palette {
  const start = latin1Text(file.bytes.subarray(0, 12));
  if (start.startsWith('BM')) {
    const { palette } = readBmp(file);
    return Array.from({ length: COLOURS }, (_, index) => palette[index] ?? 0);
  }
  if (start.startsWith('RIFF') && start.endsWith('PAL ')) {
    requireBytes(file, RIFF_ENTRIES, COLOURS * 4, `${COLOURS} colours`);
    return paletteOf(file.bytes.subarray(RIFF_ENTRIES), 4);
  }
  if (!start.includes('JASC-PAL'))
    throw errorAt(file, 0, 'this is not a RIFF or JASC palette, or a BMP');
  const levels = decodeGameText(file).trim().split(/\s+/).slice(3).map(Number);
  if (levels.length < COLOURS * 3 || levels.some(Number.isNaN))
    throw errorAt(file, file.bytes.length, `expected ${COLOURS} colours of three numbers each`);
  return paletteOf(levels, 3);
}
