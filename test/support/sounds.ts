const u16 = (value: number): number[] => [value & 0xff, (value >> 8) & 0xff];
const u32 = (value: number): number[] => [...u16(value), ...u16(value >> 16)];
const tag = (text: string): number[] => [...Buffer.from(text)];

function chunk(name: string, body: number[]): number[] {
  return [...tag(name), ...u32(body.length), ...body, ...(body.length % 2 ? [0] : [])];
}

export const ENCODINGS = { pcm: 1, ms: 2, ima: 0x11 };

/** A WAV at 8,000 samples a second. `length` is its true number of samples, if the data is padded. */
export function wavOf(
  encoding: number,
  data: number[],
  { channels = 1, blockBytes = data.length, length = 0 } = {},
): Uint8Array {
  const [block, bits] = encoding === ENCODINGS.pcm ? [channels, 8] : [blockBytes, 4];
  const format = [u16(encoding), u16(channels), u32(8000), u32(8000), u16(block), u16(bits)].flat();
  const fact = length > 0 ? chunk('fact', u32(length)) : [];
  return Uint8Array.from(
    chunk('RIFF', [...tag('WAVE'), ...chunk('fmt ', format), ...fact, ...chunk('data', data)]),
  );
}
