import { latin1Text } from '../binary.ts';

const SIGNATURES = {
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/webp': /^RIFF.{4}WEBP/s,
  'image/ktx2': /^\xabKTX 20/,
};

export type ImageType = keyof typeof SIGNATURES;

/** By content, since a name or a declared type is often wrong. */
export function imageTypeOf(bytes: Uint8Array): ImageType | null {
  const start = latin1Text(bytes.subarray(0, 12));
  return (
    (Object.keys(SIGNATURES) as ImageType[]).find((type) => SIGNATURES[type].test(start)) ?? null
  );
}
