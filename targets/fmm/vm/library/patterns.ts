import { FUNCTION, TABLE, typeName, upvalue } from '../api.ts';
import type { Arguments, Functions } from './arguments.ts';
import { Builder } from './builder.ts';
import { code } from './classes.ts';
import { CARET, Matcher, NO_MATCH, PERCENT, ZERO } from './matcher.ts';

const SPECIALS = new Set([...'^$*+?.([%-'].map(code));

/** `find`, `match`, `gmatch` and `gsub`, with Lua 5.2's rule for empty matches. */
export function patternFunctions(args: Arguments): Functions {
  const { stack, guard } = args;
  const { lua, L } = stack;

  function pushCapture({ text, captures }: Matcher, index: number, from: number, to: number): void {
    const capture = captures[index] ?? (index === 0 ? { start: from, end: to } : null);
    if (!capture) return guard.raise('invalid capture index');
    const { start, end } = capture;
    if (end === 'open') return guard.raise('unfinished capture');
    if (end === 'position') stack.pushNumber(start + 1);
    else lua.lua_pushlstring(L, text.byteOffset + start, end - start);
  }

  function pushCaptures(matcher: Matcher, from: number, to: number, least = 1): number {
    const count = Math.max(matcher.captures.length, least);
    if (!lua.lua_checkstack(L, count + 2)) guard.raise('stack overflow');
    for (let index = 0; index < count; index++) pushCapture(matcher, index, from, to);
    return count;
  }

  function pushRange(from: number, to: number): number {
    stack.pushNumber(from + 1);
    stack.pushNumber(to);
    return 2;
  }

  function pushNil(): number {
    lua.lua_pushnil(L);
    return 1;
  }

  function findPlain(text: Uint8Array, wanted: Uint8Array, from: number): number {
    for (let at = from; at + wanted.length <= text.length; at++) {
      let same = 0;
      while (same < wanted.length && text[at + same] === wanted[same]) same++;
      guard.charge((1 + same) / 2);
      if (same === wanted.length) return pushRange(at, at + same);
    }
    return pushNil();
  }

  function search(isFind: boolean): number {
    const text = args.bytes(1);
    const pattern = args.bytes(2);
    const position = args.integer(3, 1);
    const first = Math.max(0, position < 0 ? text.length + position : position - 1);
    guard.charge(pattern.length);
    if (isFind && (lua.lua_toboolean(L, 4) || !pattern.some((byte) => SPECIALS.has(byte)))) {
      return findPlain(text, pattern, first);
    }
    const anchored = pattern[0] === CARET;
    const matcher = new Matcher(text, anchored ? pattern.subarray(1) : pattern, guard);
    for (let from = first; from <= text.length; from++) {
      const to = matcher.matchAt(from);
      if (to !== NO_MATCH) {
        if (!isFind) return pushCaptures(matcher, from, to);
        return pushRange(from, to) + pushCaptures(matcher, from, to, 0);
      }
      if (anchored) break;
    }
    return pushNil();
  }

  /** Upvalues: the text, the pattern, and where to go on from. */
  const nextMatch = stack.define(() => {
    const matcher = new Matcher(stack.bytes(upvalue(2)), stack.bytes(upvalue(3)), guard);
    for (let from = stack.number(upvalue(4)); from <= matcher.text.length; from++) {
      const to = matcher.matchAt(from);
      if (to === NO_MATCH) continue;
      stack.pushNumber(Math.max(to, from + 1));
      stack.replace(upvalue(4));
      return pushCaptures(matcher, from, to);
    }
    return 0;
  });

  function gmatch(): number {
    args.bytes(1);
    args.bytes(2);
    lua.lua_settop(L, 2);
    stack.pushNumber(0);
    stack.pushFunction(nextMatch, 3);
    return 1;
  }

  function addTemplate(out: Builder, matcher: Matcher, from: number, to: number): void {
    const template = stack.bytes(3);
    let done = 0;
    for (let at = template.indexOf(PERCENT); at >= 0; at = template.indexOf(PERCENT, done)) {
      const next = template[at + 1] ?? 0;
      out.add(template.subarray(done, next === PERCENT ? at + 1 : at));
      done = at + 2;
      if (next === ZERO) out.add(matcher.text.subarray(from, to));
      else if (next > ZERO && next <= ZERO + 9) {
        pushCapture(matcher, next - ZERO - 1, from, to);
        out.addTop();
      } else if (next !== PERCENT) guard.raise("invalid use of '%' in replacement string");
    }
    out.add(template.subarray(done));
  }

  function addReplacement(out: Builder, matcher: Matcher, from: number, to: number): void {
    const type = stack.type(3);
    if (type === FUNCTION) {
      lua.lua_pushvalue(L, 3);
      lua.lua_callk(L, pushCaptures(matcher, from, to), 1, 0, 0);
    } else if (type === TABLE) {
      pushCapture(matcher, 0, from, to);
      lua.lua_gettable(L, 3);
    } else return addTemplate(out, matcher, from, to);

    if (lua.lua_isstring(L, -1)) return out.addTop();
    if (lua.lua_toboolean(L, -1)) {
      guard.raise(`invalid replacement value (a ${typeName(stack.type(-1))})`);
    }
    stack.pop();
    out.add(matcher.text.subarray(from, to));
  }

  function gsub(): number {
    const text = args.bytes(1);
    const pattern = args.bytes(2);
    stack.spell(3);
    if (!lua.lua_isstring(L, 3) && stack.type(3) !== FUNCTION && stack.type(3) !== TABLE) {
      args.refuse(3, 'string/function/table expected');
    }
    const most = args.integer(4, Infinity);
    const anchored = pattern[0] === CARET;
    const matcher = new Matcher(text, anchored ? pattern.subarray(1) : pattern, guard);
    const out = new Builder(args);
    let count = 0;
    let done = 0;
    for (let from = 0; from <= text.length && count < most;) {
      const to = matcher.matchAt(from);
      if (to !== NO_MATCH) {
        count++;
        if (from > done) out.add(text.subarray(done, from));
        addReplacement(out, matcher, from, to);
        done = to;
      }
      from = Math.max(to, from + 1);
      if (anchored) break;
    }
    out.add(text.subarray(done));
    out.push();
    stack.pushNumber(count);
    return 2;
  }

  return { find: () => search(true), gmatch, gsub, match: () => search(false) };
}
