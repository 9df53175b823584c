import { NUMBER, STRING, TABLE } from '../api.ts';
import type { Guard } from '../guard.ts';
import { toLong } from '../numbers.ts';
import type { CFunction, Stack } from '../stack.ts';

/** A library's functions. `null` is Lua 5.4's own, as it is. */
export type Functions = Record<string, CFunction | null>;

/** Finds Lua 5.4's own function, to run in the current call: on its arguments and under its name. */
export type Native = (name: string) => CFunction;

/** Reading text byte by byte is slower than copying it. */
export const BYTES_SCANNED_PER_WORK = 4;

/** Reads a library function's arguments as luaj does. */
export class Arguments {
  readonly stack: Stack;
  readonly guard: Guard;

  constructor(stack: Stack, guard: Guard) {
    this.stack = stack;
    this.guard = guard;
  }

  count(): number {
    return this.stack.lua.lua_gettop(this.stack.L);
  }

  refuse(index: number, reason: string): never {
    return this.stack.lua.luaL_argerror(this.stack.L, index, this.stack.pushText(reason));
  }

  table(index: number): void {
    this.stack.lua.luaL_checktype(this.stack.L, index, TABLE);
  }

  number(index: number): number {
    this.scan(index);
    return this.stack.lua.luaL_checknumber(this.stack.L, index);
  }

  /** Drops a fraction, which Lua 5.4 would refuse. */
  integer(index: number, fallback?: number): number {
    if (fallback !== undefined && this.stack.absent(index)) return fallback;
    const whole = Math.trunc(this.number(index)) || 0;
    return Math.min(Math.max(whole, -Number.MAX_SAFE_INTEGER), Number.MAX_SAFE_INTEGER);
  }

  bytes(index: number): Uint8Array {
    this.stack.spell(index);
    this.stack.lua.luaL_checklstring(this.stack.L, index, 0);
    return this.stack.bytes(index);
  }

  /** Pays for going through the argument, if it is a string. */
  scan(index: number): void {
    if (this.stack.type(index) !== STRING) return;
    this.guard.charge(this.stack.length(index) / BYTES_SCANNED_PER_WORK);
  }

  /** Drops the fraction of a numeric argument in place, for a native function to read. */
  truncate(index: number): void {
    const { lua, L } = this.stack;
    this.scan(index);
    if (!lua.lua_isnumber(L, index)) return;
    lua.lua_pushinteger(L, toLong(this.stack.number(index)));
    this.stack.replace(index);
  }

  /** Replaces the argument with what `tostring` gives. */
  stringify(index: number): void {
    const { stack } = this;
    if (stack.type(index) === NUMBER) return stack.spell(index);
    stack.lua.luaL_tolstring(stack.L, index, 0);
    stack.replace(index);
  }
}
