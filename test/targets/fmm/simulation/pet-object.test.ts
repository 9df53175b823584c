import { describe, expect, it } from 'vitest';
import { behavior, printed, running, sensor, shown, ticking, type Options } from './lua.ts';

const NEAR = { creature: [0, 0], owner: [3, 4] } as const;
const near = (given: Options['given'] = {}, locomotion = 'GROUNDED'): Options => ({
  given: { ...NEAR, ...given },
  locomotion,
});
const ELSEWHERE = `{ world = 'nether', x = 0, y = 64, z = 0 }`;

/** Two hundred answers of a method that picks a point. */
function samples(call: string, options: Options): { reach: number[]; heights: number[] } {
  const points = printed(ticking(`print(xyz(pet:${call}))`, options).to(200))
    .filter((text) => text !== 'nil')
    .map((text) => text.split(',').map(Number));
  expect(points.length).toBeGreaterThan(100);
  return {
    reach: points.map(([x = 0, , z = 0]) => Math.hypot(x, z)),
    heights: points.map(([, y = 0]) => y - 64),
  };
}

function expectWithin(values: number[], lowest: number, highest: number): void {
  expect(Math.min(...values)).toBeGreaterThanOrEqual(lowest);
  expect(Math.max(...values)).toBeLessThanOrEqual(highest);
}

describe('the properties of c.pet', () => {
  const STATE = 'pet.wild, pet.staying, pet.settled, pet.baby, pet.migrating';
  const PLACES =
    'xyz(pet.home), xyz(pet.anchor), xyz(pet.stay_anchor), xyz(pet.owner_location), pet.owner_distance == math.huge';

  it.each([
    [{}, STATE, 'false false true false false'],
    [{ owner: [9, 0], baby: true }, STATE, 'false false false true false'],
    [{ staying: true }, STATE, 'false true false false false'],
    [{ wild: true, staying: true, migrating: true }, STATE, 'true false true false true'],
    [{}, PLACES, 'nil 3,64,4 nil 3,64,4 false'],
    [{ staying: true, owner: null }, PLACES, 'nil nil 0,64,0 nil true'],
    [{ wild: true }, PLACES, '-11,64,2 -11,64,2 nil nil true'],
    [{ wild: true, home: null }, PLACES, 'nil 0,64,0 nil nil true'],
    [{}, 'pet.model, xyz(pet.position), pet.owner_distance, pet.speed', 'test 0,64,0 5 0'],
    [{}, 'pet.day, pet.night, pet.raining, pet.route_cruise', 'true false false 0'],
    [{ night: true, rain: true }, 'pet.day, pet.night, pet.raining', 'false true true'],
    [{ rain: true, leaves: [0, 0] }, 'pet.raining', 'false'],
    [{ migrating: true }, 'pet.route_cruise, xyz(pet:route_target())', '0.2 -17.8,72,0'],
  ] as const)('follow the sandbox: %j gives %s', (given, expressions, expected) => {
    expect(shown(expressions, near(given))).toBe(expected);
  });

  it('include the species’ numbers', () => {
    const fields = `id speed hover_height hover_variance roam_radius follow_distance leash_distance
      teleport_distance scale baby_scale`.split(/\s+/);
    const species = 'scale: 2\nfollow: { speed: 3, roamRadius: 4, stay: false }';
    expect(
      shown(`${fields.map((field) => `pet.species.${field}`).join()}, pet.staying`, {
        species,
        given: { staying: true },
      }),
    ).toBe('test 3 1.5 0.75 4 5 12 40 2 0.5 false');
  });

  it('are read-only, but give points that may be changed', () => {
    for (const code of ['pet.night = true', 'pet.species.speed = 2'])
      expect(ticking(code).to(1).named('error').join()).toContain('read-only');
    expect(printed(ticking('pet.position.x = 9 print(pet.position.x)', near()).to(1))).toEqual([
      '0',
    ]);
  });

  it('are a snapshot, which stop and teleport_near_owner refresh', () => {
    const run = ticking(
      `c.entity:teleport({ x = -9, y = 64, z = 0 }) print(pet.position.x)
      pet:stop() print(pet.position.x)
      print(pet:teleport_near_owner(2), pet.owner_distance < 3)`,
      near(),
    );
    expect(printed(run.to(1))).toEqual(['0', '-9', 'true true']);
  });

  it('read speed afresh', () => {
    const run = ticking(
      'if c.tick == 2 then print(pet.speed) pet:stop() print(pet.speed) end pet:steer_to(pet.anchor, 0.25)',
    );
    expect(printed(run.to(3))).toEqual(['0.14', '0']);
  });

  it('check for rain only every 10 ticks', () => {
    const run = ticking('print(pet.raining)', { changes: [[1, 'rain', true]] });
    expect(printed(run.to(12)).indexOf('true')).toBe(10);
  });
});

