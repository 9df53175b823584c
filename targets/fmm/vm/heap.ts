import { LAYOUT } from './api.ts';
import type { Stack } from './stack.ts';

export const MOST_BYTES = 32 * 2 ** 20;
/** Each call may take this much past the cap, so that one module's hoard does not stop the others. */
const GRACE_BYTES = 64 * 2 ** 10;
const MOST_BYTES_WITH_GRACE = MOST_BYTES + 4 * 2 ** 20;
/**
 * Thousands of calls deep, like a Java thread. At Lua's own million slots, a table that is its own
 * `__call` would take many minutes to overflow, without running one instruction.
 */
const MOST_STACK_BYTES = 32_768 * LAYOUT.slot.size;

/** Lua's allocator, with a cap. */
export class Heap {
  used = 0;
  /** What was last refused in this call. */
  refused: 'memory' | 'stack' | null = null;
  private limit = MOST_BYTES;
  private readonly stack: Stack;

  constructor(stack: Stack) {
    this.stack = stack;
  }

  beginCall(): void {
    this.refused = null;
    this.limit = Math.min(Math.max(MOST_BYTES, this.used + GRACE_BYTES), MOST_BYTES_WITH_GRACE);
  }

  /** Returns 0 to refuse. */
  resize(block: number, oldSize: number, size: number): number {
    const { lua, machine, L } = this.stack;
    // For a new block, Lua passes the object's type as the old size.
    const growth = block === 0 ? size : size - oldSize;
    if (size === 0) {
      if (block !== 0) lua.free(block);
      this.used += growth;
      return 0;
    }
    if (size > MOST_STACK_BYTES && block === machine.view.getUint32(L + LAYOUT.state.stack, true)) {
      this.refused = 'stack';
      return 0;
    }
    const moved = growth > 0 && this.used + growth > this.limit ? 0 : lua.realloc(block, size);
    if (moved === 0) this.refused = 'memory';
    else this.used += growth;
    return moved;
  }
}
