import { describe, expect, it } from 'vitest';
import { PetRun, petOf } from '../../../support/pets.ts';
import { printed, running, sensor, shown } from './lua.ts';

const RUNAWAYS = [
  ['an endless loop', 'while true do end', /instructions/],
  [
    'an endless loop in pcall',
    'while true do pcall(function() while true do end end) end',
    /instructions/,
  ],
  ['an endless pattern', `('a'):rep(200):find(('a-'):rep(30) .. 'b')`, /too much work/],
  ['a memory grab', `local text = 'x' while true do text = text .. text end`, /memory/],
  ['endless recursion', 'local function down() return 1 + down() end down()', /instructions|stack/],
] as const;

const HEALTHY = sensor('healthy', `print(('tick %d'):format(c.tick))`);

describe.each(RUNAWAYS)('%s', (_, code, message) => {
  const stopped = (kind: string): object[] => [
    {
      code: kind,
      message: expect.stringMatching(message) as string,
      place: { file: 'bad.lua', line: 3 },
    },
  ];

  it('is stopped in a callback, while other modules go on', () => {
    const run = running([sensor('bad', `\n\n${code}\n`), HEALTHY]).to(3);
    expect(run.problems).toMatchObject(stopped('callback-failed'));
    expect(printed(run)).toEqual(['tick 0', 'tick 1', 'tick 2']);
  });

  it('is stopped at the top level, and the module is skipped', () => {
    const run = running([{ name: 'bad.lua', text: `\n\n${code}` }, HEALTHY]).to(2);
    expect(run.problems.slice(0, 1)).toMatchObject(stopped('module-failed'));
    expect(printed(run)).toEqual(['tick 0', 'tick 1']);
  });
});

it('stops a hoard that grows from tick to tick, while other modules go on', () => {
  const hoarder = sensor('bad', `hoard = { hoard, ('x'):rep(2 ^ 22) }`);
  const run = running([hoarder, HEALTHY]).to(20);
  expect(run.named('error')).toEqual(['bad.sense failed: used more than 32 MB of memory.']);
  expect(printed(run)).toHaveLength(20);
});

it('gives a module no way out, and globals of its own', () => {
  expect(shown('io, os, require, load, dofile, debug, package, coroutine, luajava')).toBe(
    Array(9).fill('nil').join(' '),
  );
  const run = running([sensor('a', 'mine = 1'), sensor('b', 'print(mine)')]).to(1);
  expect(printed(run)).toEqual(['nil']);
});

it('keeps a flood of prints out of the log', () => {
  expect(printed(running([sensor('a', 'for n = 1, 500 do print(n) end')]).to(1))).toHaveLength(20);
});

it('gives the same run for the same seed, and another for another', () => {
  const trace = (seed: number): unknown => {
    const run = new PetRun(petOf('locomotion: FLYING'), { seed });
    return [run.watch(600, () => [...run.world.creature, run.report.height]), run.entries];
  };
  expect(trace(7)).toEqual(trace(7));
  expect(trace(7)).not.toEqual(trace(8));
});
