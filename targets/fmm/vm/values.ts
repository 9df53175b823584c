import type { LuaHandle, LuaTable, LuaValue } from '../simulation/vm.ts';
import { BOOLEAN, FUNCTION, NUMBER, STRING, TABLE } from './api.ts';
import type { Guard } from './guard.ts';
import { Handles } from './handles.ts';
import { Hosts, type Converter } from './hosts.ts';
import type { Stack } from './stack.ts';

const MOST_DEPTH = 32;
/** In one result, or in the arguments of one host call. */
const MOST_ENTRIES = 50_000;
const ENTRY_WORK = 20;
/** Decoding is slower than copying, and the host may store the text. */
const CHARACTERS_PER_WORK = 2;
const SLOTS_PER_LEVEL = 8;

/** Moves values between JavaScript and the Lua stack. May raise, so runs only in protected mode. */
export class Values implements Converter {
  private readonly stack: Stack;
  private readonly guard: Guard;
  private readonly handles: Handles;
  private readonly hosts: Hosts;
  /** Kept tables go to Lua when first passed, where running out of memory can be reported. */
  private readonly waiting = new WeakMap<LuaHandle, LuaTable>();
  private entriesLeft = 0;

  constructor(stack: Stack, guard: Guard) {
    this.stack = stack;
    this.guard = guard;
    this.handles = new Handles(stack);
    this.hosts = new Hosts(stack, guard, this);
  }

  keep(table: LuaTable): LuaHandle {
    const handle: LuaHandle = { kind: 'kept', line: 0 };
    this.waiting.set(handle, copyOf(table, new Map()));
    return handle;
  }

  /** Of a function's handle. */
  chunkOf(handle: LuaHandle): string | null {
    return this.handles.chunkOf(handle);
  }

  push(value: LuaValue, depth = 0): void {
    const { stack } = this;
    if (typeof value === 'number') stack.pushNumber(value);
    else if (typeof value === 'string') stack.pushText(value);
    else if (typeof value === 'boolean') stack.lua.lua_pushboolean(stack.L, value ? 1 : 0);
    else if (value === undefined) stack.lua.lua_pushnil(stack.L);
    else if (value instanceof Map) this.pushTable(value, depth);
    else if (value.kind === 'host' || value.kind === 'object') this.hosts.push(value);
    else if (!this.handles.push(value)) this.pushWaiting(value, depth);
  }

  /** From a positive index. */
  read(index: number): LuaValue {
    this.entriesLeft = MOST_ENTRIES;
    return this.readValue(index, null);
  }

  readAll(first: number, last: number): LuaValue[] {
    this.entriesLeft = MOST_ENTRIES;
    const values = [];
    for (let index = first; index <= last; index++) values.push(this.readValue(index, null));
    this.guard.charge(values.length);
    return values;
  }

  /** Makes room for this many more values, and for converting the last of them. */
  reserve(slots: number): void {
    if (!this.stack.lua.lua_checkstack(this.stack.L, slots + SLOTS_PER_LEVEL)) {
      this.guard.raise('stack overflow');
    }
  }

  private descend(depth: number): void {
    if (depth >= MOST_DEPTH) this.guard.raise(`table is nested more than ${MOST_DEPTH} deep`);
    this.reserve(0);
  }

  private pushTable(table: LuaTable, depth: number): void {
    const { lua, L } = this.stack;
    this.descend(depth);
    // Lua goes through a list in order only if it is in the table's array part.
    let items = 0;
    while (table.has(items + 1)) items++;
    lua.lua_createtable(L, items, table.size - items);
    for (const [key, value] of table) {
      this.push(key);
      this.push(value, depth + 1);
      lua.lua_rawset(L, -3);
    }
  }

  private pushWaiting(handle: LuaHandle, depth: number): void {
    const table = this.waiting.get(handle);
    if (!table) this.guard.rethrow(new Error('This handle belongs to another Lua VM.'));
    this.pushTable(table, depth);
    this.handles.add(handle, -1);
    this.waiting.delete(handle);
  }

  /** `parents` are the addresses of the tables that are being copied around this value. */
  private readValue(index: number, parents: number[] | null): LuaValue {
    const { stack } = this;
    const type = stack.type(index);
    // Adding 0 turns -0, which luaj does not have, into 0.
    if (type === NUMBER) return stack.number(index) + 0;
    if (type === BOOLEAN) return stack.lua.lua_toboolean(stack.L, index) !== 0;
    if (type === STRING) {
      const text = stack.text(index);
      this.guard.charge(text.length / CHARACTERS_PER_WORK);
      return text;
    }
    if (type !== TABLE && type !== FUNCTION) return undefined;
    const address = stack.lua.lua_topointer(stack.L, index);
    const known = this.hosts.at(address) ?? this.handles.at(address);
    if (known) return known;
    if (type === FUNCTION) return this.handles.addFunction(index);
    // A cycle is cut, so that the host can walk whatever it is given.
    if (parents?.includes(address)) return undefined;
    return this.readTable(index, parents ? [...parents, address] : [address]);
  }

  private readTable(index: number, parents: number[]): LuaTable {
    const { lua, L } = this.stack;
    this.descend(parents.length - 1);
    const table: LuaTable = new Map();
    lua.lua_pushnil(L);
    const keyIndex = lua.lua_gettop(L);
    while (lua.lua_next(L, index)) {
      if (--this.entriesLeft < 0) this.guard.raise(`table has more than ${MOST_ENTRIES} entries`);
      this.guard.charge(ENTRY_WORK);
      const keyType = this.stack.type(keyIndex);
      if (keyType === STRING || keyType === NUMBER || keyType === BOOLEAN) {
        const key = this.readValue(keyIndex, parents) as string | number | boolean;
        const value = this.readValue(keyIndex + 1, parents);
        if (value !== undefined) table.set(key, value);
      }
      this.stack.pop();
    }
    return table;
  }
}

function copyOf(table: LuaTable, copies: Map<LuaTable, LuaTable>): LuaTable {
  const copy: LuaTable = new Map();
  copies.set(table, copy);
  for (const [key, value] of table) {
    copy.set(key, value instanceof Map ? (copies.get(value) ?? copyOf(value, copies)) : value);
  }
  return copy;
}
