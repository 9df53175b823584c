import { LAYOUT } from './api.ts';
import type { Stack } from './stack.ts';

const INTEGER_TAG = 3;
const FLOAT_TAG = 19;
const LONG_STRING_TAG = 84;

const OP = {
  getTable: 12,
  setTable: 16,
  addImmediate: 21,
  moduloConstant: 25,
  floorDivideConstant: 28,
  add: 34,
  modulo: 37,
  floorDivide: 40,
  concatenate: 53,
  equal: 57,
  lessOrEqual: 59,
} as const;

const ARITHMETIC = 1;
const CONCATENATION = 2;
const COMPARISON = 3;
const READ = 4;
const WRITE = 5;

/** By opcode; 0 for an instruction that needs nothing. */
const KINDS = new Uint8Array(128);
KINDS.fill(ARITHMETIC, OP.addImmediate, OP.moduloConstant + 1);
KINDS.fill(ARITHMETIC, OP.add, OP.modulo + 1);
KINDS.fill(COMPARISON, OP.equal, OP.lessOrEqual + 1);
KINDS[OP.floorDivide] = KINDS[OP.floorDivideConstant] = ARITHMETIC;
KINDS[OP.concatenate] = CONCATENATION;
KINDS[OP.getTable] = READ;
KINDS[OP.setTable] = WRITE;

/**
 * Readies the operands of the instruction that is about to run, so that it does what luaj's would.
 * Rewriting the source instead would add instructions and take the variables' names out of errors.
 * Returns how many bytes of text the instruction may compare.
 */
export function prepareOperands(stack: Stack): number {
  const { view } = stack.machine;
  const frame = view.getUint32(stack.L + LAYOUT.state.frame, true);
  const next = view.getUint32(frame + LAYOUT.frame.nextInstruction, true);
  const instruction = view.getInt32(next - 4, true);
  const kind = KINDS[instruction & 127];
  if (kind === 0) return 0;

  // In a hook, stack index n + 1 is the running function's register n.
  const base = view.getUint32(frame + LAYOUT.frame.function, true);
  const a = ((instruction >>> 7) & 255) + 1;
  const b = ((instruction >>> 16) & 255) + 1;
  if (kind === ARITHMETIC) makeFloat(view, base + b * LAYOUT.slot.size);
  else if (kind === CONCATENATION) spellNumbers(stack, a, a + b - 2);
  else {
    const index = kind === COMPARISON ? a : kind === WRITE ? b : (instruction >>> 24) + 1;
    const tag = view.getUint8(base + index * LAYOUT.slot.size + LAYOUT.slot.tag);
    if (tag === LONG_STRING_TAG) return stack.length(index);
  }
  return 0;
}

/** With one float operand, nothing wraps around at 64 bits and `n % 0` is not an error. */
function makeFloat(view: DataView, slot: number): void {
  if (view.getUint8(slot + LAYOUT.slot.tag) !== INTEGER_TAG) return;
  view.setFloat64(slot, view.getInt32(slot + 4, true) * 2 ** 32 + view.getUint32(slot, true), true);
  view.setUint8(slot + LAYOUT.slot.tag, FLOAT_TAG);
}

/** Joining goes from the right. A number that is paired with a table is left for its `__concat`. */
function spellNumbers(stack: Stack, first: number, last: number): void {
  const { lua, L } = stack;
  for (let index = first; index <= last; index++) {
    if (lua.lua_isstring(L, index === last ? index - 1 : index + 1)) stack.spell(index);
  }
}
