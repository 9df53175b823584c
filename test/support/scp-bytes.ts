import { ScriptDecoder, writeWords, type Refuse } from '../../formats/scp/words.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import { VERBS } from '../../engine/controller/petz-words.ts';

// Builds files from the published layout, without the writer that they are there to test.

export const BANNER = 'PFM_[V2.001] A file made by a test.'.padEnd(61);
export const HEADER = 62;
export const FIRST_ACTION = HEADER + 20;

export function verb(name: string): number {
  if (!VERBS.includes(name)) throw new Error(`No verb is named ${name}`);
  return 0x40000000 + VERBS.indexOf(name);
}

export type Word = string | number;

export function words(...given: Word[]): number[] {
  return given.map((word) => (typeof word === 'number' ? word : verb(word)));
}

/** A script as the pool holds it, with its length and no markers. */
export function bare(...given: Word[]): number[] {
  return [given.length + 1, ...words(...given)];
}

export function framed(...given: Word[]): number[] {
  return bare('startPos', ...given, 'endPos');
}

export interface ActionRecord {
  id?: number;
  scripts?: number;
  from?: number;
  to?: number;
  /** The six 16-bit words. */
  fields?: number[];
  at: number;
}

export interface ScpParts {
  actions: ActionRecord[];
  pool: number[];
  banner?: string;
  unknown?: number;
  trailer?: string;
}

export function scpBytes({
  actions,
  pool,
  banner = BANNER,
  unknown = 0,
  trailer = `${banner}\0`,
}: ScpParts): Uint8Array {
  const longs = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
  const records = actions.flatMap((record, index) => {
    const {
      id = index,
      scripts = 1,
      from = 1,
      to = 2,
      fields = [0xffff, 0, 0, 3, 0xffff, 0],
      at,
    } = record;
    return [longs(id, scripts, from, to), Buffer.from(Uint16Array.from(fields).buffer), longs(at)];
  });
  return new Uint8Array(
    Buffer.concat([
      Buffer.from(`${banner}\0`, 'latin1'),
      longs(4, 3, 0, unknown, actions.length),
      ...records,
      longs(pool.length, ...pool),
      Buffer.from(trailer, 'latin1'),
    ]),
  );
}

export function withOneScript(script: number[]): Uint8Array {
  return scpBytes({ actions: [{ at: 0 }], pool: script });
}

/** A copy with one number overwritten. */
export function patched(
  bytes: Uint8Array,
  offset: number,
  value: number,
  size: 2 | 4 = 4,
): Uint8Array {
  const copy = Buffer.from(bytes);
  copy.writeUIntLE(value >>> 0, offset, size);
  return new Uint8Array(copy);
}

export function decodeScript(words: readonly number[], refuse: Refuse): Script {
  return new ScriptDecoder(Int32Array.from(words), refuse).decode(0, words.length);
}

export function encodeScript(script: Script): number[] {
  const words: number[] = [];
  writeWords(script, (word) => words.push(word));
  return words;
}
