import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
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

function requireSize({ name, bytes }: SourceFile, limit: number): void {
  if (bytes.length > limit)
    throw new InputError(name, null, `a text file may be at most ${megabytes(limit)}`);
}

function tidied(text: string): string {
  // A final Ctrl+Z is how some Windows tools mark the end of a file.
  return withLineFeeds(text.endsWith('\x1a') ? text.slice(0, -1) : text);
}

function encodingError(name: string, text: string, offset: number): InputError {
  return new InputError(
    name,
    placeInText(text, offset),
    'this is not UTF-8 text. Save the file again with UTF-8 as its encoding',
  );
}

/** Reads UTF-8, or the UTF-16 that a byte order mark announces. No other encoding can be told without guessing. */
export function decodeText(file: SourceFile, limit: number = LIMITS.textBytes): string {
  const { name, bytes } = file;
  requireSize(file, limit);
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    const damaged = legacyHookDecode(bytes);
    throw encodingError(name, damaged, damaged.indexOf('\ufffd'));
  }
  // UTF-16 without its mark is valid UTF-8, with a zero beside each letter.
  if (text.slice(0, 2).includes('\0')) throw encodingError(name, text, 0);
  return tidied(text);
}

/** Null for a file that is too large or is not text, where that is no error. */
export function textOrNull(file: SourceFile): string | null {
  try {
    return decodeText(file);
  } catch {
    return null;
  }
}

/** Reads one of the Petz games' own text files, which are Windows-1252 unless a byte order mark says otherwise. */
export function decodeGameText(file: SourceFile): string {
  requireSize(file, LIMITS.textBytes);
  // A resource is padded with zeros.
  return tidied(legacyHookDecode(file.bytes, 'windows-1252').replaceAll('\0', ''));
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
