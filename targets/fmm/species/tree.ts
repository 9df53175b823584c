import { isList, isMapping, writeInline, type Data } from './layout.ts';
import type { ScalarValue } from './scalars.ts';

/** A YAML value with its aliases followed, and the line of every part. */
export type Tree = { line: number } & (
  | { kind: 'scalar'; value: ScalarValue; source: string }
  | { kind: 'list'; items: readonly Tree[] }
  | { kind: 'map'; entries: readonly Entry[] }
);

export interface Entry {
  key: string;
  line: number;
  value: Tree;
}

export type Warn = (line: number, text: string) => void;

export function isNull(tree: Tree): boolean {
  return tree.kind === 'scalar' && tree.value === null;
}

export function dataOf(tree: Tree): Data {
  if (tree.kind === 'scalar') return tree.value;
  if (tree.kind === 'list') return tree.items.map(dataOf);
  return new Map(tree.entries.map(({ key, value }) => [key, dataOf(value)]));
}

/** With objects in place of maps. */
export function plainOf(data: Data): unknown {
  if (isList(data)) return data.map(plainOf);
  if (!isMapping(data)) return data;
  return Object.fromEntries([...data].map(([key, value]) => [key, plainOf(value)]));
}

/** What the plugin gets where it expects text, as in a key: `on` is "true". */
export function textOf(tree: Tree): string {
  if (tree.kind !== 'scalar') return writeInline(dataOf(tree));
  const { value, source } = tree;
  if (value !== null && typeof value === 'object') return source;
  // Java prints a whole double with its point.
  return Number.isInteger(value) && source.includes('.') ? `${Number(value)}.0` : String(value);
}

/** For the end of "…, but it is". */
export function describe(tree: Tree): string {
  if (tree.kind !== 'scalar') return tree.kind === 'list' ? 'a list' : 'a section';
  const { value, source } = tree;
  if (value === null) return 'empty';
  if (typeof value === 'object') return 'a date';
  return typeof value === 'string' ? `the text "${value.slice(0, 60)}"` : source;
}

export function warnOfRepeat(name: string, earlier: number, later: number, warn: Warn): void {
  warn(later, `"${name}" is also set on line ${earlier}, and only this later one counts.`);
}

/** A map inside a list, where a dot in a key is just a dot. */
export function lastOfEachKey(entries: readonly Entry[], warn?: Warn): Map<string, Entry> {
  const found = new Map<string, Entry>();
  for (const entry of entries) {
    const earlier = found.get(entry.key);
    if (earlier && warn) warnOfRepeat(entry.key, earlier.line, entry.line, warn);
    found.set(entry.key, entry);
  }
  return found;
}
