import { describe, expect, it } from 'vitest';
import { open, run, shown, table, value } from './harness.ts';

const NAMES = `local function names(t)
  local found = {}
  for name in pairs(t) do found[#found + 1] = name end
  table.sort(found)
  return table.concat(found, ' ')
end `;

describe('the library', () => {
  it.each([
    [
      '_G',
      '_G _VERSION assert bit32 collectgarbage error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset select setmetatable string table tonumber tostring type xpcall',
    ],
    ['string', 'byte char find format gmatch gsub len lower match rep reverse sub upper'],
    ['table', 'concat insert pack remove sort unpack'],
    [
      'math',
      'abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log max min modf pi pow rad random randomseed sin sinh sqrt tan tanh',
    ],
    ['bit32', 'arshift band bnot bor btest bxor extract lrotate lshift replace rrotate rshift'],
  ])('has only what the plugin has in %s', (library, names) => {
    expect(value(`${NAMES} return names(${library})`)).toBe(names);
  });

  it.each([
    [
      '10/2, -0.0, 2^53, 1e15, 1/3, 0.1, -2.5',
      '5 0 9007199254740992 1000000000000000 0.33333334 0.1 -2.5',
    ],
    ['1/0, -1/0, 0/0, 1e-4, 12345678.5, 1e20', 'inf -inf nan 1.0E-4 1.2345678E7 1.0E20'],
    [`'a' .. 10/2, 1/3 .. '|' .. 2^31, 1 .. 2`, 'a5 0.33333334|2147483648 12'],
    [`1.5 .. setmetatable({}, {__concat = function(a) return type(a) end})`, 'number'],
    [
      `tostring(4/2), ('%s %5s'):format(4/2, 1/4), table.concat({4/2, 1/3}, 6/2)`,
      '2 2  0.25 230.33333334',
    ],
    [`5 % 0, #'ab' % #'', '5' % 0, math.fmod(5, 0), 5 / 0, -5 % 3`, 'nan nan nan nan inf 1'],
    ['(function(n) return n * n * n > 0, (n * n + 1) % 2 end)(2147483647)', 'true 0'],
    [`('%d %x %c %5.2f %% %q'):format(3.9, 255.5, 65.1, 1/3, 4/2)`, '3 ff A  0.33 % "2"'],
    [
      `('hello'):sub(1.5, 3.9), ('ab'):rep(2.5, '-'), ('a'):byte(1.2), string.char(97.5)`,
      'hel ab-ab 97 a',
    ],
    [
      `string.len(10/2), string.upper(4/2), ('a'):rep(0), ('a'):rep(1, 'b'), (''):rep(3, 'b')`,
      '1 2  a bb',
    ],
    [`select(1.5, 'a'), tonumber('ff', 16.5), tonumber(10, 2), '10' + 1`, 'a 255 2 11'],
    [
      'math.atan2(1, 0) == math.pi / 2, math.pow(2, 10), math.cosh(0), math.sinh(0), math.tanh(0)',
      'true 1024 1 0 0',
    ],
    [`math.ldexp(0.75, 4), math.max('10', 9), math.frexp(12)`, '12 10 0.75 4'],
    ['math.frexp(2^-1074)', '0.5 -1073'],
    [
      'bit32.band(0xff, 0x0f), bit32.bor(1, 2), bit32.bxor(3, 1), bit32.bnot(0), bit32.btest(1, 2)',
      '15 3 2 4294967295 false',
    ],
    [
      'bit32.lshift(1, 31), bit32.lshift(1, 32), bit32.rshift(-1, 28), bit32.arshift(-8, 40)',
      '2147483648 0 15 4294967295',
    ],
    [
      'bit32.lrotate(0x80000001, 1), bit32.rrotate(1, 1), bit32.extract(0xf0, 4, 4), bit32.replace(0, 3, 1, 2)',
      '3 2147483648 15 6',
    ],
    ['table.unpack({1, 2, 3}, 1.5, 2.5)', '1 2'],
    [`('abc d'):gsub('%w*', 'x')`, 'xx xx 4'],
    [
      `('a=1'):gsub('(%w)=(%w)', '%2%%%1%0'), ('ab'):gsub('.', {a = 4/2}), ('aaa'):gsub('a', string.upper, 2)`,
      '1%aa=1 2b AAa 2',
    ],
    [`xpcall(error, function() print('handled') return 1 end, 'no')`, 'false no'],
    ['xpcall(math.max, print, 1, 2)', 'true 2'],
  ])('shows %s as the plugin does', (expressions, text) => {
    expect(shown(expressions)).toBe(text);
  });

  it('edits and sorts lists without their metamethods', () => {
    const source = `local t = setmetatable({3, 1}, {__index = function() return 0 end, __newindex = error})
      table.insert(t, 2) table.insert(t, 1.5, 9) table.remove(t, 2.5)
      table.sort(t, function(a, b) return a > b end)
      local text = '' for _, item in ipairs(t) do text = text .. item end
      return text`;
    expect(value(source)).toBe('921');
  });

  it('names the function and the variable in errors', () => {
    expect(run('string.rep()').failure?.message).toMatch(/^bad argument #1 to 'rep'/);
    expect(run('math.floor(nil)').failure?.message).toMatch(/^bad argument #1 to 'floor'/);
    expect(run(`local name return 'a' .. name`).failure?.message).toMatch(/local 'name'/);
  });

  it('takes one draw for each math.random', () => {
    const draws = [0.25, 0.99, 0, 0.99, 0.5];
    const vm = open({ random: () => draws.shift() ?? NaN });
    const source = `math.randomseed(7) pcall(math.random, 0)
      return table.concat({math.random(), math.random(6), math.random(2.5, 4.5), math.random(2.5, 4.5)}, ' ')`;
    expect(value(source, {}, vm)).toBe('0.25 6 2 4');
    expect(draws).toEqual([0.5]);
  });

  it('keeps chunks apart, string methods included', () => {
    const vm = open();
    const meddle = `shared = 1 math.pi = 3 string.upper = nil
      function string.twice(s) return s .. s end
      getmetatable('').__index.lower = nil
      getmetatable('').__add = error
      return ('a'):twice()`;
    expect(vm.run('a.lua', meddle, table(), 1000).value).toBe('aa');
    const look = `return shared == nil and math.pi > 3 and ('a').twice == nil and ('a'):upper():lower() .. '1' + 1`;
    expect(vm.run('b.lua', look, table(), 1000).value).toBe('a2');
  });

  it('gives the same order and addresses in every run', () => {
    const source = `local t, seen = {}, {}
      for i = 1, 50 do t[{}] = i t['key' .. i] = i t[function() return i end] = i end
      for key in pairs(t) do seen[#seen + 1] = tostring(key) end
      return table.concat(seen)`;
    const first = value(source);
    const other = open();
    run(`local t = {} for i = 1, 9999 do t[i] = {} end`, {}, other);
    other.close();
    expect(value(source)).toBe(first);
    expect(value(source)).toBe(first);
  });
});
