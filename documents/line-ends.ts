import type { SourceFile } from '../formats/binary.ts';
import { encodeText } from '../formats/text.ts';
import type { Encoding } from './document.ts';

const CARRIAGE_RETURN = 13;

export function lineEndsOf({ bytes }: SourceFile): Pick<Encoding, 'hasWindowsLineEnds'> {
  return bytes.includes(CARRIAGE_RETURN) ? { hasWindowsLineEnds: true } : {};
}

export function encodeLines(text: string, { hasWindowsLineEnds }: Encoding): Uint8Array {
  return encodeText(hasWindowsLineEnds ? text.replaceAll('\n', '\r\n') : text);
}
