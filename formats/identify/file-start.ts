import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { latin1Text, type SourceFile } from '../binary.ts';
import { PROJECT_EXTENSION, isPetName, isSidecarName } from '../file-names.ts';

/** This much of a file is read to tell what it is. */
export const START_BYTES = 64 * 1024;
/** The furthest signature is a saved pet's, near byte 800. */
const SIGNATURE_BYTES = 1024;

/** The start of a file, in the forms that formats are told apart by. */
export interface FileStart {
  /** The first bytes, one character each. */
  signature: string;
  /** Read as text, whether or not it is any. */
  text: string;
  /** For a JSON object, the keys of its top level that lie in `text`. */
  keys: readonly string[];
}

/** A string with the colon that makes it a key, a string that the text ends in, or a bracket. */
const JSON_TOKEN = /"([^"\\]*(?:\\[^][^"\\]*)*)(?:"(\s*:)?|\\?$)|[{}[\]]/g;

/** The text may be cut short, so it cannot be parsed. */
function topLevelKeys(text: string): string[] {
  if (!/^\s*\{/.test(text)) return [];
  const keys: string[] = [];
  let depth = 0;
  for (const [token, key, colon] of text.matchAll(JSON_TOKEN)) {
    if (key === undefined) depth += '{['.includes(token) ? 1 : -1;
    else if (colon && depth === 1) keys.push(key);
  }
  return keys;
}

/** Whether Segue takes this name for a sidecar, a project, a species or a module. */
export function isCompanionName(name: string): boolean {
  return isSidecarName(name) || isPetName(name) || name.toLowerCase().endsWith(PROJECT_EXTENSION);
}

/** `file` may be whole, or only its first `START_BYTES`. */
export function startOf({ name, bytes }: SourceFile): FileStart {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(
    bytes.subarray(0, START_BYTES),
  );
  return {
    signature: latin1Text(bytes.subarray(0, SIGNATURE_BYTES)),
    text,
    // Users may put any keys in those files, so a key that a model has too proves nothing.
    keys: isCompanionName(name) ? [] : topLevelKeys(text),
  };
}
