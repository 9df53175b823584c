import { InputError } from '../engine/errors.ts';
import { LIMITS, megabytes } from '../engine/limits.ts';
import type { SourceFile } from './binary.ts';

/** A file of an export. Its name may have folders in it, with forward slashes. */
export interface TextFile {
  name: string;
  text: string;
}

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/**
 * Carriage returns before a line feed are dropped, and the others become line feeds. This works on
 * bytes, because `replace` takes about a hundred bytes for each match.
 */
function withLineFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  const bytes = encodeText(text);
  let [length, returns] = [0, 0];
  for (const byte of bytes) {
    if (byte === LINE_FEED) length -= returns;
    returns = byte === CARRIAGE_RETURN ? returns + 1 : 0;
    bytes[length++] = returns > 0 ? LINE_FEED : byte;
  }
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, length));
}

/** Reads text as editors save it: UTF-8 or UTF-16 with or without a BOM, Windows-1252, any line end. */
export function decodeText({ name, bytes }: SourceFile, limit: number = LIMITS.textBytes): string {
  if (bytes.length > limit) {
    throw new InputError(name, null, `a text file may be at most ${megabytes(limit)}`);
  }
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  // A final Ctrl+Z is how some Windows tools mark the end of a file.
  return withLineFeeds(text.endsWith('\x1a') ? text.slice(0, -1) : text);
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function placeInText(text: string, offset: number): string {
  const end = Math.min(offset, text.length);
  let [line, start] = [1, 0];
  for (let at = text.indexOf('\n'); at >= 0 && at < end; at = text.indexOf('\n', start)) {
    line++;
    start = at + 1;
  }
  return `line ${line}, column ${end - start + 1}`;
}
