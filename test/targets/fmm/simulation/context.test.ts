import { describe, expect, it } from 'vitest';
import { behavior, distanceFrom, printed, running, sensor, shown, ticking } from './lua.ts';

const given = { creature: [0, 0], owner: [3, 4], threat: [1, 0] } as const;
const PLAYER = 'c.perception:nearest_player(8)';

describe('c.perception', () => {
  it('finds the player within a range, also for a wild pet', () => {
    const found = `c.perception:nearest_player(4), ${PLAYER}.is_player, xyz(${PLAYER}:get_eye_location())`;
    expect(shown(found, { given: { ...given, wild: true } })).toBe('nil true 3,65.62,4');
    expect(shown('c.perception:nearest_player(0)')).toContain('above 0');
  });

  it('sees an entity, or its uuid', () => {
    const seen = [PLAYER, `${PLAYER}.uuid`, `'nobody'`].map((it) => `c.perception:can_see(${it})`);
    expect(shown(seen.join(), { given })).toBe('true true false');
  });

  it('reports the way to a destination, and being stuck on it', () => {
    const run = ticking(
      `local way = c.perception:navigation()
      print(way.destination_active, way.consecutive_stuck_ticks, xyz(way.destination), way.last_progress.tick)
      c.actuator:move_to(pet.anchor)`,
      { given, changes: [[2, 'pickedUp', true]] },
    ).to(5);
    expect([printed(run)[0], printed(run)[4]]).toEqual(['false 0 nil 0', 'true 2 3,64,4 1']);
  });
});

describe('c.actuator', () => {
  it.each([
    ['move_to(c.pet.position)', 'move'],
    ['stop_moving()', 'move'],
    ['look_at(c.pet.position)', 'look'],
    ['steer_flight(0, 0, 0)', 'move and ai.controls.look'],
    ['jump()', 'jump'],
    ['set_target(c.entity)', 'target'],
    ['clear_target()', 'target'],
    ['attack(c.entity)', 'attack'],
  ])('%s needs %s', (call, control) => {
    const run = running([behavior('a', `tick = function(c) c.actuator:${call} end`)]).to(1);
    expect(run.named('error').join()).toContain(`list ai.controls.${control} in`);
  });

  it('walks on after one move_to, until it arrives or is stopped', () => {
    const walk = 'if c.tick == 0 then c.actuator:move_to(pet.anchor, 2) end';
    expect(distanceFrom(ticking(walk, { given }).to(20), given.owner)).toBeCloseTo(0);
    for (const stop of ['stop_moving', 'stop_all']) {
      const run = ticking(`${walk} if c.tick == 5 then c.actuator:${stop}() end`, { given });
      expect(distanceFrom(run.to(20), given.creature)).toBeCloseTo(1.4);
    }
  });

  it('refuses stop_all in a sensor alone', () => {
    const run = running([
      sensor('a', 'c.actuator:stop_all()'),
      behavior('b', 'can_start = function(c) c.actuator:stop_all() return true end'),
    ]).to(1);
    expect(run.named('error')).toEqual([expect.stringContaining('a.sense')]);
  });

  it('turns, jumps and lands', () => {
    const run = ticking(
      'c.actuator:look_at(pet.anchor) if c.tick == 0 then c.actuator:jump() end',
      {
        given,
      },
    );
    const heights = run.watch(15, ({ report }) => report.height);
    expect(Math.max(...heights)).toBeCloseTo(1.3, 1);
    expect(heights.at(-1)).toBe(0);
    expect(run.world.heading).toBeCloseTo(Math.atan2(4, 3));
  });

  it('steers only a flyer, at up to 4 blocks a tick, in place of its path', () => {
    const steer = 'c.actuator:move_to(pet.anchor) print(c.actuator:steer_flight(9, 0, 0))';
    const run = ticking(steer, { given, locomotion: 'FLYING' }).to(1);
    expect([printed(run), run.world.creature]).toEqual([['true'], [4, 0]]);
    expect(printed(ticking(steer).to(1))).toEqual(['false']);
  });

  it('keeps a target, and attacks what is in reach', () => {
    const run = ticking(
      `local mob = '00000000-0000-4000-8000-000000000003'
      print(c.actuator:set_target(mob), c.perception:current_target().entity_type)
      print(c.actuator:attack(mob), c.actuator:attack(${PLAYER}))
      c.actuator:clear_target() print(c.perception:current_target())`,
      { given },
    );
    expect(printed(run.to(1))).toEqual(['true ZOMBIE', 'true false', 'nil']);
  });
});

describe('c.entity', () => {
  it('describes the hidden body', () => {
    const fields =
      'is_valid is_alive is_dead is_player is_hostile is_passive health maximum_health world name';
    const reads = fields.split(' ').map((field) => `c.entity.${field}`);
    expect(shown(`${reads.join()}, xyz(c.entity.current_location)`, { given })).toBe(
      'true true false false false true 20 20 world test 0,64,0',
    );
  });

  it('can be hurt, scaled and pushed', () => {
    const run = ticking(
      `if c.tick > 0 then return end
      c.entity:damage(3) c.entity:set_scale(2) c.entity:push(0.5, 0, 0)
      print(c.entity.health, c.entity:get_scale())`,
      { given },
    ).to(60);
    expect(printed(run)).toEqual(['17 2']);
    expect(run.world.creature[0]).toBeCloseTo(2.5, 1);
  });

  it.each(
    `set_silent set_invulnerable set_gravity set_glowing set_facing add_potion_effect
    remove_potion_effect`.split(/\s+/),
  )('logs %s', (method) => {
    const run = ticking(`c.entity:${method}(true)`).to(1);
    expect([run.named('effect'), run.problems]).toEqual([[`c.entity:${method}`], []]);
  });
});
