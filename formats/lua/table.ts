import type { Operand } from '../../runtime/controller/steps.ts';
import { luaComment, luaKey, luaNumber, luaString } from './quote.ts';

export type LuaValue = string | number | boolean | readonly LuaValue[] | LuaFields;

/** A field that is undefined is left out. */
export type LuaFields = { readonly [key: string]: LuaValue | undefined };

const LINE_WIDTH = 100;

function isList(value: LuaValue): value is readonly LuaValue[] {
  return Array.isArray(value);
}

export function luaBraces(items: readonly string[]): string {
  return items.length === 0 ? '{}' : `{ ${items.join(', ')} }`;
}

/** Each as `key = value`. */
export function luaFields(fields: LuaFields): string[] {
  return Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : [`${luaKey(key)} = ${luaValue(value)}`],
  );
}

/** On one line. */
export function luaValue(value: LuaValue): string {
  if (typeof value === 'string') return luaString(value);
  if (typeof value === 'number') return luaNumber(value);
  if (typeof value === 'boolean') return String(value);
  return luaBraces(isList(value) ? value.map(luaValue) : luaFields(value));
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** A table's items, as many to a line as fit. */
export function filledLines(items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)} ${item},`;
    if (lines.length > 0 && longer.length <= LINE_WIDTH - 8) lines[lines.length - 1] = longer;
    else lines.push(`${item},`);
  }
  return lines;
}

export function localTable(name: string, lines: readonly string[]): string[] {
  return lines.length === 0
    ? [`local ${name} = {}`]
    : [`local ${name} = {`, ...indented(lines), '}'];
}

/** A step of a script. A `comment` stands in its place. */
export interface LuaStep extends LuaFields {
  comment?: string;
  steps?: readonly LuaStep[];
  otherwise?: readonly LuaStep[] | undefined;
}

/** Lua keeps a list's items in registers while it reads a nested one, and has only 250 of them. */
const NUMBERED_FROM_DEPTH = 2;

export function stepLines(list: readonly LuaStep[], depth = 0): string[] {
  let place = 0;
  return list.flatMap(({ comment, steps, otherwise, ...fields }) => {
    if (comment !== undefined) return [luaComment(comment)];
    const key = depth < NUMBERED_FROM_DEPTH ? '' : `${luaKey(++place)} = `;
    if (!steps) return [`${key}${luaValue(fields)},`];
    return [
      `${key}{ ${luaFields(fields).join(', ')}, steps = {`,
      ...indented(stepLines(steps, depth + 1)),
      ...(otherwise ? ['}, otherwise = {', ...indented(stepLines(otherwise, depth + 1))] : []),
      '} },',
    ];
  });
}

/** A draw between two operands is a list of them. */
export function operandValue(operand: Operand): LuaValue {
  return typeof operand === 'number' ? operand : operand.between.map(operandValue);
}
