import { ByteWriter } from '../binary.ts';
import { bdtName } from './layout.ts';
import type { FrameFiles } from './read.ts';

const MISSING = -1;

/** Frames on their way to the editor: the number of files, their lengths, then their bytes. */
export function packFrames({ bhd, bdts }: FrameFiles): Uint8Array {
  const files = [bhd, ...bdts];
  const out = new ByteWriter();
  out.int32(files.length, ...files.map((file) => file?.bytes.length ?? MISSING));
  for (const file of files) if (file) out.bytes(file.bytes);
  return out.finish();
}

/** `name` is the BHD's. The files are views of the one buffer, which a worker gets in one copy. */
export function unpackFrames(name: string, buffer: ArrayBuffer): FrameFiles {
  const lengths = new Int32Array(buffer, 4, new DataView(buffer).getInt32(0, true));
  let end = 4 + lengths.byteLength;
  const [bhd, ...bdts] = [...lengths].map((length) =>
    length === MISSING ? null : new Uint8Array(buffer, (end += length) - length, length),
  );
  return {
    bhd: { name, bytes: bhd ?? new Uint8Array() },
    bdts: bdts.map((bytes, animation) => bytes && { name: bdtName(name, animation), bytes }),
  };
}
