import { writeScalar, type ScalarValue } from './scalars.ts';

/** A value to write. Maps keep their order, whatever their keys are. */
export type Data = ScalarValue | readonly Data[] | ReadonlyMap<string, Data>;

export interface Indentation {
  /** Of a section's keys, from the section's own key. */
  keys: number;
  /** Of a list's dashes, from its key. May be 0. */
  dashes: number;
}

export const USUAL_INDENTATION: Indentation = { keys: 2, dashes: 2 };

export function isList(data: Data): data is readonly Data[] {
  return Array.isArray(data);
}

export function isMapping(data: Data): data is ReadonlyMap<string, Data> {
  return data instanceof Map;
}

export function writeInline(data: Data): string {
  if (isList(data)) return `[${data.map(writeInline).join(', ')}]`;
  if (!isMapping(data)) return writeScalar(data);
  const pairs = [...data].map(([key, value]) => `${writeScalar(key)}: ${writeInline(value)}`);
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

export function indented(lines: readonly string[], columns: number): string[] {
  return lines.map((line) => ' '.repeat(columns) + line);
}

/** The lines below a key, or none if the value belongs on the key's own line. */
export function linesBelow(key: string, data: Data, indentation: Indentation): string[] {
  if (isMapping(data))
    return indented(
      [...data].flatMap(([name, value]) => pairLines(name, value, indentation)),
      indentation.keys,
    );
  // These two lists grow, and their items take settings.
  if (!isList(data) || (key !== 'behaviors' && key !== 'variants')) return [];
  return indented(
    data.flatMap((item) => itemLines(item, indentation)),
    indentation.dashes,
  );
}

export function pairLines(key: string, data: Data, indentation: Indentation): string[] {
  const below = linesBelow(key, data, indentation);
  const head = `${writeScalar(key)}:`;
  return below.length > 0 ? [head, ...below] : [`${head} ${writeInline(data)}`];
}

export function itemLines(data: Data, indentation: Indentation): string[] {
  if (!isMapping(data) || data.size === 0) return [`- ${writeInline(data)}`];
  return [...data]
    .flatMap(([key, value]) => pairLines(key, value, indentation))
    .map((line, index) => (index === 0 ? '- ' : '  ') + line);
}
