/** What the engine needs of a Lua VM. Only plain data and these handles cross, in either direction. */

/** `undefined` is nil. */
export type LuaValue =
  undefined | boolean | number | string | LuaTable | LuaHandle | HostFunction | HostObject;

/** A copy: changing it on one side does not change it on the other. Metatables do not cross. */
export type LuaTable = Map<string | number | boolean, LuaValue>;

/** A Lua function, or a table that `keep` made, which stays the same value each time it is passed. */
export interface LuaHandle {
  readonly kind: 'function' | 'kept';
  /** Where a function is defined. */
  readonly line: number;
}

/** An error that a host function raises in Lua, at the caller's line. `pcall` can catch it. */
export class LuaRaise extends Error {}

export interface HostFunction {
  readonly kind: 'host';
  call(...values: LuaValue[]): LuaValue;
}

/** Looks like a table to Lua, but each read and write comes to the host. Passed back, it is itself again. */
export interface HostObject {
  readonly kind: 'object';
  get(key: string): LuaValue;
  set(key: string, value: LuaValue): void;
  /** For `pairs`. */
  keys(): readonly string[];
}

export interface LuaFailure {
  kind: 'syntax' | 'error' | 'instructions' | 'memory';
  /** Without the place. */
  message: string;
  /** The name that the failing code was loaded under. */
  chunk: string | null;
  line: number | null;
}

export interface LuaResult {
  /** The first value returned. */
  value: LuaValue;
  failure: LuaFailure | null;
  instructions: number;
}

export interface LuaVm {
  /** Runs a file's top level, in globals of its own: the safe library, and `globals`. */
  run(chunk: string, source: string, globals: LuaTable, mostInstructions: number): LuaResult;
  call(callback: LuaHandle, values: readonly LuaValue[], mostInstructions: number): LuaResult;
  keep(table: LuaTable): LuaHandle;
  /** The chunk and line that is calling the host function now running. */
  caller(): { chunk: string; line: number } | null;
  close(): void;
}

export interface LuaVmOptions {
  /** Behind `math.random`, from 0 up to but not including 1. */
  random(): number;
  print(text: string): void;
}

export type CreateLuaVm = (options: LuaVmOptions) => LuaVm;
