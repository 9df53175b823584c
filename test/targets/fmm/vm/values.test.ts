import { describe, expect, it } from 'vitest';
import {
  LuaRaise,
  type LuaHandle,
  type LuaTable,
  type LuaValue,
} from '../../../../targets/fmm/simulation/vm.ts';
import { QUIET, compile, createVm, host, object, open, run, table, value } from './harness.ts';

const throwing = (error: unknown) => (): never => {
  throw error;
};

describe('values', () => {
  it.each<LuaValue>([
    undefined,
    true,
    false,
    0,
    -7,
    0.1,
    2 ** 53,
    -Infinity,
    NaN,
    '',
    'a\0b',
    '\ufeffé🐷',
    'é'.repeat(5000),
    new Map<string | number | boolean, LuaValue>([
      [1, 'a'],
      [2.5, false],
      [true, table({ x: 1 })],
    ]),
  ])('come back the same (%#)', (sent) => {
    expect(value('return sent', { sent })).toEqual(sent);
  });

  it('are UTF-8 in Lua', () => {
    expect(value(`return sent == 'é' and #sent`, { sent: 'é' })).toBe(2);
    expect(value(`return 'a\\255'`)).toBe('a\ufffd');
  });

  it('go through a list in order', () => {
    const list = new Map([3, 1, 2, 5, 4].map((n) => [n, n]));
    expect(value(`local s = '' for k in pairs(list) do s = s .. k end return s`, { list })).toBe(
      '12345',
    );
  });

  it('lose cycles, metatables and keys that are not plain', () => {
    const source = `local shared = {x = 1}
      local t = setmetatable({a = shared, b = shared, [{}] = 1}, {__pairs = error, __index = error})
      t.self = t shared.up = t return t`;
    expect(value(source)).toEqual(table({ a: table({ x: 1 }), b: table({ x: 1 }) }));
  });

  it.each([
    ['for i = 1, 100 do t = {t} end', /nested/],
    ['for i = 1, 30 do t = {t, t} end', /entries/],
    [`local s = ('a'):rep(1e6) for i = 1, 999 do t[i] = s end`, /too much work/],
  ])('are bounded: %s', (build, message) => {
    const failure = { message: expect.stringMatching(message), chunk: 'pet.lua', line: 2 };
    const take = host(() => undefined);
    expect(run(`local t = {} ${build}\ntake(t)`, { take }).failure).toMatchObject(failure);
    const vm = open();
    const callback = compile(vm, `\nreturn function() local t = {} ${build} return t end`);
    expect(vm.call(callback, [], 20_000).failure).toMatchObject(failure);
  });
});

describe('handles', () => {
  it('are the same for the same function, which they keep alive', () => {
    const vm = open();
    const both = value('\nlocal function f(n) return n + 1 end return {f, f}', {}, vm) as LuaTable;
    expect(both.get(1)).toEqual({ kind: 'function', line: 2 });
    expect(both.get(1)).toBe(both.get(2));
    run('collectgarbage()', {}, vm);
    expect(vm.call(both.get(1) as LuaHandle, [1], 100).value).toBe(2);
    expect(() => open().call(both.get(1) as LuaHandle, [], 100)).toThrow(/another Lua VM/);
  });

  it('keep one table', () => {
    const vm = open();
    const fields = table({ n: 1 });
    const kept = vm.keep(fields);
    fields.set('n', 10);
    run('kept.n = kept.n + 1 kept = nil collectgarbage()', { kept }, vm);
    expect(value('return kept.n', { kept }, vm)).toBe(2);
    expect(value('return kept', { kept }, vm)).toBe(kept);
  });
});

describe('the host', () => {
  it('has objects that look like tables and stay themselves', () => {
    const fields = { x: 1, gone: undefined, echo: host((self) => self) };
    const pet = object(fields);
    const source = `assert(type(pet) == 'table' and type(pet.echo) == 'function' and pet[1] == nil)
      assert(pet:echo() == pet and pet.echo == pet.echo and not getmetatable(pet))
      assert(not pcall(setmetatable, pet, {}))
      pet.x = pet.x + 1
      local keys = '' for key in pairs(pet) do keys = keys .. key end
      return {pet = pet, echo = pet.echo, keys = keys}`;
    const result = value(source, { pet }) as LuaTable;
    expect(result.get('pet')).toBe(pet);
    expect(result.get('echo')).toBe(fields.echo);
    expect(result.get('keys')).toBe('xecho');
    expect(fields.x).toBe(2);
  });

  it.each(['fail()', 'return fail()', 'return pet.x', 'pet.x = 1'])(
    'raises at the line of %s',
    (line) => {
      const raise = throwing(new LuaRaise('no'));
      const globals = { fail: host(raise), pet: { ...object({}), get: raise, set: raise } };
      expect(run(`\n${line}`, globals).failure).toEqual({
        kind: 'error',
        message: 'no',
        chunk: 'pet.lua',
        line: 2,
      });
      expect(value(`return select(2, pcall(function() ${line} end))`, globals)).toBe(
        'pet.lua:1: no',
      );
    },
  );

  it.each(['fail', 'print', 'math.random'])(
    'gets its own exception from %s, past pcall',
    (name) => {
      const bug = new TypeError('bug');
      const vm = open({ print: throwing(bug), random: throwing(bug) });
      const globals = { fail: host(throwing(bug)) };
      for (let i = 0; i < 300; i++) {
        expect(() => run(`while true do pcall(${name}) end`, globals, vm)).toThrow(bug);
      }
      expect(value('return 1', {}, vm)).toBe(1);
    },
  );

  it('knows its caller', () => {
    const vm = open();
    const places: unknown[] = [];
    const note = host(() => void places.push(vm.caller()));
    run('note()\npcall(note)', { note }, vm);
    expect(places).toEqual([1, 2].map((line) => ({ chunk: 'pet.lua', line })));
    expect(vm.caller()).toBeNull();
  });

  it('may call back into Lua, and close the VM, while it is called', () => {
    const vm = open();
    const attempt = host((callback) => vm.call(callback as LuaHandle, [], 50).failure?.kind);
    expect(value('return attempt(function() while true do end end)', { attempt }, vm)).toBe(
      'instructions',
    );
    expect(value(`close() return 'a' .. 1`, { close: host(() => void vm.close()) }, vm)).toBe('a1');
    expect(() => run('', {}, vm)).toThrow(/closed/);
  });
});

describe('memory', () => {
  it('stays flat over many callbacks, with lasting and passing hosts', () => {
    const vm = open();
    const pet = { ...object({}), get: (key: string) => host(() => key) };
    const tick = compile(
      vm,
      `return function(c) assert(c.pet:a() .. c.other.n == 'a' .. c.tick) end`,
    );
    const kilobytes = (): number =>
      value(`collectgarbage() return collectgarbage('count')`, {}, vm) as number;
    const before = kilobytes();
    for (let n = 0; n < 50_000; n++) {
      const { failure } = vm.call(tick, [table({ tick: n, pet, other: object({ n }) })], 20_000);
      if (failure) throw new Error(failure.message);
    }
    expect(kilobytes() - before).toBeLessThan(100);
  });

  it('is given back by a closed VM', () => {
    for (let n = 0; n < 200; n++) {
      const vm = createVm(QUIET);
      expect(value(`held = ('a'):rep(1e6) return print`, {}, vm)).toBeDefined();
      vm.close();
    }
  });
});
