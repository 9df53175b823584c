import { describe, expect, it } from 'vitest';
import { moduleOf } from '../../../support/pets.ts';
import { MOVES, behavior, printed, running, sensor } from './lua.ts';

/** Callbacks that print their names. The behavior wants to run from one tick until another. */
function traced(name: string, from: number, until: number): string {
  const say = (text: string): string => `print(c.tick, '${name}', ${text})`;
  return `can_start = function(c) return c.tick >= ${from} and c.tick < ${until} end,
    start = function(c) ${say(`'start'`)} end,
    stop = function(c, reason) ${say('reason')} end`;
}

const gaps = (ticks: number[]): number[] =>
  ticks.slice(1).map((tick, index) => tick - (ticks[index] ?? 0));

describe('a tick', () => {
  it('runs sensors, then starts, then can_continue and tick', () => {
    const callbacks = ['can_start', 'start', 'can_continue', 'tick', 'stop'].map(
      (name) => `${name} = function(c) print('${name}') return c.tick < 1 end`,
    );
    const run = running([behavior('a', callbacks.join()), sensor('b', `print('sense')`)]).to(2);
    expect(printed(run).join(' ')).toBe(
      'sense can_start start can_continue tick sense can_continue stop',
    );
  });

  it('lets can_start decide where there is no can_continue', () => {
    const run = running([behavior('a', traced('a', 2, 5))]).to(9);
    expect(printed(run)).toEqual(['2 a start', '5 a completed']);
  });

  it('can start and stop a behavior, without its tick', () => {
    const fields = `can_continue = function() return false end, tick = function() print(1) end`;
    const run = running([behavior('a', fields)]).to(1);
    expect([run.timed('enter'), run.timed('exit'), printed(run)]).toEqual([['a@0'], ['a@0'], []]);
  });
});

describe('arbitration', () => {
  it('stops the displaced, with its controls, before the winner starts, and resumes it a tick later', () => {
    const run = running([
      behavior(
        'low',
        `priority = 20, ${MOVES}, start = function(c) print(c.tick, 'low start') end,
        stop = function(c, reason) c.pet:stop() print(c.tick, 'low', reason) end`,
      ),
      behavior('high', `priority = 10, controls = { 'LOOK' }, ${traced('high', 3, 6)}`),
    ]).to(5);
    expect(run.report).toMatchObject({ preemption: { tick: 3, winner: 'high', losers: ['low'] } });
    expect(run.report.holders).toEqual({ look: 'high' });
    expect(run.report.answers.get('low')).toEqual({ tick: 4, answer: true, blocker: 'high' });
    expect(printed(run.to(9))).toEqual([
      '0 low start',
      '3 low preempted',
      '3 high start',
      '6 high completed',
      '7 low start',
    ]);
    expect(run.problems).toEqual([]);
  });

  it('breaks a tie by id, whatever the order in the file, and drops a fraction', () => {
    const run = running([
      behavior('b', `priority = 5.1, ${MOVES}`),
      behavior('a', `priority = 5.9, ${MOVES}, ${traced('a', 2, 9)}`),
    ]);
    expect(run.watch(3, ({ active }) => active.join())).toEqual(['b', 'b', 'a']);
  });

  it('takes controls all or not at all, and never holds up a behavior with none', () => {
    const run = running([
      behavior('a', `priority = 1, controls = { 'look' }`),
      behavior('b', `priority = 2, ${MOVES}, ${traced('b', 1, 9)}`),
      behavior('c', `priority = 3, controls = { 'move' }`),
      behavior('d', 'priority = 4'),
    ]).to(5);
    expect(run.active).toEqual(['a', 'c', 'd']);
    expect(run.named('exit')).toEqual([]);
  });

  it('displaces several at once, in their order', () => {
    const run = running([
      behavior('a', `priority = 3, controls = { 'move' }`),
      behavior('b', `priority = 2, controls = { 'look' }`),
      behavior('c', `priority = 1, ${MOVES}, ${traced('c', 1, 9)}`),
    ]).to(2);
    expect(run.timed('exit')).toEqual(['b@1', 'a@1']);
  });

  it('halts the body and clears the target after a stop', () => {
    const tick = `tick = function(c) c.pet:steer_to(c.pet.anchor, 0.25)
      c.actuator:set_target(c.perception:nearest_player(99)) end`;
    const run = running([
      behavior('a', `controls = { 'move', 'look', 'target' }, ${tick}, ${traced('a', 0, 3)}`),
      sensor('b', `print(c.perception:current_target() ~= nil)`),
    ]).to(4);
    const { creature } = run.world;
    expect(printed(run).at(-2)).toBe('true');
    expect(run.to(9).world.creature).toEqual(creature);
    expect(printed(run).at(-1)).toBe('false');
  });

  it('tells a behavior that its program was replaced, or its body removed', () => {
    const tick = `tick = function(c) if c.tick == 4 then c.entity:remove() end end`;
    const run = running([behavior('a', `${tick}, ${traced('a', 0, 99)}`)], {
      changes: [[2, 'wild', true]],
    }).to(9);
    expect(printed(run)).toEqual([
      '0 a start',
      '2 a program_replaced',
      '2 a start',
      '4 a entity_removed',
    ]);
  });
});

