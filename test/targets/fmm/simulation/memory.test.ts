import { describe, expect, it } from 'vitest';
import type { PetRun } from '../../../support/pets.ts';
import { printed, running, sensor } from './lua.ts';

const MEMORIES = `memories = { i = 'integer', n = 'NUMBER', b = 'boolean', s = { type = 'string' },
  u = 'uuid', p = 'position' }`;

const using = (body: string, ticks = 1): PetRun =>
  running([sensor('a', `local m = c.memory ${body}`, MEMORIES)]).to(ticks);

describe('memories', () => {
  it('hold each type, by colon or dot, and by short or full name', () => {
    const run = using(`m:set('i', -2.9) m.set('n', 0.5) m:set('b', false) m:set('fmm:s', 'x')
      m:set('u', c.entity.uuid)
      print(m:get('i'), m.get('n'), m:get('b'), m:contains('b'), m:get('s'), m:get('u') == c.entity.uuid)
      m:forget('b') print(m:get('b'), m:contains('b'))`);
    expect(printed(run)).toEqual(['-2 0.5 false true x true', 'nil false']);
  });

  it('give a new table for a position, with its four fields alone', () => {
    const run = using(`m:set('p', { world = 'w', x = 1, y = 2, z = 3, yaw = 4 })
      m:get('p').x = 9 local p = m:get('p') print(p.world, p.x, p.yaw)`);
    expect(printed(run)).toEqual(['w 1 nil']);
    expect(run.memory('p')).toBe('1, 2, 3');
  });

  it.each([
    [`m:get('other')`, 'is not declared'],
    [`m:set('i', nil)`, 'use forget'],
    [`m:set('i', 'x')`, 'holds an integer, but is given a string'],
    [`m:set('b', 1)`, 'holds a boolean'],
    [`m:set('u', 'nobody')`, 'holds a uuid'],
    [`m:set('p', { x = 1, y = 2, z = 3 })`, 'needs a world'],
    [`m:set('i', 1, 0)`, 'ttl has to be'],
  ])('refuse %s', (code, message) => {
    expect(using(code).named('error')).toEqual([expect.stringContaining(message)]);
  });

  it('expire on the tick that the ttl names, unless set again without one', () => {
    const run = using(
      `if c.tick == 0 then m:set('i', 1, 2) m:set('n', 1, 2) m:set('n', 2) end
      print(m:get('i'), m:get('n'))`,
    );
    expect(run.report.memories[0]).toEqual({ name: 'i', type: 'integer', text: '1', expires: 2 });
    expect(printed(run.to(3))).toEqual(['1 2', '1 2', 'nil 2']);
  });

  it('are pooled across modules, and start empty in a new program', () => {
    const run = running(
      [
        sensor('a', `c.memory:set('i', (c.memory:get('i') or 0) + 1)`, MEMORIES),
        sensor('b', `print(c.memory:get('i'))`),
      ],
      { changes: [[2, 'wild', true]] },
    );
    expect(printed(run.to(3))).toEqual(['1', '2', '1']);
  });
});
