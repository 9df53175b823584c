import type { LuaVmOptions } from '../../simulation/vm.ts';
import { ALL_RESULTS, NIL, OK, OUT_OF_MEMORY, STRING, TABLE } from '../api.ts';
import type { Arguments, Functions, Native } from './arguments.ts';

const PRINT_WORK = 100;
const BYTES_COLLECTED_PER_WORK = 16;

export function baseFunctions(
  args: Arguments,
  native: Native,
  options: LuaVmOptions,
  pushStringMetatable: () => void,
): Functions {
  const { stack, guard } = args;
  const { lua, L } = stack;

  const after = (name: string, prepare: () => void): (() => number) => {
    const body = native(name);
    return () => {
      prepare();
      return body();
    };
  };

  function pcall(): number {
    lua.luaL_checkany(L, 1);
    lua.lua_pushboolean(L, 1);
    lua.lua_rotate(L, 1, 1);
    const status = lua.lua_pcallk(L, args.count() - 2, ALL_RESULTS, 0, 0, 0);
    if (status === OUT_OF_MEMORY) guard.noteRefusal();
    // Raises again if a limit was what ended the call.
    guard.charge(0);
    if (status === OK) return args.count();
    lua.lua_pushboolean(L, 0);
    stack.replace(1);
    return 2;
  }

  function xpcall(): number {
    lua.luaL_checkany(L, 2);
    lua.lua_rotate(L, 2, -1);
    stack.pop();
    return pcall();
  }

  function print(): number {
    const parts = [];
    for (let index = 1; index <= args.count(); index++) {
      args.stringify(index);
      guard.charge(PRINT_WORK + stack.length(index));
      parts.push(stack.text(index));
    }
    try {
      options.print(parts.join('\t'));
    } catch (error) {
      guard.rethrow(error);
    }
    return 0;
  }

  function tostring(): number {
    lua.luaL_checkany(L, 1);
    lua.lua_settop(L, 1);
    args.stringify(1);
    return 1;
  }

  const nativeGetmetatable = native('getmetatable');
  function getmetatable(): number {
    if (stack.type(1) !== STRING) return nativeGetmetatable();
    pushStringMetatable();
    return 1;
  }

  /** Finalizers run unmetered. Lua looks for one only now, so it is hidden for this moment. */
  const nativeSetmetatable = native('setmetatable');
  function setmetatable(): number {
    if (stack.type(2) !== TABLE) return nativeSetmetatable();
    args.table(1);
    lua.lua_settop(L, 2);
    if (stack.pushField(2, '__gc') === NIL) return nativeSetmetatable();
    if (lua.lua_getmetatable(L, 1) && stack.pushField(4, '__metatable') !== NIL) {
      guard.raise('cannot change a protected metatable');
    }
    lua.lua_settop(L, 3);
    lua.lua_pushnil(L);
    stack.setField(2, '__gc');
    lua.lua_pushvalue(L, 2);
    lua.lua_setmetatable(L, 1);
    stack.setField(2, '__gc');
    lua.lua_settop(L, 1);
    return 1;
  }

  /** Raw, where Lua 5.4's goes through `__index`. */
  const nextItem = stack.define(() => {
    args.table(1);
    const index = BigInt(args.integer(2) + 1);
    lua.lua_pushinteger(L, index);
    return lua.lua_rawgeti(L, 1, index) === NIL ? 1 : 2;
  });
  function ipairs(): number {
    args.table(1);
    stack.pushFunction(nextItem);
    lua.lua_pushvalue(L, 1);
    stack.pushNumber(0);
    return 3;
  }

  /** The collector serves every module in the VM, so none may stop or tune it. */
  const nativeCollect = native('collectgarbage');
  function collectgarbage(): number {
    args.scan(1);
    const option = stack.type(1) === STRING ? stack.text(1) : 'collect';
    if (option === 'count') return nativeCollect();
    if (option === 'collect' || option === 'step') {
      guard.charge(guard.heap.used / BYTES_COLLECTED_PER_WORK);
      lua.lua_settop(L, 0);
      nativeCollect();
    }
    if (option === 'step' || option === 'isrunning') lua.lua_pushboolean(L, 1);
    else stack.pushNumber(0);
    return 1;
  }

  return {
    assert: null,
    collectgarbage,
    error: after('error', () => args.truncate(2)),
    getmetatable,
    ipairs,
    next: null,
    pairs: after('pairs', () => args.table(1)),
    pcall,
    print,
    rawequal: after('rawequal', () => args.scan(1)),
    rawget: after('rawget', () => args.scan(2)),
    rawlen: null,
    rawset: after('rawset', () => args.scan(2)),
    select: after('select', () => args.truncate(1)),
    setmetatable,
    tonumber: after('tonumber', () => {
      args.scan(1);
      if (stack.absent(2)) return;
      stack.spell(1);
      args.truncate(2);
    }),
    tostring,
    type: null,
    xpcall,
  };
}