describe('intervals', () => {
  const probes = (interval: number, seed: number): number[] => {
    const fields = `probe_interval = ${interval}, can_start = function(c) print(c.tick) return false end`;
    return printed(running([behavior('a', fields)], { seed }).to(600)).map(Number);
  };

  it('probes on a grid whose phase is the pet’s own, and at least every 200 ticks', () => {
    expect(new Set(gaps(probes(10, 1)))).toEqual(new Set([10]));
    expect(gaps(probes(5000, 1))).toEqual([200, 200]);
    const firsts = [1, 2, 3, 4, 5].map((seed) => probes(10, seed)[0] ?? 99);
    expect(new Set(firsts).size).toBeGreaterThan(1);
    expect(Math.max(...firsts)).toBeLessThan(10);
  });

  it('ticks a running behavior on every tick', () => {
    const fields = 'probe_interval = 10, tick = function(c) print(c.tick) end';
    const ticks = printed(running([behavior('a', fields)]).to(40)).map(Number);
    expect(new Set(gaps(ticks))).toEqual(new Set([1]));
  });

  it('runs a sensor at once, and then on its grid', () => {
    const fields = `sensors = { ai.sensor { id = 'a', interval = 7, sense = function(c) print(c.tick) end } }`;
    const ticks = printed(running([moduleOf('a', fields)]).to(50)).map(Number);
    expect(ticks[0]).toBe(0);
    expect(ticks[1]).toBeLessThanOrEqual(7);
    expect(new Set(gaps(ticks.slice(1)))).toEqual(new Set([7]));
  });
});

describe('a failing callback', () => {
  it.each(['start', 'can_continue', 'tick'])(
    '%s stops the behavior, which is tried on the next tick, and is logged once',
    (callback) => {
      const run = running([
        behavior(
          'a',
          `probe_interval = 10, stop = function(c, reason) print(reason) end,
          ${callback} = function() error('oops') end`,
        ),
      ]).to(30);
      expect(new Set(printed(run))).toEqual(new Set(['callback_failed']));
      expect(new Set(gaps(run.all('enter').map(({ tick }) => tick)))).toEqual(new Set([1]));
      expect(run.all('error')).toMatchObject([
        { name: `a.${callback} failed: oops.`, why: 'a.lua, line 2' },
      ]);
    },
  );

  it.each([
    ['error("oops")', 'callback-failed'],
    ['return nil', 'not-boolean'],
    ['return 1', 'not-boolean'],
    ['return {}', 'not-boolean'],
  ])('can_start with %s neither starts nor stops', (body, code) => {
    const fields = `can_start = function() ${body} end, stop = function() print('stop') end`;
    const run = running([behavior('a', fields)]).to(5);
    expect([run.named('enter'), printed(run)]).toEqual([[], []]);
    expect(run.problems).toMatchObject([{ code, place: { file: 'a.lua', line: 1 } }]);
    expect(run.report.answers.get('a')?.answer).toBe('failed');
  });

  it('runs again as a sensor', () => {
    const run = running([sensor('a', `print(c.tick) error('oops')`)]).to(3);
    expect([printed(run), run.problems.length]).toEqual([['0', '1', '2'], 1]);
  });
});

describe('the budget of 32 callbacks', () => {
  const sensors = (many: number, interval: number): string =>
    `sensors = (function() local all = {} for n = 1, ${many} do all[n] = ai.sensor {
      id = 's' .. n, interval = ${interval}, sense = function(c) c.memory:set('last', n) end }
    end return all end)(), memories = { last = 'integer' }`;

  it('leaves the rest for the next tick', () => {
    const run = running([moduleOf('a', sensors(40, 100_000))]);
    expect(run.watch(2, () => [run.report.callbacks, run.memory('last')])).toEqual([
      [32, '32'],
      [8, '40'],
    ]);
    expect(run.problems).toMatchObject([{ code: 'callback-budget' }]);
  });

  it('gives the controls back when a start is skipped', () => {
    const run = running([
      moduleOf('a', sensors(31, 100_000)),
      behavior('b', `${MOVES}, ${traced('b', 0, 9)}`),
    ]).to(1);
    expect(run.report.holders).toEqual({});
    expect(printed(run.to(2))).toEqual(['1 b start']);
  });

  it('loses a skipped stop', () => {
    const run = running([
      moduleOf('a', sensors(31, 1)),
      behavior('b', `can_continue = function() return false end, stop = function() print(1) end`),
    ]).to(1);
    expect([run.timed('exit'), printed(run)]).toEqual([['b@0'], []]);
    expect(run.named('warning').join()).toContain('b.stop was lost');
  });
});

it('meters each callback’s last and highest instruction count', () => {
  const run = running([sensor('a', 'for n = 1, c.tick == 0 and 1000 or 10 do end')]).to(2);
  const { last = 0, most = 0 } = run.report.meters.get('a.sense') ?? {};
  expect(most).toBeGreaterThan(1000);
  expect(last).toBeGreaterThan(10);
  expect(last).toBeLessThan(40);
});
