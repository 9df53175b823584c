import type { Picture } from '../../engine/ballz/look/look.ts';
import type { Palette } from '../../engine/ballz/look/palette.ts';
import { errorAt, latin1Text, requireBytes, type SourceFile } from '../binary.ts';

export interface Bitmap extends Picture {
  /** The file's own colour table. */
  palette: Palette;
}

/** Stock textures are at most 128 pixels a side. */
const LONGEST_SIDE = 2048;

const FILE_HEADER = 14;
const INFO_HEADER = 40;
const AT = { pixels: 10, info: 14, width: 18, height: 22, depth: 28, packing: 30, colours: 46 };
const PACKING = { none: 0, runs: 1 };
const ESCAPE = { endOfRow: 0, endOfPicture: 1, skip: 2 };

/** Fills `pixels` with RLE8 data, in the file's order of rows. */
function unpackRuns(file: SourceFile, start: number, { width, height, pixels }: Picture): void {
  let [at, x, y] = [start, 0, 0];
  const next = (): number => {
    requireBytes(file, at, 1, 'its pixels');
    return file.bytes[at++] ?? 0;
  };
  const put = (index: number): void => {
    if (x < width) pixels[y * width + x] = index;
    x++;
  };
  while (y < height) {
    const [length, value] = [next(), next()];
    if (length > 0) for (let left = length; left > 0; left--) put(value);
    else if (value === ESCAPE.endOfPicture) return;
    else if (value === ESCAPE.endOfRow) [x, y] = [0, y + 1];
    else if (value === ESCAPE.skip) [x, y] = [x + next(), y + next()];
    else {
      for (let left = value; left > 0; left--) put(next());
      at += value % 2;
    }
  }
}

/**
 * Reads a 256-colour BMP as palette indices, which is how the game uses one. Image libraries give
 * colours or drop the table, and most textures' tables are not the game's.
 */
export function readBmp(file: SourceFile): Bitmap {
  requireBytes(file, 0, 2, 'a BMP header');
  const { bytes } = file;
  if (latin1Text(bytes.subarray(0, 2)) !== 'BM') throw errorAt(file, 0, 'this is not a BMP file');
  requireBytes(file, 0, FILE_HEADER + INFO_HEADER, 'a BMP header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const word = (at: number): number => view.getUint32(at, true);

  const depth = view.getUint16(AT.depth, true);
  if (word(AT.info) < INFO_HEADER)
    throw errorAt(file, AT.info, 'this is an OS/2 bitmap; save it as a Windows one');
  if (depth !== 8)
    throw errorAt(file, AT.depth, `it has ${depth} bits a pixel; save it with 256 colours`);
  const [width, signedHeight] = [view.getInt32(AT.width, true), view.getInt32(AT.height, true)];
  const height = Math.abs(signedHeight);
  if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE)
    throw errorAt(file, AT.width, `it is ${width}×${height}; a side may be 1 to ${LONGEST_SIDE}`);

  const table = FILE_HEADER + word(AT.info);
  const colours = Math.min(256, word(AT.colours) || 256);
  requireBytes(file, table, colours * 4, 'its colour table');
  const palette = Array.from({ length: colours }, (_, index) => word(table + index * 4) & 0xffffff);

  let rows = bytes.subarray(word(AT.pixels));
  let stride = Math.ceil(width / 4) * 4;
  if (word(AT.packing) === PACKING.runs) {
    [rows, stride] = [new Uint8Array(width * height), width];
    unpackRuns(file, word(AT.pixels), { width, height, pixels: rows });
  } else if (word(AT.packing) === PACKING.none) {
    requireBytes(file, word(AT.pixels), stride * (height - 1) + width, 'its pixels');
  } else {
    throw errorAt(file, AT.packing, 'its compression is not known; save it uncompressed');
  }

  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (signedHeight < 0 ? row : height - 1 - row) * stride;
    pixels.set(rows.subarray(start, start + width), row * width);
  }
  return { width, height, pixels, palette };
}
