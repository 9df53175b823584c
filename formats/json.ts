import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
} from 'jsonc-parser';
import { z } from 'zod';
import { InputError } from '../engine/errors.ts';
import { LIMITS } from '../engine/limits.ts';
import { count } from '../runtime/common/prose.ts';
import type { SourceFile } from './binary.ts';
import { decodeText, placeInText } from './text.ts';

// Zod would otherwise compile schemas with `new Function`, which the editor's CSP forbids.
z.config({ jitless: true });

/**
 * For `check`, in place of Zod's `min`, `max` and `length`. Those also run on an object that has a
 * key "length", and throw if it is no number.
 */
export function lengthWithin(
  fewest: number,
  most: number,
  message: string,
): z.core.$ZodCheck<{ length: number }> {
  return z.refine(({ length }: { length: number }) => length >= fewest && length <= most, message);
}

const OPTIONS = { allowTrailingComma: true };
const TOO_DEEP = `nested past the limit of ${LIMITS.textDepth}`;

/** The offset of the last character of the string or comment that starts at `start`, or else `start`. */
function endOfQuoted(text: string, start: number): number {
  const endOf = (closing: string): number => {
    const at = text.indexOf(closing, start + 2);
    return at < 0 ? text.length : at + closing.length - 1;
  };
  if (text.startsWith('//', start)) return endOf('\n');
  if (text.startsWith('/*', start)) return endOf('*/');
  if (text[start] !== '"') return start;
  let at = start + 1;
  while (at < text.length && text[at] !== '"' && text[at] !== '\n') at += text[at] === '\\' ? 2 : 1;
  return at;
}

/** A scan that builds nothing, so that text past a limit costs no memory. */
function checkLimits(name: string, text: string, mostValues: number = LIMITS.jsonValues): void {
  const refuse = (at: number, reason: string): never => {
    throw new InputError(name, placeInText(text, at), reason);
  };
  let [depth, values, containers] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"' || character === '/') at = endOfQuoted(text, at);
    else if (character === ']' || character === '}') depth = Math.max(0, depth - 1);
    else if (character === ',' || character === '[' || character === '{') {
      if (++values > mostValues) refuse(at, `it passes the limit of ${count(mostValues, 'value')}`);
      if (character === ',') continue;
      if (++depth > LIMITS.textDepth) refuse(at, TOO_DEEP);
      if (++containers > LIMITS.jsonValues)
        refuse(
          at,
          `it passes the limit of ${count(LIMITS.jsonValues, 'object or list', 'objects and lists')}`,
        );
    }
  }
}

/** Comments and trailing commas are allowed. A mistake is refused with its line. */
export function parseJsonTree(name: string, text: string): Node {
  if (text.trim() === '') throw new InputError(name, 'line 1', 'the file is empty');
  checkLimits(name, text);
  // The parser would go on after a mistake, at any depth, and list all the others.
  visit(
    text,
    {
      onError(code, offset, length) {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        const found = text.slice(offset, offset + Math.min(length, 20));
        const shown = cause === 'Invalid Symbol' ? ` ${JSON.stringify(found)}` : '';
        const reason = `not valid JSON: ${cause.toLowerCase()}${shown}`;
        throw new InputError(name, placeInText(text, offset), reason);
      },
    },
    OPTIONS,
  );
  const tree = parseTree(text, undefined, OPTIONS);
  if (!tree) throw new InputError(name, placeInText(text, 0), 'not valid JSON: no value');
  return tree;
}

export function propertiesOf(node: Node): { key: string; value: Node }[] {
  return (node.type === 'object' ? (node.children ?? []) : []).flatMap(({ children = [] }) => {
    const [key, value] = children;
    return key && value ? [{ key: key.value as string, value }] : [];
  });
}

/** Reads JSON of a known shape, and points any error at its line. */
export function readJson<Value>(
  file: SourceFile,
  schema: z.ZodType<Value>,
  limit?: number,
  mostValues?: number,
): Value {
  const text = decodeText(file, limit);
  checkLimits(file.name, text, mostValues);
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    // The syntax tree takes many times the memory, so it is built only for a comment or a mistake.
    return readTree(file.name, text, schema);
  }
}

/** A key that is missing, or that a schema renamed, is placed at what holds it. */
function nearestNode(tree: Node, path: (string | number)[]): Node {
  return findNodeAtLocation(tree, path) ?? nearestNode(tree, path.slice(0, -1));
}

function readTree<Value>(name: string, text: string, schema: z.ZodType<Value>): Value {
  const tree = parseJsonTree(name, text);
  const result = schema.safeParse(getNodeValue(tree));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = (issue?.path ?? []).filter((key) => typeof key !== 'symbol');
  const place = placeInText(text, nearestNode(tree, path).offset);
  throw new InputError(name, place, [path.join('.'), issue?.message].filter(Boolean).join(': '));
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
