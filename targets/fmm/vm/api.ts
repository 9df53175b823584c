type State = number;
type Pointer = number;

/** The exports of wasmoon's WebAssembly that are used here: Lua 5.4's C API, and Emscripten's. */
export interface LuaApi {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  emscripten_stack_init(): void;
  emscripten_stack_get_end(): Pointer;
  stackSave(): Pointer;
  stackRestore(pointer: Pointer): void;
  setThrew(threw: number, value: number): void;
  malloc(size: number): Pointer;
  realloc(block: Pointer, size: number): Pointer;
  free(block: Pointer): void;

  lua_newstate(allocator: Pointer, data: Pointer): State;
  lua_sethook(L: State, hook: Pointer, mask: number, count: number): void;
  lua_getstack(L: State, level: number, record: Pointer): number;
  lua_getinfo(L: State, what: Pointer, record: Pointer): number;
  lua_setupvalue(L: State, closure: number, upvalue: number): Pointer;

  lua_gettop(L: State): number;
  lua_settop(L: State, index: number): void;
  lua_checkstack(L: State, slots: number): number;
  lua_pushvalue(L: State, index: number): void;
  lua_rotate(L: State, index: number, by: number): void;
  lua_copy(L: State, from: number, to: number): void;

  lua_type(L: State, index: number): number;
  lua_isnumber(L: State, index: number): number;
  lua_isstring(L: State, index: number): number;
  lua_toboolean(L: State, index: number): number;
  lua_tonumberx(L: State, index: number, isNumber: Pointer): number;
  lua_tolstring(L: State, index: number, length: Pointer): Pointer;
  lua_tocfunction(L: State, index: number): Pointer;
  lua_topointer(L: State, index: number): Pointer;
  lua_rawlen(L: State, index: number): bigint;
  lua_len(L: State, index: number): void;

  lua_pushnil(L: State): void;
  lua_pushboolean(L: State, value: number): void;
  lua_pushnumber(L: State, value: number): void;
  lua_pushinteger(L: State, value: bigint): void;
  lua_pushlstring(L: State, start: Pointer, length: number): Pointer;
  lua_pushlightuserdata(L: State, value: Pointer): void;
  lua_pushcclosure(L: State, code: Pointer, upvalues: number): void;
  lua_newuserdatauv(L: State, size: number, values: number): Pointer;

  lua_createtable(L: State, items: number, fields: number): void;
  lua_gettable(L: State, table: number): number;
  lua_rawget(L: State, table: number): number;
  lua_rawgeti(L: State, table: number, key: bigint): number;
  lua_rawgetp(L: State, table: number, key: Pointer): number;
  lua_rawset(L: State, table: number): void;
  lua_rawseti(L: State, table: number, key: bigint): void;
  lua_rawsetp(L: State, table: number, key: Pointer): void;
  lua_next(L: State, table: number): number;
  lua_getmetatable(L: State, index: number): number;
  lua_setmetatable(L: State, index: number): number;

  lua_callk(L: State, values: number, results: number, context: 0, resume: 0): void;
  lua_pcallk(L: State, values: number, results: number, handler: 0, context: 0, resume: 0): number;
  lua_error(L: State): never;

  luaL_loadbufferx(L: State, start: Pointer, length: number, name: Pointer, mode: Pointer): number;
  luaL_argerror(L: State, argument: number, message: Pointer): never;
  luaL_checkany(L: State, argument: number): void;
  luaL_checktype(L: State, argument: number, type: number): void;
  luaL_checknumber(L: State, argument: number): number;
  luaL_checklstring(L: State, argument: number, length: Pointer): Pointer;
  luaL_tolstring(L: State, index: number, length: Pointer): Pointer;

  luaopen_base(L: State): number;
  luaopen_string(L: State): number;
  luaopen_table(L: State): number;
  luaopen_math(L: State): number;
}

export const NIL = 0;
export const BOOLEAN = 1;
export const NUMBER = 3;
export const STRING = 4;
export const TABLE = 5;
export const FUNCTION = 6;

const TYPE_NAMES = ['nil', 'boolean', 'userdata', 'number', 'string', 'table', 'function'];

export function typeName(type: number): string {
  return TYPE_NAMES[type] ?? 'no value';
}

export const OK = 0;
export const OUT_OF_MEMORY = 4;
export const ALL_RESULTS = -1;
export const COUNT_HOOK = 8;
export const REGISTRY = -1_001_000;

export function upvalue(index: number): number {
  return REGISTRY - index;
}

/**
 * Byte offsets in Lua's structures, as wasmoon compiles them. All but `lua_Debug` are private to
 * Lua, so another build may move them; the tests of operators and of recursion then fail.
 */
export const LAYOUT = {
  state: { frame: 20, stack: 28 },
  frame: { function: 0, nextInstruction: 16 },
  slot: { size: 16, tag: 8 },
  debug: { size: 108, source: 16, sourceLength: 20, line: 24, lineDefined: 28 },
} as const;
