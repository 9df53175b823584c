import { LIMITS } from '../../../engine/limits.ts';
import type { LuaFailure } from '../simulation/vm.ts';
import { NUMBER, STRING, typeName } from './api.ts';
import { failureAt, type Place } from './guard.ts';
import { numberText } from './numbers.ts';
import type { Stack } from './stack.ts';

const MOST_MESSAGE_BYTES = 4096;
/** Lua cuts a chunk's name to this in a message. */
const SHORT_NAME_BYTES = 59;

/** Describes the error value on top of the stack, without running any of its code. */
export function readFailure(
  stack: Stack,
  kind: LuaFailure['kind'],
  raisedAt: Place | null,
  chunks: Iterable<string>,
): LuaFailure {
  const type = stack.type(-1);
  if (type === NUMBER) return failureAt(kind, numberText(stack.number(-1)), raisedAt);
  if (type !== STRING) {
    return failureAt(kind, `(error object is a ${typeName(type)} value)`, raisedAt);
  }
  const start = stack.lua.lua_tolstring(stack.L, -1, 0);
  let message = stack.decode(start, Math.min(stack.length(-1), MOST_MESSAGE_BYTES));
  let place = raisedAt;
  const names = raisedAt ? [raisedAt.chunk, ...chunks] : [...chunks];
  // An error that was caught and raised again has several places; the last is where it began.
  for (let found = splitPlace(message, names); found; found = splitPlace(message, names)) {
    ({ message, place } = found);
  }
  // Lua's compiler has the same limit of its own, and this is all that it says of it.
  if (kind === 'syntax' && message === 'C stack overflow')
    message = `it is nested too deeply, near the limit of ${LIMITS.textDepth}`;
  return failureAt(kind, message, place);
}

function splitPlace(text: string, chunks: string[]): { message: string; place: Place } | null {
  for (const chunk of chunks) {
    for (const name of [chunk, shortName(chunk)]) {
      const match = text.startsWith(name) && /^:(\d+): /.exec(text.slice(name.length));
      if (!match) continue;
      const message = text.slice(name.length + match[0].length);
      return { message, place: { chunk, line: Number(match[1]) } };
    }
  }
  return null;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

function shortName(chunk: string): string {
  return decoder.decode(encoder.encode(chunk).subarray(0, SHORT_NAME_BYTES));
}
