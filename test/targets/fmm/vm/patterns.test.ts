import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Guard } from '../../../../targets/fmm/vm/guard.ts';
import { compileLua } from '../../../../targets/fmm/vm/load.ts';
import { Machine } from '../../../../targets/fmm/vm/machine.ts';
import { Stack } from '../../../../targets/fmm/vm/stack.ts';
import { compile, open } from './harness.ts';

/** Lua 5.2 and 5.4 differ on an empty match right after another, so those are left to other tests. */
const DESCRIBE = `return function(text, pattern, from)
  local function show(ok, ...)
    if not ok then return 'error' end
    local parts = table.pack(...)
    for i = 1, parts.n do parts[i] = ('%q'):format(tostring(parts[i])) end
    return table.concat(parts, ',')
  end
  local function all()
    local found = ''
    for a, b in text:gmatch('.' .. pattern) do found = found .. show(true, a, b) end
    return found
  end
  local shown = {
    show(pcall(string.find, text, pattern, from)),
    show(pcall(string.find, text, pattern, from, true)),
    show(pcall(string.match, text, pattern, from)),
    show(pcall(string.gsub, text, pattern, '<%1%%%0>', 1)),
  }
  if not pattern:find('^[*?-]') then
    shown[5] = show(pcall(all))
    shown[6] = show(pcall(string.gsub, text, '.' .. pattern, {a = 'A', b = false}))
    shown[7] = show(pcall(string.gsub, text, '.' .. pattern, function(_, b) return b end))
  end
  return table.concat(shown, ' ')
end`;

/** `DESCRIBE` on Lua's own library. */
async function describeNatively(): Promise<
  (text: string, pattern: string, from: number) => string
> {
  const machine = new Machine(await compileLua());
  const stack = new Stack(machine);
  const { lua } = machine;
  machine.callbacks = new Guard(stack);
  const L = (stack.L = lua.lua_newstate(machine.pointers.allocate, 0));
  lua.luaopen_base(L);
  lua.luaopen_string(L);
  stack.setField(1, 'string');
  lua.luaopen_table(L);
  stack.setField(1, 'table');
  lua.luaL_loadbufferx(L, stack.pushText(DESCRIBE), DESCRIBE.length, 0, 0);
  lua.lua_callk(L, 0, 1, 0, 0);
  return (text, pattern, from) => {
    lua.lua_pushvalue(L, -1);
    stack.pushText(text);
    stack.pushText(pattern);
    stack.pushNumber(from);
    lua.lua_callk(L, 3, 1, 0, 0);
    const result = stack.text(-1);
    stack.pop();
    return result;
  };
}

const joined = (pieces: string[], maxLength: number): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(''));

const CLASSES = [...'acdglpsuwxzACDGLPSUWXZ'].map((letter) => `%${letter}`);
const PIECES = [
  ...'aab...**++--??()[]^$%1 é\0',
  ...[
    '()',
    '(.)',
    '(a*)',
    '(.-)',
    '%1',
    '%2',
    '%0',
    '%b()',
    '%baa',
    '%b',
    '%f[%w]',
    '%f[^a]',
    '%f',
  ],
  ...['[ab]', '[^a]', '[a-c]', '[]]', '[^]]', '[a-]', '[%]%d]', '%.', '%('],
];

it('matches as Lua does', async () => {
  const native = await describeNatively();
  const vm = open();
  const ours = compile(vm, DESCRIBE);
  const texts = joined([...'aaabb1 ()]-.F\né\0\x7f'], 10);
  const patterns = fc.oneof(joined(PIECES, 5), joined([...CLASSES, ...'*+-[]^'], 3));
  fc.assert(
    fc.property(texts, patterns, fc.integer({ min: -4, max: 5 }), (text, pattern, from) => {
      expect(vm.call(ours, [text, pattern, from], 20_000).value).toBe(native(text, pattern, from));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
