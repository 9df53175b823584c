import { LAYOUT, type LuaApi, NIL, NUMBER, upvalue } from './api.ts';
import type { Machine } from './machine.ts';
import { numberText } from './numbers.ts';

const SCRATCH_BYTES = 1024;
const RECENT_TEXTS = 1024;
const SHORT_TEXT = 64;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A Lua C function: it finds its arguments on the stack and says how many results it left there. */
export type CFunction = () => number;

/** A Lua state's stack, with conversions for text, numbers and functions. */
export class Stack {
  readonly lua: LuaApi;
  readonly machine: Machine;
  /** The `lua_State`, under the name that Lua's manual uses. */
  L = 0;
  /** A `lua_Debug` to fill. */
  readonly debug: number;
  private readonly scratch: number;
  private readonly functions: CFunction[] = [];
  /** By address. The same few keys are read all the time, and comparing is faster than decoding. */
  private readonly recent = new Array<string>(RECENT_TEXTS).fill('');

  constructor(machine: Machine) {
    this.machine = machine;
    this.lua = machine.lua;
    this.scratch = this.lua.malloc(SCRATCH_BYTES);
    this.debug = this.lua.malloc(LAYOUT.debug.size);
  }

  /** A C string that lasts as long as the VM. */
  constant(text: string): number {
    const bytes = encoder.encode(`${text}\0`);
    const start = this.lua.malloc(bytes.length);
    this.machine.bytes.set(bytes, start);
    return start;
  }

  pop(count = 1): void {
    this.lua.lua_settop(this.L, -count - 1);
  }

  /** Moves the top value to `index`, over what was there. */
  replace(index: number): void {
    this.lua.lua_copy(this.L, -1, index);
    this.pop();
  }

  type(index: number): number {
    return this.lua.lua_type(this.L, index);
  }

  absent(index: number): boolean {
    return this.type(index) <= NIL;
  }

  number(index: number): number {
    return this.lua.lua_tonumberx(this.L, index, 0);
  }

  pushNumber(value: number): void {
    if (Number.isSafeInteger(value)) this.lua.lua_pushinteger(this.L, BigInt(value));
    else this.lua.lua_pushnumber(this.L, value);
  }

  /** Returns the address of Lua's copy, which ends in a zero. */
  pushText(text: string): number {
    const { bytes } = this.machine;
    if (text.length > SCRATCH_BYTES) return this.pushBytes(encoder.encode(text));
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code > 127) return this.pushBytes(encoder.encode(text));
      bytes[this.scratch + i] = code;
    }
    return this.lua.lua_pushlstring(this.L, this.scratch, text.length);
  }

  pushBytes(bytes: Uint8Array): number {
    return this.pushWritten(bytes.length, (start) => this.machine.bytes.set(bytes, start));
  }

  /** Pushes the string that `write` puts at the address it is given. */
  pushWritten(length: number, write: (start: number) => void): number {
    const large = length > SCRATCH_BYTES;
    // A userdata, so that it is freed even if there is no memory left for the string.
    const start = large ? this.lua.lua_newuserdatauv(this.L, length, 0) : this.scratch;
    write(start);
    const copy = this.lua.lua_pushlstring(this.L, start, length);
    if (large) this.replace(-2);
    return copy;
  }

  /** Of the string at `index`, in bytes. */
  length(index: number): number {
    this.lua.lua_tolstring(this.L, index, this.scratch);
    return this.machine.view.getUint32(this.scratch, true);
  }

  /** A view of the string at `index`, good for as long as Lua holds the string. */
  bytes(index: number): Uint8Array {
    const start = this.lua.lua_tolstring(this.L, index, 0);
    return this.machine.bytes.subarray(start, start + this.length(index));
  }

  text(index: number): string {
    const start = this.lua.lua_tolstring(this.L, index, this.scratch);
    return this.decode(start, this.machine.view.getUint32(this.scratch, true));
  }

  decode(start: number, length: number): string {
    const { bytes } = this.machine;
    const slot = (start >>> 3) % RECENT_TEXTS;
    const known = this.recent[slot];
    if (known?.length === length) {
      let same = 0;
      while (same < length && known.charCodeAt(same) === bytes[start + same]) same++;
      if (same === length) return known;
    }
    const text = decoder.decode(bytes.subarray(start, start + length));
    if (length <= SHORT_TEXT && text.length === length) this.recent[slot] = text;
    return text;
  }

  /** A field of the `lua_Debug` that `lua_getinfo` filled. */
  debugField(name: 'source' | 'sourceLength' | 'line' | 'lineDefined'): number {
    return this.machine.view.getInt32(this.debug + LAYOUT.debug[name], true);
  }

  /** The chunk in that `lua_Debug`, without the "=" that its name was loaded with. */
  debugChunk(): string {
    return this.decode(this.debugField('source') + 1, this.debugField('sourceLength') - 1);
  }

  /** Turns a number at `index` into its text, before Lua can do that in its own way. */
  spell(index: number): void {
    if (this.type(index) !== NUMBER) return;
    this.pushText(numberText(this.number(index)));
    this.replace(index < 0 ? index - 1 : index);
  }

  /** Raw, from the table at a positive index. Returns the value's type. */
  pushField(table: number, key: string): number {
    this.pushText(key);
    return this.lua.lua_rawget(this.L, table);
  }

  /** Pops a value into the table at a positive index. */
  setField(table: number, key: string): void {
    this.pushText(key);
    this.lua.lua_rotate(this.L, -2, 1);
    this.lua.lua_rawset(this.L, table);
  }

  /** Returns a number for `pushFunction`. Definitions last as long as the VM. */
  define(body: CFunction): number {
    return this.functions.push(body) - 1;
  }

  /** Pops `upvalues` values, which the function finds from its second upvalue on. */
  pushFunction(definition: number, upvalues = 0): void {
    this.lua.lua_pushlightuserdata(this.L, definition);
    if (upvalues > 0) this.lua.lua_rotate(this.L, -upvalues - 1, 1);
    this.lua.lua_pushcclosure(this.L, this.machine.pointers.call, upvalues + 1);
  }

  /** Runs the body of the function that Lua has just called. */
  dispatch(): number {
    return this.functions[this.lua.lua_topointer(this.L, upvalue(1))]?.() ?? 0;
  }
}
