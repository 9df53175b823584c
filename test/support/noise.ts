import { createCipheriv } from 'node:crypto';

/** Seeded bytes that do not compress. */
export function noise(length: number, seed: number): Buffer {
  const key = Buffer.alloc(16);
  key.writeUInt32LE(seed);
  return createCipheriv('aes-128-ctr', key, key).update(Buffer.alloc(length));
}
