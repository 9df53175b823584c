import { describe, expect, it } from 'vitest';
import type { LuaFailure } from '../../../../targets/fmm/simulation/vm.ts';
import { compile, open, run, table, value } from './harness.ts';

/** Runs `body` as line 3 of a callback, twice, and checks that the VM still works. */
function failureOf(body: string): LuaFailure | null {
  const vm = open();
  const fine = compile(vm, `return function() return #('%s'):format(('a'):rep(2000)) end`);
  const callback = compile(vm, `local hoard\nreturn function()\n${body}\nend`);
  const { failure } = vm.call(callback, [], 20_000);
  expect(vm.call(callback, [], 20_000).failure?.kind).toBe(failure?.kind);
  expect(vm.call(fine, [], 20_000)).toMatchObject({ value: 2000, failure: null });
  return failure;
}

const HERE = { chunk: 'pet.lua', line: 3 };
const SPIN = 'function() while true do end end';
const LONG = `setmetatable({}, {__len = function() return 2^40 end})`;
const BACKTRACK = `('a'):rep(40), ('a*'):rep(20) .. 'b'`;

describe('the instruction count', () => {
  it('is exact, and a limit of exactly that is enough', () => {
    const vm = open();
    const loop = compile(vm, 'return function(n) for i = 1, n do end end');
    const count = (n: number): number => vm.call(loop, [n], 20_000).instructions;
    expect(count(1010) - count(10)).toBe(1000);
    expect(vm.call(loop, [10], count(10)).failure).toBeNull();
    expect(vm.call(loop, [10], count(10) - 1)).toMatchObject({
      failure: { kind: 'instructions' },
      instructions: count(10) - 1,
    });
  });

  it('does not grow with what a library function does', () => {
    const count = (call: string): number => run(`local x = ${call}`).instructions;
    const native = count(`table.pack('aaaa', 'a')`);
    expect(count(`string.match('aaaa', 'a*')`)).toBe(native);
    expect(count(`string.format('%s', 1.5)`)).toBe(native);
    expect(count('bit32.band(1, 2)')).toBe(native);
  });
});

