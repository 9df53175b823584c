import { NO_SETTINGS } from '../../../runtime/clips/settings.ts';
import { petSetup } from '../../support/pets.ts';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { Crowd } from '../../../engine/sandbox/crowd.ts';
import { Recording } from '../../../engine/sandbox/recording.ts';
import { REEL_TICKS } from '../../../engine/sandbox/reel.ts';
import { graphRun } from '../../../engine/sandbox/simulation.ts';
import { segueJson } from '../../support/command-line.ts';
import { SAMPLE, framesAt } from '../../support/creatures.ts';
import { SAMPLE_FOLDER } from '../../support/data.ts';
import { builtFrom, pupSet } from '../../support/gltf.ts';
import { character } from '../../support/kettle.ts';
import { sampleSetup } from '../../support/sandbox.ts';

const pup = await pupSet();
const runOf = (document, skeleton = pup.skeleton) =>
  graphRun(document, 'flagged', clipRig(clipSetOf(skeleton, document.model)));
const [animal, companion] = ['animal', 'companion'].map((style) => runOf(builtFrom(pup, style)));
const kettle = await character().then(({ document, set }) => runOf(document, set.skeleton));
const WOLF = { guests: [{ file: 'wolf.glb', count: 1, hunts: true }] };

function lived(run, scenario, seconds, guests = []) {
  const crowd = new Crowd({ ...run, guests, scenario: { seed: 1, changes: [], ...scenario } });
  const [logs, closest] = [crowd.members.map(() => []), []];
  while (crowd.tick < 20 * seconds) {
    crowd.step().forEach(({ log }, index) => logs[index].push(...log));
    const places = crowd.members.map(({ simulation }) => simulation.world.creature);
    closest.push(
      Math.min(
        ...places.flatMap(([x, y], one) =>
          places.slice(one + 1).map(([otherX, otherY]) => Math.hypot(x - otherX, y - otherY)),
        ),
      ),
    );
  }
  const entered = logs.map((log) => log.filter(({ type }) => type === 'enter'));
  expect(logs.flat().filter(({ type }) => type === 'error')).toEqual([]);
  return {
    crowd,
    logs,
    entered,
    closest,
    worlds: crowd.members.map(({ simulation }) => simulation.world),
  };
}

describe('a herd', () => {
  it('keeps its spacing, and grazes out of step', () => {
    const { entered, closest } = lived(animal, { count: 8 }, 180);
    expect(closest.filter((gap) => gap < 0.4).length / closest.length).toBeLessThan(0.02);
    const firstMeals = entered.map((own) => own.find(({ name }) => name === 'eat').tick);
    const flickers = entered.flatMap((own) =>
      own.filter(({ tick }, index) => tick - own[index - 1]?.tick < 4),
    );
    expect(flickers.length / entered.flat().length).toBeLessThan(0.15);
    expect(new Set(firstMeals).size).toBe(8);
  });

  it('flees together from a threat that only some of it can see, and calms down', () => {
    const { entered } = lived(
      animal,
      {
        count: 8,
        changes: [
          { tick: 2, set: 'threat', to: [2, 2] },
          { tick: 100, set: 'threat', to: null },
        ],
      },
      30,
    );
    const flights = entered.map((own) => own.find(({ name }) => name === 'flee'));
    expect(Math.max(...flights.map(({ tick }) => tick))).toBeLessThan(8);
    expect(flights.some(({ why }) => why.includes('alarm'))).toBe(true);
    expect(entered.map((own) => own.at(-1).name)).not.toContain('flee');
  });

  it('is hunted by a guest, which eats what it brings down', () => {
    const { entered, logs } = lived(animal, { count: 6, ...WOLF }, 150, [animal]);
    expect(entered[6].map(({ name }) => name).join()).toMatch(/hunt.*eat/);
    const falls = logs.map((log) =>
      log.filter(({ name }) => name === 'fallen').map(({ why }) => why),
    );
    expect([falls.find(({ length }) => length > 1)?.slice(0, 2), falls[6]]).toEqual([
      ['to true', 'to false'],
      [],
    ]);
    expect(lived(animal, { count: 6, ...WOLF }, 1, [null]).worlds).toHaveLength(6);
  });
});

describe('a companion', () => {
  it('does many things at uneven times, keeps up with a walking owner, and sleeps at night', () => {
    const changes = [
      { tick: 0, set: 'owner', to: [-9, 2] },
      { tick: 2400, set: 'ownerMoves', to: [0.8, 0] },
      { tick: 2800, set: 'ownerMoves', to: null },
      { tick: 3600, set: 'night', to: true },
    ];
    const { entered, worlds } = lived(companion, { count: 3, changes }, 240);
    expect(entered.flat().map(({ name }) => name)).toEqual(
      expect.arrayContaining(['Look', 'Potter', 'Rest', 'Follow']),
    );
    expect(entered.map((own) => own.at(-1).name)).toEqual(['Sleep', 'Sleep', 'Sleep']);
    expect(new Set(entered.map((own) => own[2].tick)).size).toBe(3);
    for (const {
      creature: [x, y],
    } of worlds)
      expect(Math.hypot(x - 7, y - 2)).toBeLessThan(7);
  });

  it('is taken from its brain while it is driven, and only the one that is meant', () => {
    const changes = [
      { tick: 0, set: 'owner', to: null },
      { tick: 0, set: 'creatureMoves', to: [0, 2], of: 1 },
    ];
    const { worlds, logs } = lived(companion, { count: 2, changes }, 1.5);
    expect([worlds[0].creature, worlds[1].creature[1] > 5]).toEqual([[-11, 2], true]);
    expect(logs[1].some(({ why, name }) => why === 'it is being driven' && name === 'run')).toBe(
      true,
    );
  });
});

