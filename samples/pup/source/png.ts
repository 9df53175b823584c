import { range, type Triple } from './numbers.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((by) => (value >>> by) & 255);

function crc32(bytes: number[]): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

function adler32(bytes: number[]): number {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return (high << 16) | low;
}

function chunk(type: string, data: number[]): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  return [...bigEndian(data.length), ...body, ...bigEndian(crc32(body))];
}

/** One stored block a row: zlib's compressed output changes with the Node version. */
function stored(rows: number[][]): number[] {
  const blocks = rows.flatMap((row, index) => {
    const length = [row.length & 255, row.length >> 8];
    return [
      Number(index === rows.length - 1),
      ...length,
      ...length.map((byte) => 255 - byte),
      ...row,
    ];
  });
  return [0x78, 0x01, ...blocks, ...bigEndian(adler32(rows.flat()))];
}

/** A square 8-bit RGB image. */
export function writePng(size: number, colourAt: (x: number, y: number) => Triple): Uint8Array {
  const rows = range(size).map((y) => [0, ...range(size).flatMap((x) => colourAt(x, y))]);
  return Uint8Array.from([
    ...SIGNATURE,
    ...chunk('IHDR', [...bigEndian(size), ...bigEndian(size), 8, 2, 0, 0, 0]),
    ...chunk('IDAT', stored(rows)),
    ...chunk('IEND', []),
  ]);
}
