import { describe, expect, it } from 'vitest';
import { poseOf } from '../../../../targets/fmm/simulation/showing.ts';
import { animation, blockbenchClips } from '../../../support/blockbench.ts';
import { printed, ticking, type Options } from './lua.ts';

const [IDLE, WALK] = [animation('idle', { leg: 0, head: 5 }), animation('walk', { leg: 30 })];
const GO = 'pet:steer_to({ x = 40, y = 64, z = 0 }, 0.25)';
const at = (tick: number, name: string) =>
  `if c.tick == ${tick} then print(pet:play_animation('${name}')) end `;

function pet(animations: object[], body: string, options: Options = {}) {
  const clips = blockbenchClips(...animations);
  const run = ticking(body, { clips, given: { creature: [-10, 0] }, ...options });
  const boneAt = (tick, node) =>
    poseOf(clips.skeleton, run.to(tick + 1).report.showing).nodes[node];
  return {
    run,
    boneAt,
    /** In degrees about Blockbench's X. */
    legAt(tick: number) {
      const [x, , , w] = boneAt(tick, 0).rotation;
      return Math.round((-360 / Math.PI) * Math.atan2(x, w) * 100) / 100 + 0;
    },
  };
}

describe('an animation that a module plays', () => {
  it.each([
    ['adds to the walk', {}, 70],
    ['replaces it with Override', { override: true }, 40],
    ['adds by its blend weight', { blend_weight: '0.5' }, 50],
    ['replaces it by its blend weight', { override: true, blend_weight: 0.5 }, 20],
    ['does nothing with no length', { length: 0, override: true }, 30],
  ])('%s', (_, more, degrees) => {
    const { legAt } = pet([IDLE, WALK, animation('run', { leg: 40 }, more)], GO + at(10, 'run'));
    expect([9, 10, 29, 30].map(legAt)).toEqual([30, degrees, degrees, 30]);
  });

  it('adds angles axis by axis, adds positions and multiplies scales', () => {
    const keyed = (name, turn, place, size) =>
      animation(name, { head: turn, 'head.position': place, 'head.scale': size });
    const base = keyed('idle', [50, 0, 0], [1, 2, 3], [2, 2, 2]);
    const layered = pet([base, keyed('nod', [0, 40, 0], [4, 0, 0], [3, 1, 1])], at(1, 'nod'));
    const summed = pet([keyed('idle', [50, 40, 0], [5, 2, 3], [6, 2, 2])], '');
    for (const path of ['rotation', 'translation', 'scale'])
      expect([...layered.boneAt(2, 1)[path]]).toEqual(
        [...summed.boneAt(2, 1)[path]].map((value) => expect.closeTo(value, 5)),
      );
  });

  it('with Override resets the whole of a bone that it keys, and leaves the others to the base', () => {
    const body = GO + at(10, 'hop');
    const hop = (bone) => animation('hop', { [`${bone}.position`]: [0, 1, 0] }, { override: true });
    expect(['leg', 'head'].map((bone) => pet([WALK, hop(bone)], body).legAt(12))).toEqual([0, 30]);
  });

  it('is not ended by asking for idle, and the log says so', () => {
    const { run, legAt } = pet(
      [IDLE, WALK, animation('run', { leg: 40 })],
      GO + at(5, 'run') + at(10, 'idle'),
    );
    expect(legAt(20)).toBe(70);
    expect(run.all('animation').map(({ tick, name, why }) => `${tick} ${name}: ${why}`)).toEqual([
      '0 walk: automatic',
      '5 run: by probe.tick, added to walk',
      '10 idle: by probe.tick, under run',
      '10 walk: automatic, under run',
    ]);
    expect(run.problems).toMatchObject([
      { code: 'layered-animation', message: expect.stringMatching(/Override.* leg.* leaves head/) },
    ]);
  });

  it('holds its last frame on a model with no base', () => {
    const open = animation('open', {
      leg: {
        keys: [
          [0, 0],
          [1, 20],
        ],
      },
    });
    expect([10, 19, 99].map(pet([open], at(0, 'open')).legAt)).toEqual([10, 19, 19]);
  });

  it('keeps an attack from playing, but follows one', () => {
    const clips = [IDLE, animation('attack', { leg: 1 }), animation('sit', { leg: 2 })];
    const body = at(0, 'attack.bite') + at(2, 'sit') + at(4, 'attack') + at(30, 'attack');
    expect([1, 3, 5, 31].map(pet(clips, body).legAt)).toEqual([1, 2, 2, 1]);
  });
});

