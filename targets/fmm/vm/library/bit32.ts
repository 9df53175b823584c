import type { CFunction } from '../stack.ts';
import type { Arguments, Functions } from './arguments.ts';

export function bit32Functions(args: Arguments): Functions {
  const { stack, guard } = args;
  const bits = (index: number): number => args.number(index) | 0;

  const giving =
    (compute: () => number): CFunction =>
    () => {
      stack.pushNumber(compute() >>> 0);
      return 1;
    };

  function fold(start: number, combine: (a: number, b: number) => number): number {
    guard.charge(args.count());
    let result = start;
    for (let index = 1; index <= args.count(); index++) result = combine(result, bits(index));
    return result;
  }
  const and = (): number => fold(-1, (a, b) => a & b);

  function field(index: number): { offset: number; mask: number } {
    const offset = args.integer(index);
    const width = args.integer(index + 1, 1);
    if (offset < 0) args.refuse(index, 'field cannot be negative');
    if (width <= 0) args.refuse(index + 1, 'width must be positive');
    if (offset + width > 32) guard.raise('trying to access non-existent bits');
    return { offset, mask: (-1 >>> (32 - width)) << offset };
  }

  return {
    arshift: giving(() => {
      const [value, by] = [bits(1), args.integer(2)];
      return by < 0 ? shiftLeft(value, -by) : value >> Math.min(by, 31);
    }),
    band: giving(and),
    bnot: giving(() => ~bits(1)),
    bor: giving(() => fold(0, (a, b) => a | b)),
    btest: () => {
      stack.lua.lua_pushboolean(stack.L, and() === 0 ? 0 : 1);
      return 1;
    },
    bxor: giving(() => fold(0, (a, b) => a ^ b)),
    extract: giving(() => {
      const [value, { offset, mask }] = [bits(1), field(2)];
      return (value & mask) >>> offset;
    }),
    lrotate: giving(() => rotateLeft(bits(1), args.integer(2))),
    lshift: giving(() => shiftLeft(bits(1), args.integer(2))),
    replace: giving(() => {
      const [value, part, { offset, mask }] = [bits(1), bits(2), field(3)];
      return (value & ~mask) | ((part << offset) & mask);
    }),
    rrotate: giving(() => rotateLeft(bits(1), -args.integer(2))),
    rshift: giving(() => shiftLeft(bits(1), -args.integer(2))),
  };
}

function shiftLeft(value: number, by: number): number {
  if (Math.abs(by) > 31) return 0;
  return by < 0 ? value >>> -by : value << by;
}

function rotateLeft(value: number, by: number): number {
  return (value << (by & 31)) | (value >>> (-by & 31));
}
