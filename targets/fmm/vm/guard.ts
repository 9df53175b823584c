import { LuaRaise, type LuaFailure } from '../simulation/vm.ts';
import { Heap, MOST_BYTES } from './heap.ts';
import type { Callbacks } from './machine.ts';
import { prepareOperands } from './operators.ts';
import type { Stack } from './stack.ts';

/**
 * What the instruction count cannot see is counted as work, in units of some nanoseconds: a step of
 * a pattern match, or this many bytes copied. It stands in for the plugin's limit on CPU time.
 */
export const BYTES_PER_WORK = 64;
const BASE_WORK = 4_000_000;
const WORK_PER_INSTRUCTION = 50;
const CALL_WORK = 10;
const ERROR_WORK = 200;
/** Lua answers a refused allocation with a full collection. */
const REFUSAL_WORK = 500_000;

const MEMORY_MESSAGE = `used more than ${MOST_BYTES / 2 ** 20} MB of memory`;

export interface Place {
  chunk: string;
  line: number;
}

/** The account of one `run` or `call`. */
export interface Meter {
  instructions: number;
  readonly mostInstructions: number;
  workLeft: number;
  /** Once set, no more Lua runs and `pcall` catches nothing. */
  stopped: LuaFailure | null;
  /** What host code threw, for the caller of the VM. */
  thrown: { error: unknown } | null;
}

export function newMeter(mostInstructions: number): Meter {
  const workLeft = BASE_WORK + WORK_PER_INSTRUCTION * mostInstructions;
  return { instructions: 0, mostInstructions, workLeft, stopped: null, thrown: null };
}

/** Holds running Lua to its limits, and raises errors in it. */
export class Guard implements Callbacks {
  readonly heap: Heap;
  meter = newMeter(0);
  /** Where the latest error was raised. */
  raisedAt: Place | null = null;
  private readonly stack: Stack;
  private readonly sourceAndLine: number;

  constructor(stack: Stack) {
    this.stack = stack;
    this.heap = new Heap(stack);
    this.sourceAndLine = stack.constant('Sl');
  }

  call(): number {
    this.charge(CALL_WORK);
    return this.stack.dispatch();
  }

  step(): void {
    const { meter } = this;
    if (meter.stopped || meter.workLeft < 0) this.charge(0);
    if (meter.instructions >= meter.mostInstructions) {
      this.stop('instructions', `ran more than ${meter.mostInstructions} instructions`);
    }
    meter.instructions++;
    const compared = prepareOperands(this.stack);
    if (compared > 0) this.chargeBytes(compared);
  }

  /** Lua cannot take an error from here, so a debt is collected at the next step. */
  allocate(block: number, oldSize: number, size: number): number {
    const moved = this.heap.resize(block, oldSize, size);
    if (size > 0) this.meter.workLeft -= moved === 0 ? REFUSAL_WORK : size / BYTES_PER_WORK;
    return moved;
  }

  unwind(): void {
    this.meter.workLeft -= ERROR_WORK;
    this.raisedAt = this.place();
  }

  charge(work: number): void {
    const { meter } = this;
    if (meter.stopped) this.abort();
    meter.workLeft -= work;
    if (meter.workLeft >= 0) return;
    if (this.heap.refused === 'memory') this.stopForMemory();
    this.stop('instructions', 'did too much work in library calls or on long strings');
  }

  chargeBytes(count: number): void {
    this.charge(count / BYTES_PER_WORK);
  }

  /** The innermost line of Lua that is running. */
  place(): Place | null {
    const { lua, L, debug } = this.stack;
    for (let level = 0; lua.lua_getstack(L, level, debug); level++) {
      lua.lua_getinfo(L, this.sourceAndLine, debug);
      const line = this.stack.debugField('line');
      if (line >= 0) return { chunk: this.stack.debugChunk(), line };
    }
    return null;
  }

  /** An ordinary error, at the running line. */
  raise(message: string): never {
    const place = this.place();
    this.stack.pushText(place ? `${place.chunk}:${place.line}: ${message}` : message);
    return this.stack.lua.lua_error(this.stack.L);
  }

  /** For what a host function threw. It must not fly through Lua's C code, which could not go on. */
  rethrow(error: unknown): never {
    if (error instanceof LuaRaise) this.raise(error.message);
    this.meter.thrown = { error };
    return this.stop('error', 'the host failed');
  }

  /** Notes the failure behind Lua's out-of-memory status. */
  noteRefusal(): void {
    this.meter.stopped ??=
      this.heap.refused === 'stack'
        ? failureAt('error', 'stack overflow', this.raisedAt)
        : failureAt('memory', MEMORY_MESSAGE, this.raisedAt);
  }

  stopForMemory(): never {
    return this.stop('memory', MEMORY_MESSAGE);
  }

  private stop(kind: LuaFailure['kind'], message: string): never {
    this.meter.stopped ??= failureAt(kind, message, this.place());
    return this.abort();
  }

  private abort(): never {
    const { lua, L } = this.stack;
    lua.lua_pushnil(L);
    return lua.lua_error(L);
  }
}

export function failureAt(
  kind: LuaFailure['kind'],
  message: string,
  place: Place | null,
): LuaFailure {
  return { kind, message, chunk: place?.chunk ?? null, line: place?.line ?? null };
}