describe('a runaway', () => {
  it('is stopped at top level', () => {
    expect(run('\n\nwhile true do end')).toMatchObject({
      failure: { kind: 'instructions', ...HERE },
      instructions: 250_000,
    });
  });

  it.each([
    'while true do end',
    '::again:: goto again',
    'local function f() return f() end f()',
    `while true do pcall(${SPIN}) end`,
    `return pcall(pcall, ${SPIN})`,
    `return xpcall(${SPIN}, ${SPIN})`,
    `return setmetatable({}, {__index = ${SPIN}}).x`,
    `print(setmetatable({}, {__tostring = ${SPIN}}))`,
    `table.sort({1, 2, 3}, ${SPIN})`,
    `string.gsub('a', '.', ${SPIN})`,
    `local x <close> = setmetatable({}, {__close = ${SPIN}})`,
    `local x <close> = setmetatable({}, {__close = ${SPIN}}) while true do end`,
    `string.find(${BACKTRACK})`,
    `return pcall(string.match, ${BACKTRACK})`,
    `string.gmatch(${BACKTRACK})()`,
    `string.gsub(${BACKTRACK}, '')`,
    `string.find(('a'):rep(2e6), ('a'):rep(1e6) .. 'b', 1, true)`,
    `string.find(('('):rep(1e6), '%b()')`,
    `string.find(('a'):rep(1e5), '[' .. ('b'):rep(1e5) .. ']')`,
    `string.gsub(('a'):rep(1e6), '.', '%1')`,
    `table.insert(${LONG}, 1, 0)`,
    `table.remove(${LONG}, 1)`,
    `table.sort(${LONG})`,
    `local s = ('a'):rep(4e6) while true do local t = s .. 'b' end`,
    `local s, t = ('a'):rep(4e6), ('a'):rep(4e6) while s <= t do end`,
    `local s = (' '):rep(4e6) while true do tonumber(s) end`,
    `local s = ('a'):rep(4e6) while true do print(s) end`,
  ])('is stopped: %s', (body) => {
    expect(failureOf(body)).toMatchObject({ kind: 'instructions', ...HERE });
  });

  it.each([
    `local s = 'a' while true do s = s .. s end`,
    `return pcall(string.rep, 'a', 1e9)`,
    `local s, t = ('a'):rep(1e6), {} while true do pcall(function() t[#t + 1] = s .. #t end) end`,
    `local s = ('a'):rep(1e5) while true do hoard = {hoard, s .. 'b'} end`,
    `local s, t = ('a'):rep(1e6), {} for i = 1, 99 do t[i] = s end table.concat(t)`,
    `local s = ('a'):rep(1e7) local t, u = s .. 'b', s .. 'c' return s:upper()`,
  ])('runs out of memory: %s', (body) => {
    expect(failureOf(body)).toMatchObject({ kind: 'memory', ...HERE });
  });

  it.each([
    ['local function f(a, b, c, d) return 1 + f() end f()', /stack overflow/],
    ['local t = {} setmetatable(t, {__call = t}) t()', /stack overflow/],
    ['return setmetatable({}, {__index = function(t, k) return t[k] end}).x', /stack overflow/],
    [`local function f() string.gsub('a', '.', f) end f()`, /stack overflow/],
    ['local function f() table.sort({1, 2}, f) end f()', /stack overflow/],
    [`string.find(('a'):rep(300), ('a?'):rep(300))`, /too complex/],
    [`table.unpack(${LONG})`, /too many results/],
    ['table.unpack({}, 1, 9e5)', /too many results/],
    [`table.concat(${LONG})`, /invalid value/],
    [`table.concat({}, '', -2^53, 2^53)`, /invalid value/],
  ])('is an error: %s', (body, message) => {
    expect(failureOf(body)).toEqual({
      kind: 'error',
      message: expect.stringMatching(message),
      ...HERE,
    });
  });

  it.each([
    `assert((''):rep(1e15) == '')`,
    `local m = {__gc = ${SPIN}} setmetatable({}, m) collectgarbage() assert(m.__gc)`,
    `local m = {} setmetatable({}, m) m.__gc = ${SPIN} collectgarbage()`,
    'local function f() pcall(f) end f()',
    `local n = 0 table.sort(setmetatable({2, 1}, {__len = function() n = n * 1e9 + 2 return n end}))`,
  ])('never starts: %s', (body) => {
    expect(failureOf(body)).toBeNull();
  });

  it('leaves room for garbage, and for recursion of an ordinary depth', () => {
    expect(run(`for i = 1, 100 do local s = ('a'):rep(1e6) end`).failure).toBeNull();
    expect(
      value('local function f(n) return n == 0 and 0 or 1 + f(n - 1) end return f(2000)'),
    ).toBe(2000);
  });
});

describe('a failure', () => {
  it.each([
    [`error('no')`, 'no'],
    [`error('no', 0)`, 'no'],
    ['error(10 / 2)', '5'],
    ['error()', '(error object is a nil value)'],
    [
      `local t = setmetatable({}, {__tostring = ${SPIN}}) t.t = t error(t)`,
      '(error object is a table value)',
    ],
    [`error(select(2, pcall(function() error('no') end)))`, 'no'],
    ['local t = {} return t.a.b', "attempt to index a nil value (field 'a')"],
  ])('has its place apart from its message: %s', (body, message) => {
    expect(failureOf(body)).toEqual({ kind: 'error', message, ...HERE });
  });

  it('is placed at the caller for level 2', () => {
    expect(run(`local function f() error('no', 2) end\n\nf()`).failure).toMatchObject(HERE);
  });

  it.each(['a:1: b.lua', `${'é/'.repeat(40)}pet.lua`])('has the whole name of %s', (chunk) => {
    const vm = open();
    const failure = (source: string): unknown => vm.run(chunk, source, table(), 100).failure;
    expect(failure(`\nerror('no')`)).toEqual({ kind: 'error', message: 'no', chunk, line: 2 });
    expect(failure('\nx = = 1')).toEqual({
      kind: 'syntax',
      message: "unexpected symbol near '='",
      chunk,
      line: 2,
    });
  });

  it.each(['\x1bLuaT', `return ${'('.repeat(5000)}`])(
    'is one of syntax for bytecode and deep nesting (%#)',
    (source) => {
      expect(run(source).failure).toMatchObject({ kind: 'syntax', chunk: 'pet.lua' });
    },
  );
});
