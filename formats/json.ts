import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { z } from 'zod';
import { InputError } from '../engine/errors.ts';
import { LIMITS } from '../engine/limits.ts';
import type { SourceFile } from './binary.ts';
import { decodeText, placeInText } from './text.ts';

// Zod would otherwise compile schemas with `new Function`, which the editor's CSP forbids.
z.config({ jitless: true });

const OPTIONS = { allowTrailingComma: true };

function checkDepth(name: string, text: string): void {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth <= LIMITS.textDepth) return;
    throw new InputError(
      name,
      placeInText(text, offset),
      `nested past the limit of ${LIMITS.textDepth}`,
    );
  };
  const leave = (): void => void depth--;
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave },
    OPTIONS,
  );
}

/** Comments and trailing commas are allowed. A mistake is refused with its line. */
export function parseJsonTree(name: string, text: string): Node {
  if (text.trim() === '') throw new InputError(name, 'line 1', 'the file is empty');
  checkDepth(name, text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, OPTIONS);
  const [error] = errors;
  if (error || !tree) {
    const cause = error
      ? printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'no value';
    throw new InputError(name, placeInText(text, error?.offset ?? 0), `not valid JSON: ${cause}`);
  }
  return tree;
}

export function propertiesOf(node: Node): { key: string; value: Node }[] {
  return (node.type === 'object' ? (node.children ?? []) : []).flatMap(({ children = [] }) => {
    const [key, value] = children;
    return key && value ? [{ key: key.value as string, value }] : [];
  });
}

/** As `readJson`, but the syntax tree, which is slow to build, is built only to place a mistake. */
export function readLargeJson<Value>(
  file: SourceFile,
  schema: z.ZodType<Value>,
  limit: number,
): Value {
  try {
    return schema.parse(JSON.parse(decodeText(file, limit)));
  } catch {
    return readJson(file, schema, limit);
  }
}

/** Reads JSON of a known shape, and points any error at its line. */
export function readJson<Value>(file: SourceFile, schema: z.ZodType<Value>, limit?: number): Value {
  const text = decodeText(file, limit);
  const tree = parseJsonTree(file.name, text);
  const result = schema.safeParse(getNodeValue(tree));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = (issue?.path ?? []).filter((key) => typeof key !== 'symbol');
  const place = placeInText(text, findNodeAtLocation(tree, path)?.offset ?? 0);
  throw new InputError(
    file.name,
    place,
    [path.join('.'), issue?.message].filter(Boolean).join(': '),
  );
}

/**
 * JSON that diffs well: a line for each key down to `levels` deep, and whatever is deeper kept on it.
 * What stands under one of the `spread` keys gets lines of its own at any depth.
 */
export function printJson(
  value: unknown,
  levels: number,
  spread: ReadonlySet<string> = new Set(),
): string {
  function print(item: unknown, levelsLeft: number, indent: string, isSpread = false): string {
    if (typeof item !== 'object' || item === null) return JSON.stringify(item);
    const isList = Array.isArray(item);
    const entries = Object.entries(item).filter(([, inner]) => inner !== undefined);
    const hasLines =
      isSpread || (!isList && (levelsLeft > 0 || entries.some(([key]) => spread.has(key))));
    const innerIndent = hasLines ? `${indent}  ` : indent;
    const parts = entries.map(([key, inner]) =>
      isList
        ? print(inner, 0, innerIndent)
        : `${JSON.stringify(key)}: ${print(inner, levelsLeft - 1, innerIndent, spread.has(key))}`,
    );
    const [open, close] = isList ? '[]' : '{}';
    if (parts.length === 0) return `${open}${close}`;
    if (hasLines)
      return `${open}\n${parts.map((part) => innerIndent + part).join(',\n')}\n${indent}${close}`;
    return isList ? `[${parts.join(', ')}]` : `{ ${parts.join(', ')} }`;
  }
  return print(value, levels, '');
}
