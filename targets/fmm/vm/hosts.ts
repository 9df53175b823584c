import type { HostFunction, HostObject, LuaValue } from '../simulation/vm.ts';
import { NIL, REGISTRY, STRING, typeName, upvalue } from './api.ts';
import type { Guard } from './guard.ts';
import type { Stack } from './stack.ts';

type Host = HostFunction | HostObject;

const FIRST_SWEEP = 1024;

export interface Converter {
  push(value: LuaValue): void;
  read(index: number): LuaValue;
  readAll(first: number, last: number): LuaValue[];
}

/**
 * Stands in for host functions and objects with closures and empty tables, known by their address.
 * Lua holds the stand-ins weakly, and a host is let go once its stand-in has been collected.
 */
export class Hosts {
  private readonly stack: Stack;
  private readonly guard: Guard;
  private readonly values: Converter;
  private readonly byAddress = new Map<number, Host>();
  private readonly addresses = new Map<Host, number>();
  private sweepAt = FIRST_SWEEP;
  /** Registry keys. */
  private readonly standIns: number;
  private readonly metatable: number;
  private readonly caller: number;

  constructor(stack: Stack, guard: Guard, values: Converter) {
    this.stack = stack;
    this.guard = guard;
    this.values = values;
    const { lua, L } = stack;
    this.standIns = stack.constant('stand-ins');
    this.metatable = stack.constant('host object');
    this.caller = stack.define(() => this.call());

    lua.lua_createtable(L, 0, 0);
    values.push(new Map([['__mode', 'v']]));
    lua.lua_setmetatable(L, -2);
    lua.lua_rawsetp(L, REGISTRY, this.standIns);

    const iterator = stack.define(() => this.nextPair());
    const events = {
      __index: () => this.get(),
      __newindex: () => this.set(),
      __pairs: () => this.pairs(iterator),
    };
    values.push(new Map([['__metatable', false]]));
    for (const [event, body] of Object.entries(events)) {
      stack.pushFunction(stack.define(body));
      stack.setField(lua.lua_gettop(L) - 1, event);
    }
    lua.lua_rawsetp(L, REGISTRY, this.metatable);
  }

  push(host: Host): void {
    const { lua, L } = this.stack;
    lua.lua_rawgetp(L, REGISTRY, this.standIns);
    if (lua.lua_rawgetp(L, -1, this.addresses.get(host) ?? 0) === NIL) {
      this.stack.pop();
      this.pushNew(host);
    }
    this.stack.replace(-2);
  }

  /** The host that the live Lua value at this address stands in for. */
  at(address: number): Host | undefined {
    const host = this.byAddress.get(address);
    return host && this.isLive(address) ? host : undefined;
  }

  /** With the table of stand-ins on top. */
  private pushNew(host: Host): void {
    const { lua, L } = this.stack;
    if (this.byAddress.size >= this.sweepAt) this.sweep();
    if (host.kind === 'object') {
      lua.lua_createtable(L, 0, 0);
      lua.lua_rawgetp(L, REGISTRY, this.metatable);
      lua.lua_setmetatable(L, -2);
    } else {
      lua.lua_pushnil(L);
      this.stack.pushFunction(this.caller, 1);
      lua.lua_pushlightuserdata(L, lua.lua_topointer(L, -1));
      lua.lua_setupvalue(L, -2, 2);
    }
    const address = lua.lua_topointer(L, -1);
    lua.lua_pushvalue(L, -1);
    lua.lua_rawsetp(L, -3, address);
    this.forget(address);
    this.forget(this.addresses.get(host) ?? 0);
    this.byAddress.set(address, host);
    this.addresses.set(host, address);
  }

  private isLive(address: number): boolean {
    const { lua, L } = this.stack;
    lua.lua_rawgetp(L, REGISTRY, this.standIns);
    const live = lua.lua_rawgetp(L, -1, address) !== NIL;
    this.stack.pop(2);
    return live;
  }

  private forget(address: number): void {
    const host = this.byAddress.get(address);
    if (host) this.addresses.delete(host);
    this.byAddress.delete(address);
  }

  private sweep(): void {
    for (const address of this.byAddress.keys()) if (!this.isLive(address)) this.forget(address);
    this.sweepAt = Math.max(FIRST_SWEEP, 2 * this.byAddress.size);
  }

  private ask<T>(question: () => T): T {
    try {
      return question();
    } catch (error) {
      return this.guard.rethrow(error);
    }
  }

  private call(): number {
    const { lua, L } = this.stack;
    const host = this.byAddress.get(lua.lua_topointer(L, upvalue(2))) as HostFunction;
    const values = this.values.readAll(1, lua.lua_gettop(L));
    this.values.push(this.ask(() => host.call(...values)));
    return 1;
  }

  /** The metatable is hidden, so its functions are only ever given a stand-in. */
  private object(index: number): HostObject {
    return this.byAddress.get(this.stack.lua.lua_topointer(this.stack.L, index)) as HostObject;
  }

  private get(): number {
    if (this.stack.type(2) !== STRING) return 0;
    const object = this.object(1);
    const key = this.values.read(2) as string;
    this.values.push(this.ask(() => object.get(key)));
    return 1;
  }

  private set(): number {
    const type = this.stack.type(2);
    if (type !== STRING) this.guard.raise(`cannot set a ${typeName(type)} key on this object`);
    const object = this.object(1);
    const [key, value] = this.values.readAll(2, 3);
    this.ask(() => object.set(key as string, value));
    return 0;
  }

  private pairs(iterator: number): number {
    const { lua, L } = this.stack;
    const object = this.object(1);
    const keys = this.ask(() => object.keys());
    this.guard.charge(keys.length);
    lua.lua_pushvalue(L, 1);
    this.values.push(new Map(keys.map((key, index) => [index + 1, key])));
    this.stack.pushNumber(0);
    this.stack.pushFunction(iterator, 3);
    lua.lua_pushvalue(L, 1);
    return 2;
  }

  /** Upvalues: the object, its keys, and how many of them are done. */
  private nextPair(): number {
    const { stack } = this;
    const object = this.object(upvalue(2));
    for (let index = stack.number(upvalue(4)) + 1; ; index++) {
      if (stack.lua.lua_rawgeti(stack.L, upvalue(3), BigInt(index)) === NIL) return 1;
      stack.pushNumber(index);
      stack.replace(upvalue(4));
      const key = stack.text(-1);
      const value = this.ask(() => object.get(key));
      if (value !== undefined) {
        this.values.push(value);
        return 2;
      }
      stack.pop();
    }
  }
}
