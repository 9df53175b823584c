import { MOST_BYTES } from '../heap.ts';
import type { CFunction } from '../stack.ts';
import type { Arguments, Functions, Native } from './arguments.ts';
import { patternFunctions } from './patterns.ts';

const CONVERSION = /%[-+ #0-9.]*([^])?/g;
const CONVERSION_WORK = 100;

export function stringFunctions(args: Arguments, native: Native): Functions {
  const { stack, guard } = args;

  /** For a function of a string and then positions. */
  const slicing = (name: string): CFunction => {
    const body = native(name);
    return () => {
      stack.spell(1);
      args.truncate(2);
      args.truncate(3);
      const results = body();
      guard.meter.workLeft -= results;
      return results;
    };
  };

  const scanning = (name: string): CFunction => {
    const body = native(name);
    return () => {
      stack.spell(1);
      args.scan(1);
      return body();
    };
  };

  const nativeChar = native('char');
  function char(): number {
    guard.charge(args.count());
    for (let index = args.count(); index > 0; index--) args.truncate(index);
    return nativeChar();
  }

  const nativeFormat = native('format');
  function format(): number {
    guard.charge(args.bytes(1).length);
    let index = 1;
    for (const [, conversion = ''] of stack.text(1).matchAll(CONVERSION)) {
      if (conversion === '%') continue;
      if (!/[cdiouxXaAeEfgGqs]/.test(conversion)) {
        guard.raise(`invalid option '%${conversion}' to 'format'`);
      }
      if (++index > args.count()) break;
      guard.charge(CONVERSION_WORK);
      if (conversion === 's') args.stringify(index);
      else if (conversion === 'q') guard.charge(args.bytes(index).length);
      else if ('cdiouxX'.includes(conversion)) args.truncate(index);
      args.scan(index);
    }
    return nativeFormat();
  }

  function rep(): number {
    const text = args.bytes(1);
    const count = args.integer(2);
    const separator = stack.absent(3) ? new Uint8Array() : args.bytes(3);
    const period = text.length + separator.length;
    const length = Math.max(0, period * count - separator.length);
    if (length > MOST_BYTES) guard.stopForMemory();
    stack.pushWritten(length, (start) => {
      const out = stack.machine.bytes.subarray(start, start + length);
      if (length > 0) out.set(text);
      if (length > text.length) out.set(separator, text.length);
      for (let done = period; done < length; done *= 2) out.copyWithin(done, 0, done);
    });
    return 1;
  }

  return {
    byte: slicing('byte'),
    char,
    format,
    len: slicing('len'),
    lower: scanning('lower'),
    rep,
    reverse: scanning('reverse'),
    sub: slicing('sub'),
    upper: scanning('upper'),
    ...patternFunctions(args),
  };
}

/** The metamethods that let a numeric string be an operand, made to compute in floats. */
export function stringOperators(args: Arguments, native: Native): Functions {
  const { stack } = args;
  const operator = (event: string): [string, CFunction] => {
    const body = native(event);
    const run = (): number => {
      args.scan(1);
      args.scan(2);
      if (stack.lua.lua_isnumber(stack.L, 1) && stack.lua.lua_isnumber(stack.L, 2)) {
        stack.lua.lua_pushnumber(stack.L, stack.number(1));
        stack.replace(1);
      }
      return body();
    };
    return [event, run];
  };
  const events = ['__add', '__sub', '__mul', '__div', '__mod', '__pow', '__unm'];
  return Object.fromEntries(events.map(operator));
}
