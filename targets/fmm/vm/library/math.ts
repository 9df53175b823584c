import type { LuaVmOptions } from '../../simulation/vm.ts';
import { NUMBER } from '../api.ts';
import type { CFunction } from '../stack.ts';
import type { Arguments, Functions, Native } from './arguments.ts';

const NATIVE = 'abs acos asin ceil cos deg exp floor log max min modf rad sin sqrt tan';

export function mathFunctions(args: Arguments, native: Native, options: LuaVmOptions): Functions {
  const { stack, guard } = args;

  const giving =
    (compute: () => number): CFunction =>
    () => {
      stack.pushNumber(compute());
      return 1;
    };
  const unary = (compute: (x: number) => number): CFunction =>
    giving(() => compute(args.number(1)));
  const binary = (compute: (x: number, y: number) => number): CFunction =>
    giving(() => compute(args.number(1), args.number(2)));

  /** Lua 5.4's `max` and `min` would compare strings as text, and take tables. */
  const numeric = (name: string): CFunction => {
    const body = native(name);
    return () => {
      for (let index = args.count(); index > 0; index--) {
        if (stack.type(index) === NUMBER) continue;
        stack.pushNumber(args.number(index));
        stack.replace(index);
      }
      return body();
    };
  };

  function draw(): number {
    try {
      return options.random();
    } catch (error) {
      return guard.rethrow(error);
    }
  }

  function random(): number {
    const count = args.count();
    if (count === 0) return draw();
    if (count > 2) guard.raise('wrong number of arguments');
    const low = count === 2 ? args.integer(1) : 1;
    const high = args.integer(count);
    if (low > high) args.refuse(count, 'interval is empty');
    return low + Math.floor(draw() * (high - low + 1));
  }

  function frexp(): number {
    const value = args.number(1);
    let exponent = 0;
    if (value !== 0 && Number.isFinite(value)) {
      exponent = Math.floor(Math.log2(Math.abs(value)));
      // The logarithm may round up at the edge of a power of two.
      while (Math.abs(ldexp(value, -exponent)) >= 1) exponent++;
    }
    stack.pushNumber(ldexp(value, -exponent));
    stack.pushNumber(exponent);
    return 2;
  }

  return {
    ...Object.fromEntries(NATIVE.split(' ').map((name) => [name, numeric(name)])),
    atan: unary(Math.atan),
    atan2: binary(Math.atan2),
    cosh: unary(Math.cosh),
    fmod: binary((x, y) => x % y),
    frexp,
    huge: null,
    ldexp: giving(() => ldexp(args.number(1), args.integer(2))),
    pi: null,
    pow: binary(Math.pow),
    random: giving(random),
    randomseed: () => 0,
    sinh: unary(Math.sinh),
    tanh: unary(Math.tanh),
  };
}

/** In two steps, as the power alone may be out of range when the product is not. */
function ldexp(value: number, exponent: number): number {
  if (value === 0) return value;
  const half = Math.trunc(exponent / 2);
  return value * 2 ** half * 2 ** (exponent - half);
}