describe('calls to c.pet', () => {
  it.each([
    ['pet.distance_to(pet.position)', 'with a colon'],
    ['pet:hover_point(pet.position, 0 / 0)', 'radius has to be a finite number'],
    ['pet:steer_to(nil, 1)', 'has to be a point'],
  ])('refuse %s', (call, message) => {
    expect(shown(call)).toContain(message);
  });

  it('say where movement belongs, and which controls it needs', () => {
    const steer = 'c.pet:steer_to(c.pet.position, 1)';
    const run = running([
      sensor('a', steer),
      behavior('b', 'can_start = function(c) c.pet:stop() end'),
      behavior('c', `controls = { 'move' }, tick = function(c) ${steer} end`),
    ]).to(1);
    expect(run.named('error')).toEqual([
      expect.stringMatching(/start, tick or stop, not in a sensor/),
      expect.stringMatching(/not in can_start/),
      expect.stringMatching(/list ai.controls.look/),
    ]);
  });

  it('count a point in another world as nothing', () => {
    const calls = ['steer_to', 'hover_point', 'rest_point', 'ground_point', 'ground_below'].map(
      (method) => `pet:${method}(${ELSEWHERE}, 1)`,
    );
    expect(shown(`${calls.join()}, pet:distance_to(${ELSEWHERE}) == math.huge`)).toBe(
      'false nil nil nil nil true',
    );
  });

  it('do not teleport where that gains nothing, or with no owner', () => {
    expect(shown('pet:teleport_near_owner(2)', near({ owner: [1, 0] }))).toBe('false');
    expect(shown('pet:teleport_near_owner(2)', near({ owner: null }))).toBe('false');
  });
});

describe('spots', () => {
  it('for a flyer are in its hover band', () => {
    for (const method of ['hover_point', 'rest_point']) {
      const { reach, heights } = samples(`${method}(pet.position, 3)`, near({}, 'FLYING'));
      expectWithin(reach, 0, 3);
      expectWithin(heights, 0.75, 2.25);
    }
  });

  it('for a walker are dry block centres', () => {
    const options = near({ water: [0, 0] });
    for (const method of ['ground_point', 'rest_point']) {
      const { reach, heights } = samples(`${method}(pet.position, 6)`, options);
      expectWithin(reach, 3, 6.8);
      expectWithin(heights, 0, 0);
    }
    expect(shown('pet:ground_point(pet.position, 0).x', near())).toBe('0.5');
    expect(shown('pet:ground_point(pet.position, 1)', options)).toBe('nil');
    expect(shown('pet:ground_point({ x = 9, y = 80, z = 0 }, 1)')).toBe('nil');
  });

  it('for a swimmer are in water', () => {
    const pond = near({ water: [0, 0] }, 'AQUATIC');
    const { reach, heights } = samples('water_point(pet.position, 4, 1, 2)', pond);
    expectWithin(reach, 0, 3);
    expectWithin(heights, -2, -1);
    expectWithin(samples('rest_point(pet.position, 2)', pond).heights, -1, -1);
    expect(shown('pet:water_point(pet.position, 2, 1, 2)', near({ water: null }))).toBe('nil');
    expect(
      shown('pet:rest_point(pet.position, 1) ~= nil', near({ water: [0, 0] }, 'AMPHIBIOUS')),
    ).toBe('true');
  });

  it.each([
    [{}, 'GROUNDED', 12, '64'],
    [{}, 'GROUNDED', 2, '68'],
    [{ leaves: [0, 0] }, 'FLYING', 12, '68'],
    [{ water: [0, 0] }, 'GROUNDED', 12, '64'],
    [{ water: [0, 0] }, 'AQUATIC', 12, '60'],
  ] as const)('ground_below with %j for %s, %d down, is %s', (given, locomotion, depth, top) => {
    const call = `pet:ground_below({ x = 0, y = 70, z = 0 }, ${depth})`;
    expect(shown(call, near(given, locomotion))).toBe(top);
  });

  it('trail behind the way that the owner last went', () => {
    const run = ticking('print(xyz(pet:trail_point(2, 1)))', {
      ...near({}, 'FLYING'),
      changes: [
        [1, 'owner', [4, 4]],
        [2, 'owner', null],
      ],
    });
    expect(printed(run.to(3)).slice(1)).toEqual(['2,65,4', 'nil']);
  });

  it('include a perch on leaves or the ground, within an owner’s reach', () => {
    const perch = (given: Options['given']): string =>
      shown('xyz(pet:find_perch(0.5, 2))', near(given, 'FLYING'));
    expect(perch({ wild: true, leaves: [0, 0] })).toBe('0,68.5,0');
    expect(perch({ owner: [1, 0] })).toBe('0,64.5,0');
    expect(perch({ owner: [9, 0] })).toBe('nil');
  });

  it.each([
    [{}, `8, 20, { 'CAMPFIRE' }, {}`, '2,64,3'],
    [{}, `8, 20, { 'TORCH' }, { 'other' }`, '2,64,3'],
    [{}, `8, 20, { 'SOUL_CAMPFIRE' }, {}`, 'nil'],
    [{}, `8, 20, {}, { 'test' }`, 'nil'],
    [{}, '2, 20, {}, {}', 'nil'],
    [{ owner: [7, 3] }, '8, 20, {}, {}', 'nil'],
    [{ wild: true }, '8, 20, {}, {}', '2,64,3'],
  ] as const)('nearest_campfire with %j and %s is %s', (given, values, expected) => {
    const options = near({ campfire: [2.5, 3.5], ...given });
    expect(shown(`xyz(pet:nearest_campfire(${values}, 2))`, options)).toBe(expected);
  });

  it('include a fire only while it is there', () => {
    const run = ticking('print(pet:campfire_usable({ x = 2, y = 64, z = 3 }, {}, {}, 2))', {
      ...near({ campfire: [2.5, 3.5] }),
      changes: [[1, 'campfire', null]],
    });
    expect(printed(run.to(2))).toEqual(['true', 'false']);
  });
});

