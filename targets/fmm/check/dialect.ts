import type { Problem } from '../../../engine/checks/problem.ts';
import type { ModuleSource } from '../simulation/module.ts';
import { problemAt, readSource } from './subject.ts';

const FOR_SYNTAX: Readonly<Record<string, string>> = {
  '//': 'Write math.floor(a / b).',
  '&': 'Write bit32.band(a, b).',
  '|': 'Write bit32.bor(a, b).',
  '~': 'Write bit32.bxor(a, b) or bit32.bnot(a).',
  '<<': 'Write bit32.lshift(a, n).',
  '>>': 'Write bit32.rshift(a, n).',
  '<const>': 'Leave it out.',
  '<close>': 'Leave it out, and clean up by hand.',
  '\\u{…}': 'Write the character itself.',
};

const newer = (mend: string): string => `is newer than the plugin’s Lua 5.2. ${mend}`;
const older = (mend: string): string => `is no longer in Lua 5.2, which the plugin runs. ${mend}`;
const removed = (mend: string): string => `is kept from modules by the plugin. ${mend}`;

const NO_LOADING = removed('Put the code in this file; modules can share values through memories.');
const NO_PACKING = newer('Use string.char and string.byte.');

/** Names from other Luas, each with the rest of a sentence about it. */
export const ABSENT_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    utf8: newer('Use the string functions, which count bytes.'),
    warn: newer('Use print.'),
    'math.type': newer('Test for a whole number with x % 1 == 0.'),
    'math.tointeger': newer('Use math.floor.'),
    'math.maxinteger': newer('Use math.huge or 2 ^ 53.'),
    'math.mininteger': newer('Use -math.huge or -2 ^ 53.'),
    'math.ult': newer('Compare with <.'),
    'table.move': newer('Copy the items in a for loop.'),
    'string.pack': NO_PACKING,
    'string.unpack': NO_PACKING,
    'string.packsize': NO_PACKING,
    unpack: older('Write table.unpack.'),
    'table.getn': older('Write #list.'),
    'math.log10': older('Write math.log(x) / math.log(10).'),
    os: removed('Use c.tick for time.'),
    io: removed('Use print to write, and c.memory to keep values.'),
    coroutine: removed(
      'Keep the step that it has reached in c.memory, and go on in the next tick.',
    ),
    debug: removed('Use print.'),
    luajava: removed('Use c.pet and c.entity.'),
    require: NO_LOADING,
    dofile: NO_LOADING,
    load: NO_LOADING,
    loadfile: NO_LOADING,
    loadstring: NO_LOADING,
    module: NO_LOADING,
    package: NO_LOADING,
  }),
);

/** Segue's own VM is newer than the plugin's, and would let these through. */
export function checkDialect(source: ModuleSource): Problem[] {
  return readSource(source).novelties.map(({ syntax, line }) =>
    problemAt(
      source,
      line,
      'module-syntax',
      `The plugin runs Lua 5.2, which has no ${syntax}. ${FOR_SYNTAX[syntax]}`,
    ),
  );
}
