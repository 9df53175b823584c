import { FUNCTION, STRING, typeName } from '../api.ts';
import { BYTES_PER_WORK } from '../guard.ts';
import type { Arguments, Functions, Native } from './arguments.ts';
import { Builder } from './builder.ts';

const MOVE_WORK = 2;

/** As in Lua 5.2, these respect `__len` and are otherwise raw. Each pays before it loops. */
export function tableFunctions(args: Arguments, native: Native): Functions {
  const { stack, guard } = args;
  const { lua, L } = stack;
  const get = (key: number, table = 1): number => lua.lua_rawgeti(L, table, BigInt(key));
  const set = (key: number, table = 1): void => lua.lua_rawseti(L, table, BigInt(key));

  function length(): number {
    args.table(1);
    lua.lua_len(L, 1);
    if (!lua.lua_isnumber(L, -1)) guard.raise('object length is not a number');
    const result = args.integer(-1);
    stack.pop();
    return result;
  }

  function insert(): number {
    const end = length() + 1;
    const count = args.count();
    if (count !== 2 && count !== 3) guard.raise("wrong number of arguments to 'insert'");
    const position = count === 3 ? args.integer(2) : end;
    if (count === 3 && (position < 1 || position > end)) args.refuse(2, 'position out of bounds');
    guard.charge(MOVE_WORK * (end - position));
    for (let key = end; key > position; key--) {
      get(key - 1);
      set(key);
    }
    set(position);
    return 0;
  }

  function remove(): number {
    const last = length();
    let key = args.integer(2, last);
    if (key !== last && (key < 1 || key > last + 1)) args.refuse(2, 'position out of bounds');
    guard.charge(MOVE_WORK * Math.max(0, last - key));
    get(key);
    for (; key < last; key++) {
      get(key + 1);
      set(key);
    }
    lua.lua_pushnil(L);
    set(key);
    return 1;
  }

  function concat(): number {
    args.table(1);
    const separator = stack.absent(2) ? null : args.bytes(2);
    const first = args.integer(3, 1);
    const last = stack.absent(4) ? length() : args.integer(4);
    const builder = new Builder(args);
    for (let key = first; key <= last; key++) {
      const type = get(key);
      if (!lua.lua_isstring(L, -1)) {
        guard.raise(`invalid value (${typeName(type)}) at index ${key} in table for 'concat'`);
      }
      builder.addTop();
      if (separator && key < last) builder.add(separator);
    }
    builder.push();
    return 1;
  }

  function unpack(): number {
    args.table(1);
    const first = args.integer(2, 1);
    const last = stack.absent(3) ? length() : args.integer(3);
    const count = Math.max(0, last - first + 1);
    if (!lua.lua_checkstack(L, Math.min(count, 2 ** 30))) guard.raise('too many results to unpack');
    guard.charge(MOVE_WORK * count);
    for (let key = first; key <= last; key++) get(key);
    return count;
  }

  /** Sorts a plain copy: asked a second time, `__len` could give more than was paid for. */
  const nativeSort = stack.define(native('sort'));
  function sort(): number {
    const count = length();
    if (!stack.absent(2)) lua.luaL_checktype(L, 2, FUNCTION);
    if (count < 2) return 0;
    const rounds = Math.log2(count);
    guard.charge(MOVE_WORK * count * (rounds + 2));
    lua.lua_settop(L, 2);
    lua.lua_createtable(L, count, 0);
    for (let key = 1; key <= count; key++) {
      if (get(key) === STRING) guard.charge((rounds * stack.length(-1)) / BYTES_PER_WORK);
      set(key, 3);
    }
    stack.pushFunction(nativeSort);
    lua.lua_pushvalue(L, 3);
    lua.lua_pushvalue(L, 2);
    lua.lua_callk(L, 2, 0, 0, 0);
    for (let key = 1; key <= count; key++) {
      get(key, 3);
      set(key);
    }
    return 0;
  }

  return { concat, insert, pack: null, remove, sort, unpack };
}
