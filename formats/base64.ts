import { latin1Bytes, latin1Text } from './binary.ts';

export function toBase64(bytes: Uint8Array): string {
  return btoa(latin1Text(bytes));
}

export function fromBase64(text: string): Uint8Array {
  return latin1Bytes(atob(text));
}