describe('names', () => {
  it('are lowered in the request, and not in the model', () => {
    const clips = ['Idle', 'Walk', 'Sniff', 'sit'].map((name) => animation(name, { leg: 9 }));
    const { run, legAt } = pet(clips, GO + at(1, 'sniff') + at(3, 'SIT') + at(4, 'Sniff'));
    expect(legAt(2)).toBe(0);
    expect(printed(run.to(5))).toEqual(['false', 'true', 'true']);
    expect(run.problems.map(({ message }) => message)).toEqual([
      expect.stringMatching(/"idle" in lower case.*"Idle"/),
      expect.stringMatching(/"walk" in lower case.*"Walk"/),
      expect.stringMatching(/no animation "sniff".*"Sniff".*capitals/),
    ]);
  });
});

describe('the base layer', () => {
  it('walks at any speed, with a smooth fade of five ticks each way', () => {
    const { legAt } = pet(
      [IDLE, WALK],
      'pet:steer_to(pet.anchor, c.tick >= 10 and c.tick < 20 and 0.01 or 0)',
    );
    expect([9, 10, 11, 12, 13, 14, 20, 24].map(legAt)).toEqual([
      0, 3.12, 10.56, 19.44, 26.88, 30, 26.88, 0,
    ]);
  });

  it('fades from the pose that was seen, when a fade is cut short', () => {
    const { legAt } = pet(
      [IDLE, WALK],
      'pet:steer_to(pet.anchor, (c.tick == 10 or c.tick == 11) and 1 or 0)',
    );
    expect([11, 12].map(legAt)).toEqual([10.56, 9.46]);
  });

  it('does not walk for going straight up', () => {
    const { run } = pet([IDLE, WALK], 'c.actuator:steer_flight(0, 0.2, 0)', {
      locomotion: 'FLYING',
    });
    expect(run.to(9).timed('animation')).toEqual(['idle@0']);
  });

  it('plays spawn to its end first', () => {
    const { run, legAt } = pet([IDLE, WALK, animation('spawn', { leg: 7 })], GO);
    expect([19, 20].map(legAt)).toEqual([7, 30]);
    expect(run.timed('animation')).toEqual(['spawn@0', 'walk@20']);
  });

  it('plays a long idle once after standing for a while, under either name', () => {
    for (const name of ['idle.long', 'long_idle']) {
      const { run } = pet([IDLE, animation(name, { leg: 7 }, { loop: 'loop' })], '');
      const [, long, after] = run.to(430).all('animation');
      expect(long.tick).toBeGreaterThanOrEqual(200);
      expect([long.name, after.name, after.tick - long.tick]).toEqual([name, 'idle', 20]);
    }
  });

  it.each([
    [['swim', 'idle.swim'], '', ['idle.swim@0', 'swim@5']],
    [['paddle'], 'swimming: { animation: paddle }', ['idle@0', 'paddle@5']],
    [[], '', ['idle@0', 'walk@5']],
  ])('swims with %j', (names, species, played) => {
    const clips = [IDLE, WALK, ...names.map((name) => animation(name, { leg: 1 }))];
    const body = 'if c.tick >= 5 then pet:steer_to({ x = 2, y = 63, z = 0 }, 0.1) end';
    const given = { water: [0, 0], creature: [0, 0] } as const;
    const { run } = pet(clips, body, { locomotion: 'AQUATIC', species, given });
    expect(run.to(9).timed('animation')).toEqual(played);
  });

  it('carries a rider, who takes the body from the behaviors', () => {
    const clips = [IDLE, WALK, animation('ride', { leg: 1 }), animation('idle.ride', { leg: 2 })];
    const riding = (species) =>
      pet(clips, '', {
        species,
        given: { creature: [0, 0], owner: [1, 0] },
        changes: [[3, 'ridden', true]],
      }).run.to(20);
    const ridden = riding('body: HORSE\nriding: { speed: 0.3 }');
    expect([ridden.named('animation'), ridden.active]).toEqual([['idle', 'ride', 'idle.ride'], []]);
    expect(riding('').named('animation')).toEqual(['idle']);
  });
});

it('death fades in from what was seen, refuses all else, and removes the model', () => {
  const clips = [IDLE, animation('sit', { leg: 32 }), animation('death', { leg: 0 })];
  const { run, legAt } = pet(clips, at(0, 'sit') + at(5, 'death') + at(6, 'sit'));
  expect([4, 5, 6, 8].map(legAt)).toEqual([32, 27, 16, 0]);
  expect([25, 26].map((tick) => run.to(tick).report.showing.isGone)).toEqual([false, true]);
  expect(printed(run)).toEqual(['true', 'true', 'false']);
  expect(run.timed('effect')).toEqual(['model removed@25']);
  expect(run.problems.map(({ code }) => code)).toContain('fatal-animation');
});

it('a glow loops over the base until another animation takes its place', () => {
  const clips = [IDLE, animation('glow', { leg: 4 }), animation('sit', { leg: 8 })];
  const { legAt } = pet(clips, `pet:set_glow(9, 'HEAD', 'glow') ${at(50, 'sit')}`);
  expect([45, 55, 75].map(legAt)).toEqual([4, 8, 0]);
});
