import type { LuaApi } from './api.ts';

/** Room for the memory cap, with the allocator's overhead and gaps. Untouched pages cost nothing. */
const MEMORY_BYTES = 64 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

/** What C's `longjmp` throws. Not an `Error`, since a stack trace is slow to take. */
const LONG_JUMP: unknown = Symbol('longjmp');

/** The JavaScript that Lua's C code calls. */
export interface Callbacks {
  /** The body of every C function that is written in JavaScript. */
  call(): number;
  /** Before each instruction. */
  step(): void;
  allocate(block: number, oldSize: number, size: number): number;
  /** A Lua error is about to unwind the stack. */
  unwind(): void;
}

function unexpected(): never {
  throw new Error('Lua reached for something outside its sandbox.');
}

const IDLE: Callbacks = {
  call: unexpected,
  step: unexpected,
  allocate: unexpected,
  unwind: unexpected,
};

/**
 * A function table takes only WebAssembly functions. This module imports three from JavaScript and
 * exports them again: a `lua_CFunction`, a `lua_Hook` and a `lua_Alloc`.
 */
function adapterBytes(): Uint8Array<ArrayBuffer> {
  const i32 = 0x7f;
  const list = (items: (number | number[])[]): number[] => [items.length, ...items.flat()];
  const section = (id: number, items: number[][]): number[] => [id, ...list(list(items))];
  const name = (text: string): number[] => list([...text].map((c) => c.charCodeAt(0)));
  const type = (from: number[], to: number[]): number[] => [0x60, ...list(from), ...list(to)];
  const types = [type([i32], [i32]), type([i32, i32], []), type([i32, i32, i32, i32], [i32])];
  const exported = ['call', 'step', 'allocate'].map((text, index) => [...name(text), 0, index]);
  const imported = exported.map((entry) => [...name('js'), ...entry]);
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  return Uint8Array.from(
    [header, section(1, types), section(2, imported), section(7, exported)].flat(),
  );
}

/**
 * An instance of wasmoon's WebAssembly, for one VM at a time. A heap of its own gives a VM the same
 * addresses, and so the same table order, in every run. Wasmoon's JavaScript is left out: it shares
 * one heap, and gives Lua the clock and a file system.
 */
export class Machine {
  readonly lua: LuaApi;
  /** The memory never grows, so views of it stay valid. */
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** C function pointers to the callbacks. */
  readonly pointers: { call: number; step: number; allocate: number };
  callbacks = IDLE;
  private readonly statics: Uint8Array;
  private readonly functions = new Map<number, (a: number, b?: number) => number>();

  constructor(module: WebAssembly.Module) {
    const lua = new WebAssembly.Instance(module, this.imports(module)).exports as unknown as LuaApi;
    this.lua = lua;
    lua.memory.grow((MEMORY_BYTES - lua.memory.buffer.byteLength) / PAGE_BYTES);
    this.bytes = new Uint8Array(lua.memory.buffer);
    this.view = new DataView(lua.memory.buffer);
    lua.emscripten_stack_init();
    this.statics = this.bytes.slice(0, lua.emscripten_stack_get_end());
    this.reset();

    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(adapterBytes()), {
      js: {
        call: () => this.callbacks.call(),
        step: () => this.callbacks.step(),
        allocate: (_data: number, block: number, oldSize: number, size: number) =>
          this.callbacks.allocate(block, oldSize >>> 0, size >>> 0),
      },
    });
    const add = (name: string): number => {
      const pointer = lua.__indirect_function_table.grow(1);
      lua.__indirect_function_table.set(pointer, exports[name]);
      return pointer;
    };
    this.pointers = { call: add('call'), step: add('step'), allocate: add('allocate') };
  }

  /** The C function behind a pointer. */
  function(pointer: number): (a: number, b?: number) => number {
    let found = this.functions.get(pointer);
    if (!found) {
      found = this.lua.__indirect_function_table.get(pointer) as (a: number, b?: number) => number;
      this.functions.set(pointer, found);
    }
    return found;
  }

  /** Empties the heap at a stroke, as `malloc` keeps its books in the static data. */
  reset(): void {
    this.callbacks = IDLE;
    this.bytes.set(this.statics);
    this.lua.emscripten_stack_init();
    this.lua.__wasm_call_ctors();
  }

  private imports(module: WebAssembly.Module): WebAssembly.Imports {
    const zero = (): number => 0;
    const refused = WebAssembly.Module.imports(module).map(
      ({ name }) => [name, unexpected] as const,
    );
    const env = {
      ...Object.fromEntries(refused),
      environ_sizes_get: (count: number, size: number): number => {
        this.view.setUint32(count, 0);
        this.view.setUint32(size, 0);
        return 0;
      },
      environ_get: zero,
      // The clock seeds string hashes and the pivots of a sort.
      emscripten_date_now: zero,
      _emscripten_get_now_is_monotonic: zero,
      emscripten_resize_heap: zero,
      _emscripten_throw_longjmp: (): never => {
        this.callbacks.unwind();
        throw LONG_JUMP;
      },
      invoke_vii: (pointer: number, a: number, b: number): void => {
        const stack = this.lua.stackSave();
        try {
          this.function(pointer)(a, b);
        } catch (error) {
          if (error !== LONG_JUMP) throw error;
          this.lua.stackRestore(stack);
          this.lua.setThrew(1, 0);
        }
      },
    };
    return { env, wasi_snapshot_preview1: env };
  }
}
