import lzutf8 from 'lzutf8';
import { megabytes } from '../../engine/limits.ts';
import { ByteWriter, errorAt, latin1Text, type SourceFile } from '../binary.ts';

const MARK = '<lz>';

/** A piece unpacks to at most 16 times its size, so the limit is never passed by much. */
const PIECE_BYTES = 16_384;

/**
 * Blockbench's automatic backups are "<lz>" and then the model's JSON, compressed with LZ-UTF8.
 * This gives that JSON, and any other file as it is.
 */
export function unpackBackup(file: SourceFile, limit: number): SourceFile {
  if (latin1Text(file.bytes.subarray(0, MARK.length)) !== MARK) return file;
  const tooLarge = (): Error =>
    errorAt(file, MARK.length, `this compressed backup holds more than ${megabytes(limit)}`);
  // Stored as text, compressed data can take 1.6 times the size of what it holds.
  if (file.bytes.length > 2 * limit) throw tooLarge();
  // Each character is data, so `decodeText`, which tidies line ends, would damage it.
  const text = new TextDecoder().decode(file.bytes.subarray(MARK.length));
  const packed = lzutf8.decodeStorageBinaryString(text);
  const decompressor = new lzutf8.Decompressor();
  const json = new ByteWriter();
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    json.bytes(decompressor.decompressBlock(packed.subarray(at, at + PIECE_BYTES)));
    if (json.length > limit) throw tooLarge();
  }
  return { name: `${file.name} (unpacked)`, bytes: json.finish() };
}
