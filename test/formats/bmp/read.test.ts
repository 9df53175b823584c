import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FALLBACK_PALETTE, channelsOf, isPetzPalette } from '../../../engine/ballz/look/palette.ts';
import { latin1Bytes } from '../../../formats/binary.ts';
import { readPalette } from '../../../formats/bmp/palette.ts';
import { readBmp } from '../../../formats/bmp/read.ts';
import { writeBmp } from '../../../samples/mouse/source/write-bmp.ts';

const BITMAP = {
  width: 3,
  height: 2,
  pixels: Uint8Array.of(1, 2, 3, 4, 4, 4),
  palette: FALLBACK_PALETTE,
};
const PIXELS_AT = 54 + 1024;
const read = (bytes: Uint8Array) => readBmp({ name: 'fur.bmp', bytes });

function withWord(at: number, value: number, bytes = writeBmp(BITMAP)): Uint8Array {
  new DataView(bytes.buffer).setInt32(at, value, true);
  return bytes;
}

it('stores padded rows from the bottom up, and reads them back', () => {
  const bytes = writeBmp(BITMAP);
  expect([...bytes.subarray(PIXELS_AT)]).toEqual([4, 4, 4, 0, 1, 2, 3, 0]);
  expect(read(bytes)).toEqual(BITMAP);
});

it('reads rows from the top down where the height is negative', () => {
  expect([...read(withWord(22, -2)).pixels]).toEqual([4, 4, 4, 1, 2, 3]);
});

it('reads run-length packing', () => {
  const runs = [3, 4, 0, 0, 0, 3, 1, 2, 3, 0, 0, 1];
  const bytes = Uint8Array.from([...withWord(30, 1).subarray(0, PIXELS_AT), ...runs]);
  expect(read(bytes).pixels).toEqual(BITMAP.pixels);
});

it.each([
  [latin1Bytes('GIF89a'), 'byte 0 (0x0): this is not a BMP file'],
  [withWord(28, 24), 'byte 28 (0x1c): it has 24 bits a pixel; save it with 256 colours'],
  [withWord(18, 1e9), 'a side may be 1 to 2048'],
  [writeBmp(BITMAP).subarray(0, PIXELS_AT + 2), 'the file ends here, but its pixels would run'],
])('refuses a broken file (%#)', (bytes, reason) => {
  expect(() => read(bytes)).toThrow(reason);
});

it('reads any damaged header, or names the file', () => {
  fc.assert(
    fc.property(fc.nat(50), fc.integer(), (at, value) => {
      let outcome = 'fur.bmp: read';
      try {
        read(withWord(at, value));
      } catch (error) {
        outcome = String(error);
      }
      expect(outcome).toContain('fur.bmp: ');
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe('palettes', () => {
  const colours = FALLBACK_PALETTE.map(channelsOf);
  const riff = [...latin1Bytes('RIFF....PAL data........'), ...colours.flatMap((c) => [...c, 0])];
  const jasc = `JASC-PAL\r\n0100\r\n256\r\n${colours.map((c) => c.join(' ')).join('\r\n')}\r\n`;

  it.each([
    ['RIFF', Uint8Array.from(riff)],
    ['JASC', latin1Bytes(jasc)],
    ['BMP', writeBmp(BITMAP)],
  ])('come from a %s file', (_, bytes) => {
    expect(readPalette({ name: 'petz.pal', bytes })).toEqual(FALLBACK_PALETTE);
  });

  it('are refused when cut short', () => {
    const bytes = latin1Bytes(jasc.slice(0, 99));
    expect(() => readPalette({ name: 'petz.pal', bytes })).toThrow('expected 256 colours');
  });

  it('are told from a texture’s own table', () => {
    expect(isPetzPalette(FALLBACK_PALETTE)).toBe(true);
    expect(isPetzPalette(FALLBACK_PALETTE.map((_, index) => index * 0x010101))).toBe(false);
  });
});
