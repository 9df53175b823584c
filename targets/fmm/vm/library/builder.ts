import type { Guard } from '../guard.ts';
import { MOST_BYTES } from '../heap.ts';
import type { Arguments } from './arguments.ts';

const PIECE_WORK = 20;

/** Gathers a string outside Lua, where the pieces need no place on the stack. */
export class Builder {
  private bytes = new Uint8Array(64);
  private length = 0;
  private readonly guard: Guard;
  private readonly args: Arguments;

  constructor(args: Arguments) {
    this.args = args;
    this.guard = args.guard;
  }

  add(piece: Uint8Array): void {
    const length = this.length + piece.length;
    if (length > MOST_BYTES) this.guard.stopForMemory();
    this.guard.charge(PIECE_WORK);
    this.guard.chargeBytes(piece.length);
    if (length > this.bytes.length) {
      const larger = new Uint8Array(Math.min(2 * length, MOST_BYTES));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.set(piece, this.length);
    this.length = length;
  }

  /** Pops a string or a number. */
  addTop(): void {
    const { stack } = this.args;
    stack.spell(-1);
    this.add(stack.bytes(-1));
    stack.pop();
  }

  push(): void {
    this.args.stack.pushBytes(this.bytes.subarray(0, this.length));
  }
}
