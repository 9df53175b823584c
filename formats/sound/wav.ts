import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../binary.ts';
import { decodeImaBlock, decodeMsBlock, type BlockDecoder } from './adpcm.ts';

export interface Samples {
  rate: number;
  /** From -1 to 1. */
  channels: Float32Array<ArrayBuffer>[];
}

const DECODERS: Record<number, BlockDecoder> = { 0x02: decodeMsBlock, 0x11: decodeImaBlock };
const FORMAT_BYTES = 16;

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function chunksOf({ name, bytes }: SourceFile): Map<string, Uint8Array> {
  const tagAt = (at: number): string => String.fromCharCode(...bytes.subarray(at, at + 4));
  if (tagAt(0) !== 'RIFF' || tagAt(8) !== 'WAVE')
    throw new InputError(name, 'byte 0', 'this is not a WAV file');
  const chunks = new Map<string, Uint8Array>();
  for (let at = 12; at + 8 <= bytes.length && !chunks.has('data');) {
    const length = viewOf(bytes).getUint32(at + 4, true);
    chunks.set(tagAt(at), bytes.subarray(at + 8, at + 8 + length));
    at += 8 + length + (length % 2);
  }
  return chunks;
}

/** The game's sounds are ADPCM, which browsers do not decode. Null for a WAV of any other encoding. */
export function readAdpcmWav(file: SourceFile): Samples | null {
  const chunks = chunksOf(file);
  const [header, data] = [chunks.get('fmt '), chunks.get('data')];
  if (!header || header.length < FORMAT_BYTES || !data)
    throw new InputError(file.name, null, 'its "fmt" or "data" chunk is missing or cut short');
  const format = viewOf(header);
  const decode = DECODERS[format.getUint16(0, true)];
  if (!decode) return null;
  const [channelCount, rate] = [format.getUint16(2, true), format.getUint32(4, true)];
  const [blockBytes, bits] = [format.getUint16(12, true), format.getUint16(14, true)];
  if (![1, 2].includes(channelCount) || bits !== 4 || blockBytes < 8)
    throw new InputError(
      file.name,
      '"fmt" chunk',
      'expected 4-bit ADPCM in blocks, in one channel or two',
    );

  const blocks = Array.from({ length: Math.ceil(data.length / blockBytes) }, (_, index) =>
    decode(viewOf(data.subarray(index * blockBytes, (index + 1) * blockBytes)), channelCount),
  );
  // The last block is padded, and the true length is kept apart.
  const fact = chunks.get('fact');
  const length = (fact && fact.length >= 4 && viewOf(fact).getUint32(0, true)) || Infinity;
  const channels = Array.from({ length: channelCount }, (_, channel) =>
    Float32Array.from(
      blocks.flatMap((block) => block[channel] ?? []).slice(0, length),
      (sample) => sample / 0x8000,
    ),
  );
  return { rate, channels };
}