it('drives a character by its speed, and its root motion moves it in the world', () => {
  const changes = [
    { tick: 0, set: 'creatureMoves', to: [2, 0] },
    { tick: 60, set: 'creatureMoves', to: null },
  ];
  const [{ creature, values }] = lived(kettle, { changes }, 5).worlds;
  expect([creature[0] + 11, values.speed]).toEqual([expect.closeTo(5.5, -0.3), 0]);
});

it('goes back and takes changes from checkpoints, just as it would from the start', () => {
  const runs = [
    [{ ...animal, guests: [kettle] }, [null, null], WOLF],
    [companion, [null], {}],
    [kettle, [null], {}],
    ...['mouse', 'scavenger', 'forager'].map((name) => [sampleSetup(name), [framesAt(SAMPLE)], {}]),
  ];
  const change = fc
    .tuple(
      fc.nat(700),
      fc.constantFrom(
        ['night', true],
        ['threat', [-9, 3]],
        ['threat', null],
        ['creatureMoves', [1, 1]],
        ['creatureMoves', null],
        ['pickedUp', true],
        ['hunger', 0.9],
      ),
    )
    .map(([tick, [set, to]]) => ({ tick, set, to }));
  const seen = ({ snapshots, placements, log, others, timeline }) => [
    snapshots,
    placements,
    log,
    timeline.opening,
    others.map((other) => [other.snapshots, other.placements]),
  ];
  for (const [run, frames, company] of runs)
    fc.assert(
      fc.property(
        fc.array(fc.tuple(change, fc.nat(3), fc.nat(1)), { minLength: 2, maxLength: 4 }),
        (steps) => {
          const setupWith = (changes) => ({
            ...run,
            scenario: { seed: 3, count: 2, ...company, changes },
          });
          const kept = new Recording(setupWith([]), frames);
          kept.reelAt(4 * REEL_TICKS);
          steps.forEach(([, reel, watched], index) => {
            const changes = steps.slice(0, index + 1).map(([one]) => one);
            kept.follow(changes);
            expect(seen(kept.reelAt(reel * REEL_TICKS, watched))).toEqual(
              seen(new Recording(setupWith(changes), frames).reelAt(reel * REEL_TICKS, watched)),
            );
          });
        },
      ),
      { seed: 1, numRuns: 3, endOnFailure: true, includeErrorInReport: true },
    );
}, 30_000);

it('runs no earlier tick again for a late change', () => {
  const recording = new Recording(sampleSetup('mouse'), [null]);
  recording.reelAt(20 * REEL_TICKS);
  const step = vi.spyOn(Crowd.prototype, 'step');
  recording.follow([
    ...sampleSetup('mouse').scenario.changes,
    { tick: 20 * REEL_TICKS + 5, set: 'night', to: true },
  ]);
  expect(recording.reelAt(20 * REEL_TICKS).snapshots[5].values.night).toBe(true);
  expect(step).toHaveBeenCalledTimes(REEL_TICKS);
  step.mockRestore();
});

it('runs several creatures from the command line, the same each time', async () => {
  const run = async () =>
    (
      await segueJson(
        'simulate',
        join(SAMPLE_FOLDER, 'forager.segue.json'),
        '--ticks',
        '100',
        '--count',
        '3',
      )
    ).json.log;
  const log = await run();
  expect([...new Set(log.map(({ creature }) => creature))]).toEqual([0, 1, 2]);
  expect(await run()).toEqual(log);
});

it('lets a Lua pet find the middle of its kin', () => {
  const text = `return ai.module { id = 'fmm:pet/huddle', revision = 1, behaviors = { ai.behavior {
    id = 'fmm:pet/huddle', priority = 1, controls = {}, can_start = function() return true end, tick = function() end,
    start = function(c) print(c.pet:kin_center(10, 3) ~= nil, c.pet:kin_center(10, 4) ~= nil, c.pet:kin_center(0, 1).x) end } } }`;
  const pet = {
    species: { name: 'a.pet.yml', text: 'model: a\nbehaviors:\n  - huddle\n' },
    modules: [{ name: 'huddle.lua', text }],
  };
  const crowd = new Crowd({ ...petSetup(pet), scenario: { seed: 1, count: 3, changes: [] } });
  const printed = Array.from({ length: 5 }, () => crowd.step()[0].log)
    .flat()
    .filter(({ type }) => type === 'print');
  crowd.close();
  expect(printed[0].name).toMatch(/^true\s+false\s+-11/);
});

it('gives a companion that has no idle a pose to hold', () => {
  const skeleton = {
    ...pup.skeleton,
    animations: pup.skeleton.animations.filter(({ name }) => name === 'walk'),
  };
  const document = builtFrom(clipSetOf(skeleton, NO_SETTINGS), 'companion');
  expect(document.model.madeClips).toMatchObject([{ name: 'stand', of: 'walk' }]);
  const { logs } = lived(
    runOf(document, skeleton),
    { changes: [{ tick: 0, set: 'owner', to: null }] },
    1,
  );
  expect(logs[0].filter(({ type }) => type === 'enter').map(({ name }) => name)).toEqual(['Stay']);
  expect(JSON.stringify(document.controller.actions[0])).toMatch(/"clip":"stand".*"at":\[0\]/);
});
