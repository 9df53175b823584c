import type { LuaHandle } from '../simulation/vm.ts';
import { REGISTRY } from './api.ts';
import type { Stack } from './stack.ts';

/**
 * When JavaScript collects a handle differs from run to run, and freeing its value moves later
 * addresses. So nothing is let go until there are far more handles than modules ordinarily make.
 */
const FIRST_SWEEP = 4096;

/** The Lua values that the host has handles to. The registry holds each under its own address. */
export class Handles {
  private readonly stack: Stack;
  private readonly byAddress = new Map<number, WeakRef<LuaHandle>>();
  private readonly addresses = new WeakMap<LuaHandle, number>();
  private readonly chunks = new WeakMap<LuaHandle, string>();
  private sweepAt = FIRST_SWEEP;
  private readonly definition: number;

  constructor(stack: Stack) {
    this.stack = stack;
    this.definition = stack.constant('>S');
  }

  at(address: number): LuaHandle | undefined {
    return this.byAddress.get(address)?.deref();
  }

  chunkOf(handle: LuaHandle): string | null {
    return this.chunks.get(handle) ?? null;
  }

  /** False, with nothing pushed, if the handle has no value in this VM. */
  push(handle: LuaHandle): boolean {
    const address = this.addresses.get(handle);
    if (address !== undefined) this.stack.lua.lua_rawgetp(this.stack.L, REGISTRY, address);
    return address !== undefined;
  }

  addFunction(index: number): LuaHandle {
    const { lua, L, debug } = this.stack;
    lua.lua_pushvalue(L, index);
    lua.lua_getinfo(L, this.definition, debug);
    const line = this.stack.debugField('lineDefined');
    const handle: LuaHandle = { kind: 'function', line: Math.max(0, line) };
    if (line >= 0) this.chunks.set(handle, this.stack.debugChunk());
    this.add(handle, index);
    return handle;
  }

  add(handle: LuaHandle, index: number): void {
    const { lua, L } = this.stack;
    if (this.byAddress.size >= this.sweepAt) this.sweep();
    const address = lua.lua_topointer(L, index);
    lua.lua_pushvalue(L, index);
    lua.lua_rawsetp(L, REGISTRY, address);
    this.byAddress.set(address, new WeakRef(handle));
    this.addresses.set(handle, address);
  }

  private sweep(): void {
    const { lua, L } = this.stack;
    for (const [address, handle] of this.byAddress) {
      if (handle.deref()) continue;
      lua.lua_pushnil(L);
      lua.lua_rawsetp(L, REGISTRY, address);
      this.byAddress.delete(address);
    }
    this.sweepAt = Math.max(FIRST_SWEEP, 2 * this.byAddress.size);
  }
}
