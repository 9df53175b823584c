import { ByteWriter, latin1Bytes } from '../../../formats/binary.ts';
import type { Bitmap } from '../../../formats/bmp/read.ts';

const INFO_HEADER = 40;
const HEADERS = 14 + INFO_HEADER;

/** An uncompressed 256-colour BMP. */
export function writeBmp({ width, height, pixels, palette }: Bitmap): Uint8Array {
  const stride = Math.ceil(width / 4) * 4;
  const start = HEADERS + palette.length * 4;
  const out = new ByteWriter();
  out.bytes(latin1Bytes('BM'));
  out.int32(start + stride * height, 0, start, INFO_HEADER, width, height);
  out.int16(1, 8);
  out.int32(0, stride * height, 0, 0, palette.length, 0);
  out.int32(...palette);
  for (let row = height - 1; row >= 0; row--) {
    out.bytes(pixels.subarray(row * width, (row + 1) * width));
    out.bytes(new Uint8Array(stride - width));
  }
  return out.finish();
}