describe('the names of later versions', () => {
  it('give the follow range by whether the owner has moved three blocks in three seconds', () => {
    const ranges = (owner) =>
      printed(
        ticking('print(pet.follow_range, pet.roam_range)', {
          given: { owner: [0, 0] },
          changes: [[1, 'owner', owner]],
        }).to(70),
      ).filter((_, tick) => [4, 5, 64, 65].includes(tick));
    expect(ranges([3, 0])).toEqual(['20 12', '5 4', '5 4', '20 12']);
    expect(new Set(ranges([2, 0]))).toEqual(new Set(['20 12']));
  });

  it.each([
    [{ threat: [5, 5] }, '5,64.975,5'],
    [{ threat: [5, 5], wild: true }, 'nil'],
    [{ threat: [15, 0], owner: [-2, 0] }, 'nil'],
  ])('give the threat as a point, with %j', (given, point) => {
    expect(shown('xyz(pet.threat)', near(given))).toBe(point);
  });

  it.each(['GROUNDED', 'FLYING'])('count the ticks for which a %s pet is stuck', (locomotion) => {
    const run = ticking('pet:steer_to({ x = 9, y = 64, z = 0 }, 0.2) print(pet.stuck_ticks)', {
      locomotion,
      given: { creature: [0, 0] },
      changes: [[30, 'pickedUp', true]],
    }).to(60);
    const counts = printed(run).map(Number);
    expect([counts[29], counts[59] - counts[58]]).toEqual([0, 1]);
  });

  it.each([
    ...'snowing attacker hurt_count march_requested marching'.split(' ').map((key) => `pet.${key}`),
    ...`strike_attacker touching_attacker march_call march_spot gift nearest_item eat_item slide_point
      set_walk_animation steer_onto splash set_bone_hidden`
      .split(/\s+/)
      .map((name) => `pet:${name}()`),
    'em.zone.create_sphere_zone(1)',
    'c.perception:nearest_player(99):get_held_item()',
    `c.actions:request('fmm:x', {})`,
  ])('%s is noted once, and is no error', (expression) => {
    const run = ticking(`local answer = ${expression}`).to(3);
    expect(run.problems).toMatchObject([{ code: 'not-simulated', place: { file: 'probe.lua' } }]);
    expect(run.active).toEqual(['probe']);
  });
});
