import { latin1Bytes } from '../binary.ts';

/** The base64 after a `data:` URI's comma. Some programs wrap it into lines, which `atob` allows. Throws if it is invalid. */
export function dataUriBytes(uri: string): Uint8Array {
  return latin1Bytes(atob(uri.slice(uri.indexOf(',') + 1)));
}
