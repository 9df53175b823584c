import { readHeaders, viewOf } from './headers.ts';

/** pe-library's own sum is wrong for a file whose length is not a multiple of four. */
export function checksumOf(bytes: Uint8Array): number {
  const field = readHeaders({ name: '', bytes }).fields.checksum;
  let sum = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (at < field || at >= field + 4) sum += (bytes[at] ?? 0) << ((at & 1) * 8);
  }
  while (sum > 0xffff) sum = (sum % 0x10000) + Math.floor(sum / 0x10000);
  return sum + bytes.length;
}

/** A file with a checksum of 0 has none, and gets none. */
export function renewChecksum(bytes: Uint8Array): void {
  const field = readHeaders({ name: '', bytes }).fields.checksum;
  const view = viewOf(bytes);
  if (view.getUint32(field, true) !== 0) view.setUint32(field, checksumOf(bytes), true);
}
