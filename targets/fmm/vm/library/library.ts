import type { LuaVmOptions } from '../../simulation/vm.ts';
import { FUNCTION, OK, REGISTRY, TABLE } from '../api.ts';
import type { Guard } from '../guard.ts';
import type { Stack } from '../stack.ts';
import { Arguments, type Functions, type Native } from './arguments.ts';
import { baseFunctions } from './base.ts';
import { bit32Functions } from './bit32.ts';
import { mathFunctions } from './math.ts';
import { stringFunctions, stringOperators } from './string.ts';
import { tableFunctions } from './table.ts';

/**
 * The plugin's library. What differs from Lua 5.4's is written in JavaScript, so that a call of it
 * is one instruction, as in the plugin. Only what is named gets in.
 */
export class Library {
  private readonly stack: Stack;
  private readonly guard: Guard;
  /** Registry keys: the globals that chunks get copies of, and string metatables by chunk. */
  private readonly original: number;
  private readonly stringMetatables: number;
  /** A C function pointer. */
  private readonly collector: number;

  constructor(stack: Stack, guard: Guard, options: LuaVmOptions) {
    this.stack = stack;
    this.guard = guard;
    this.original = stack.constant('library');
    this.stringMetatables = stack.constant('string metatables');
    const { lua, L } = stack;
    const args = new Arguments(stack, guard);

    lua.luaopen_base(L);
    stack.pushField(lua.lua_gettop(L), 'collectgarbage');
    this.collector = lua.lua_tocfunction(L, -1);
    stack.pop();
    this.rebuild((native) =>
      baseFunctions(args, native, options, () => this.pushStringMetatable()),
    );
    const globals = lua.lua_gettop(L);
    stack.pushText('Lua 5.2');
    stack.setField(globals, '_VERSION');

    lua.luaopen_string(L);
    this.rebuild((native) => stringFunctions(args, native));
    stack.setField(globals, 'string');
    lua.luaopen_table(L);
    this.rebuild((native) => tableFunctions(args, native));
    stack.setField(globals, 'table');
    lua.luaopen_math(L);
    this.rebuild((native) => mathFunctions(args, native, options));
    stack.setField(globals, 'math');
    lua.lua_createtable(L, 0, 0);
    this.rebuild(() => bit32Functions(args));
    stack.setField(globals, 'bit32');
    lua.lua_rawsetp(L, REGISTRY, this.original);

    stack.pushText('');
    lua.lua_getmetatable(L, -1);
    this.rebuild((native) => ({ ...stringOperators(args, native), __index: () => this.method() }));
    lua.lua_setmetatable(L, -2);
    stack.pop();
    lua.lua_createtable(L, 0, 0);
    lua.lua_rawsetp(L, REGISTRY, this.stringMetatables);
  }

  /** Pushes new globals for a chunk. */
  pushGlobals(chunk: string): void {
    const { stack } = this;
    const { lua, L } = stack;
    lua.lua_rawgetp(L, REGISTRY, this.original);
    this.copyTop();
    const globals = lua.lua_gettop(L);
    lua.lua_pushvalue(L, globals);
    stack.setField(globals, '_G');

    lua.lua_rawgetp(L, REGISTRY, this.stringMetatables);
    lua.lua_createtable(L, 0, 1);
    stack.pushField(globals, 'string');
    stack.setField(globals + 2, '__index');
    stack.setField(globals + 1, chunk);
    stack.pop();
  }

  collectGarbage(): void {
    const { lua, L } = this.stack;
    lua.lua_pushcclosure(L, this.collector, 0);
    if (lua.lua_pcallk(L, 0, 0, 0, 0, 0) !== OK) this.stack.pop();
  }

  /** Replaces Lua 5.4's table of functions, on top of the stack, with ours. */
  private rebuild(choose: (native: Native) => Functions): void {
    const { stack } = this;
    const { lua, L } = stack;
    const old = lua.lua_gettop(L);
    const functions = choose((name) => {
      stack.pushField(old, name);
      const body = stack.machine.function(lua.lua_tocfunction(L, -1));
      stack.pop();
      return () => body(L);
    });
    lua.lua_createtable(L, 0, 0);
    for (const [name, body] of Object.entries(functions)) {
      if (body) stack.pushFunction(stack.define(body));
      else stack.pushField(old, name);
      stack.setField(old + 1, name);
    }
    stack.replace(old);
  }

  private copyTop(): void {
    const { lua, L } = this.stack;
    const table = lua.lua_gettop(L);
    lua.lua_createtable(L, 0, 0);
    lua.lua_pushnil(L);
    while (lua.lua_next(L, table)) {
      if (this.stack.type(-1) === TABLE) this.copyTop();
      lua.lua_pushvalue(L, -2);
      lua.lua_rotate(L, -2, 1);
      lua.lua_rawset(L, table + 1);
    }
    this.stack.replace(table);
  }

  /** Strings have one real metatable, which stays hidden. Each chunk sees one of its own. */
  private pushStringMetatable(): void {
    const { stack } = this;
    const { lua, L } = stack;
    lua.lua_rawgetp(L, REGISTRY, this.stringMetatables);
    const place = this.guard.place();
    if (place) stack.pushField(lua.lua_gettop(L), place.chunk);
    else lua.lua_createtable(L, 0, 0);
    stack.replace(-2);
  }

  /** `text:name()` finds what the calling chunk has in its own `string` table. */
  private method(): number {
    const { stack } = this;
    const { lua, L } = stack;
    this.pushStringMetatable();
    if (stack.pushField(3, '__index') === FUNCTION) {
      lua.lua_pushvalue(L, 1);
      lua.lua_pushvalue(L, 2);
      lua.lua_callk(L, 2, 1, 0, 0);
    } else {
      lua.lua_pushvalue(L, 2);
      lua.lua_gettable(L, 4);
    }
    return 1;
  }
}
