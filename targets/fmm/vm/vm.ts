import type {
  LuaFailure,
  LuaHandle,
  LuaResult,
  LuaTable,
  LuaValue,
  LuaVm,
  LuaVmOptions,
} from '../simulation/vm.ts';
import { COUNT_HOOK, OK, OUT_OF_MEMORY, REGISTRY } from './api.ts';
import { readFailure } from './errors.ts';
import { Guard, newMeter, type Place } from './guard.ts';
import { Library } from './library/library.ts';
import type { Machine } from './machine.ts';
import { Stack } from './stack.ts';
import { Values } from './values.ts';

/** One `run` or `call`. */
interface Job {
  /** Pushes a function and its arguments, and returns how many arguments. */
  prepare(): number;
  value: LuaValue;
  kind: 'syntax' | 'error';
}

export class Vm implements LuaVm {
  private readonly stack: Stack;
  private readonly guard: Guard;
  private readonly values: Values;
  private readonly library: Library;
  private release: () => void;
  private readonly chunks = new Set<string>();
  private readonly textOnly: number;
  /** A registry key. */
  private readonly performer: number;
  private job: Job | null = null;
  private closed = false;

  /** `release` is called once the machine is no longer in use. */
  constructor(machine: Machine, options: LuaVmOptions, release: () => void) {
    const { lua, pointers } = machine;
    const stack = new Stack(machine);
    this.stack = stack;
    this.release = release;
    this.guard = new Guard(stack);
    machine.callbacks = this.guard;
    stack.L = lua.lua_newstate(pointers.allocate, 0);
    this.textOnly = stack.constant('t');
    this.performer = stack.constant('perform');
    this.values = new Values(stack, this.guard);
    this.library = new Library(stack, this.guard, options);
    stack.pushFunction(stack.define(() => this.perform()));
    lua.lua_rawsetp(stack.L, REGISTRY, this.performer);
    lua.lua_sethook(stack.L, pointers.step, COUNT_HOOK, 1);
  }

  run(chunk: string, source: string, globals: LuaTable, mostInstructions: number): LuaResult {
    const { stack } = this;
    const { lua, L } = stack;
    this.chunks.add(chunk);
    const prepare = (): number => {
      const name = stack.pushText(`=${chunk}`);
      const text = stack.pushText(source);
      if (lua.luaL_loadbufferx(L, text, stack.length(-1), name, this.textOnly) !== OK) {
        job.kind = 'syntax';
        lua.lua_error(L);
      }
      this.library.pushGlobals(chunk);
      for (const [key, value] of globals) {
        this.values.push(key);
        this.values.push(value);
        lua.lua_rawset(L, -3);
      }
      lua.lua_setupvalue(L, -2, 1);
      return 0;
    };
    const job: Job = { prepare, value: undefined, kind: 'error' };
    const result = this.execute(job, mostInstructions);
    if (result.failure) result.failure.chunk ??= chunk;
    return result;
  }

  call(callback: LuaHandle, values: readonly LuaValue[], mostInstructions: number): LuaResult {
    const prepare = (): number => {
      this.values.reserve(values.length);
      this.values.push(callback);
      for (const value of values) this.values.push(value);
      return values.length;
    };
    const result = this.execute({ prepare, value: undefined, kind: 'error' }, mostInstructions);
    // No line is running while arguments and the result are copied.
    if (result.failure?.chunk === null) {
      result.failure.chunk = this.values.chunkOf(callback);
      result.failure.line = callback.line || null;
    }
    return result;
  }

  keep(table: LuaTable): LuaHandle {
    return this.values.keep(table);
  }

  caller(): Place | null {
    return this.job ? this.guard.place() : null;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    if (!this.job) this.release();
  }

  private execute(job: Job, mostInstructions: number): LuaResult {
    if (this.closed) throw new Error('This Lua VM is closed.');
    const { guard } = this;
    // A host function may call into the VM again.
    const outer = { job: this.job, meter: guard.meter };
    const meter = newMeter(mostInstructions);
    this.job = job;
    guard.meter = meter;
    guard.heap.beginCall();
    let failure;
    try {
      failure = this.protect(job);
    } catch (error) {
      // A trap, or the end of JavaScript's stack, left C code half done. The machine is not reused.
      this.closed = true;
      this.release = () => undefined;
      throw error;
    } finally {
      this.job = outer.job;
      guard.meter = outer.meter;
    }
    if (this.closed && !this.job) this.release();
    if (meter.thrown) throw meter.thrown.error;
    return { value: failure ? undefined : job.value, failure, instructions: meter.instructions };
  }

  private protect(job: Job): LuaFailure | null {
    const { stack, guard } = this;
    const { lua, L } = stack;
    lua.lua_rawgetp(L, REGISTRY, this.performer);
    const status = lua.lua_pcallk(L, 0, 0, 0, 0, 0);
    if (status === OK) return guard.meter.stopped;
    if (status === OUT_OF_MEMORY) guard.noteRefusal();
    const failure =
      guard.meter.stopped ?? readFailure(stack, job.kind, guard.raisedAt, this.chunks);
    stack.pop();
    // Lua's string buffers do not collect before they give up, so leave them no full heap.
    if (failure.kind === 'memory') this.library.collectGarbage();
    return failure;
  }

  /** Runs in protected mode, as even passing a value can run out of memory. */
  private perform(): number {
    const { job } = this;
    const { lua, L } = this.stack;
    if (!job) return 0;
    lua.lua_callk(L, job.prepare(), 1, 0, 0);
    job.value = this.values.read(lua.lua_gettop(L));
    return 0;
  }
}
