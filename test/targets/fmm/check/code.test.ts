import { describe, expect, it } from 'vitest';
import { MODEL, MOVES, behavior, problemsIn, sensor } from './harness.ts';

const one = (pattern: RegExp): unknown[] => [expect.stringMatching(pattern)];

describe('Lua newer than 5.2', () => {
  it.each([
    ['print(7 // 2)', 'math.floor'],
    ['print(7 & 2)', 'bit32.band'],
    ['print(7 | 2)', 'bit32.bor'],
    ['print(-~7)', 'bit32.bnot'],
    ['print(7 ~ 2)', 'bit32.bxor'],
    ['print(1 << 2)', 'bit32.lshift'],
    ['print(8 >> 2)', 'bit32.rshift'],
    ['local x <const> = 1', 'Leave it out'],
    ['local x <close> = nil', 'by hand'],
    ['print("\\u{e9}")', 'the character itself'],
    ['print(utf8.len("a"))', 'string functions'],
    ['print(math.type(1))', 'x % 1'],
    ['table.move({}, 1, 1, 1)', 'for loop'],
    ['string.pack("b", 1)', 'string.char'],
    ['print(os.time())', 'c.tick'],
    ['io.write("a")', 'print'],
    ['require("other")', 'this file'],
    ['coroutine.yield()', 'c.memory'],
  ])('%s', (body, mend) => {
    expect(problemsIn(sensor(body))).toEqual(
      one(new RegExp(`^mine.lua:2 module-syntax .*${mend}`)),
    );
  });

  it.each([
    'print("a // b | c", [[ & \\u{41} ]], "\\\\u{41}", 1 ~= 2) --[[ 1 << 2 ]]',
    'local os = { time = print }; os.time()',
    'local all = table.unpack or unpack; all({})',
    'if utf8 then print(utf8.len("a")) end',
    'goto done; ::done:: print(bit32.band(1, 2), "é")',
  ])('passes %s', (body) => expect(problemsIn(sensor(body))).toEqual([]));

  it('still reads the rest of the file', () => {
    expect(problemsIn(sensor('local x <const> = 7 // 2\nprint(c.pet.nite)'))).toHaveLength(3);
  });
});

describe('names', () => {
  it.each([
    ['print(c.pet.stayng)', /unknown-name .*"staying"/],
    ['print(c.pet["stayng"])', /unknown-name .*"staying"/],
    ['print(c.setings)', /unknown-name .*"settings"/],
    ['print(c.raining)', /unknown-name .*c\.pet\.raining/],
    ['print(c.pet.species.hoverHeight)', /unknown-name .*"hover_height"/],
    ['print(c.settings.radus)', /unknown-name .*"radius"/],
    ['print(ai.controls.mvoe)', /unknown-name .*"move"/],
    ['local pet = c.pet; pet:play_animaton("a")', /unknown-name .*"play_animation"/],
    ['local speed = 1; print(sped)', /unknown-name .*"speed"/],
    ['c.pet.clear_glow()', /callback-failed .*c\.pet:clear_glow/],
    ['c.pet:night()', /callback-failed .*is a value/],
    ['c.pet.speed = 2', /callback-failed .*read-only/],
    ['print(math:floor(1))', /callback-failed .*math\.floor/],
    ['print(c.pet.roam_range)', /not-simulated .*later/],
    ['local at = c.pet:march_spot()\nprint(at.x)', /not-simulated .*later/],
  ])('%s', (body, pattern) => {
    expect(problemsIn(`settings = { radius = 1 }, ${sensor(body)}`)).toEqual(one(pattern));
  });

  it.each([
    'c.pet.clear_glow(c.pet)',
    'c.scratch = 1; c.settings.extra = c.scratch; print(c.settings.extra)',
    'do local c = { pet = {} }; print(c.pet.anything) end',
    'count = (count or 0) + 1',
    'math.round = math.floor; print(math.round(1))',
    'local p = c.perception:nearest_player(8); if p then p:get_eye_location() end',
  ])('passes %s', (body) => expect(problemsIn(sensor(body))).toEqual([]));

  it('follows the context into a helper, under any name', () => {
    const helper = 'local function look(x) return x.pet.nigth end';
    expect(problemsIn(sensor('look(c)'), helper)).toEqual(one(/^mine.lua:1 unknown-name/));
  });

  it('places a misspelt field on its own line', () => {
    expect(problemsIn(behavior('probe_interval = 2,\ninterval = 3'))).toEqual(
      one(/^mine.lua:3 unknown-field/),
    );
  });
});

describe('answers', () => {
  const asking = (body: string, above = '', more = ''): string[] =>
    problemsIn(
      `settings = { on = true, size = 1 }, memories = { flag = 'boolean', to = 'position' },
      ${behavior(`${more} can_start = function(c) ${body} end`)}`,
      above,
    );

  it.each([
    ['', /reach its end/],
    ['if c.pet.night then return true end', /reach its end/],
    ['for i = 1, 3 do return true end', /reach its end/],
    ['while true do if c.pet.day then break end return true end', /reach its end/],
    ['if c.pet.night then return end return true', /returns nil/],
    ['return c.pet.anchor and c.pet.night', /can return nil/],
    ['return c.pet.night and c.pet.anchor', /can return nil/],
    ['local at = c.pet.anchor; return at and at.x > 0', /can return nil/],
    ['return c.memory:get("flag")', /can return nil/],
    ['return c.perception:nearest_player(4)', /can return nil/],
    ['return c.settings.size', /a number, text or table/],
    ['return c.memory:get("to") or false', /a number, text or table/],
    ['local t = {}; return t.missing', /it returned nil/],
  ])('%s', (body, pattern) => {
    expect(asking(body)).toEqual(one(new RegExp(`not-boolean .*${pattern.source}`)));
  });

  it.each([
    'return c.pet.night and c.pet.anchor ~= nil',
    'return c.pet.anchor and true or false',
    'return not not c.pet.anchor',
    'return c.settings.on',
    'return c.memory:get("flag") or false',
    'return c.memory:contains("flag") and c.memory:get("flag")',
    'local at = c.pet.anchor; if not at then return false end return at and c.pet.day',
    'return c.pet.staying and c.pet.stay_anchor and c.pet.day',
    'if c.pet.night then return true else return false end',
    'if c.tick >= 0 then return true end error("never")',
    'while true do if c.tick >= 0 then return true end end',
    'local ok; if c.pet.day then ok = true else ok = false end return ok',
    'local function note() return end note() return true',
  ])('passes %s', (body) => expect(asking(body)).toEqual([]));

  it('looks into helpers', () => {
    const helper = 'local function dark(c) if c.pet.night then return true end end';
    expect(asking('return dark(c)', helper)).toEqual(one(/not-boolean/));
    expect(asking('return dark(c) == true', helper)).toEqual([]);
  });

  it('takes a memory that start sets to be there', () => {
    const more = `start = function(c) c.memory:set('flag', true) end,
      can_continue = function(c) return c.memory:get('flag') end,`;
    expect(asking('return true', '', more)).toEqual([]);
  });
});

describe('controls', () => {
  const steer = 'c.pet:steer_to(c.pet.position, 0.1)';

  it.each([
    [sensor('if c.tick > 9000 then c.pet:stop() end'), /fails in a sensor/],
    [behavior(`${MOVES}, can_start = function(c) return ${steer} end`), /fails in can_start/],
    [
      behavior(`controls = { 'move' }, start = function(c) ${steer} end`),
      /Add ai.controls.look to/,
    ],
    [behavior('start = function(c) c.actuator:jump() end'), /Add ai.controls.jump/],
  ])('%s', (fields, pattern) => expect(problemsIn(fields)).toEqual(one(pattern)));

  it('passes movement with its controls', () => {
    expect(problemsIn(behavior(`${MOVES}, start = function(c) ${steer} end`))).toEqual([]);
  });

  it('follows helpers, unless an argument may switch the call off', () => {
    expect(problemsIn(sensor('go(c)'), `local function go(c) ${steer} end`)).toHaveLength(1);
    const switched = `local function go(c, moves) if moves then ${steer} end end`;
    expect(problemsIn(sensor('go(c, false)'), switched)).toEqual([]);
  });
});

it('takes c.pet.threat as a point, with nothing to say', () => {
  const steer = 'if c.pet.threat then c.pet:steer_to(c.pet.threat, 0.3) end';
  expect(problemsIn(behavior(`${MOVES}, start = function(c) ${steer} end`))).toEqual([]);
});

describe('animations and effects', () => {
  it.each([
    ['c.pet:play_animation("wav")', /missing-animation .*"wave"/],
    ['c.pet:play_animation(c.tick < 0 and "bow" or "idle")', /missing-animation .*"bow"/],
    ['c.pet:play_animation("b" .. math.floor(1))', /missing-animation .*"b1"/],
    ['c.pet:set_glow(9, "lamp", "shine")', /missing-animation .*"shine"/],
    ['c.pet:owner_effect("SPED", 20, 0, 8)', /unknown-effect .*"SPEED"/],
  ])('%s', (body, pattern) => expect(problemsIn(sensor(body), '', MODEL)).toEqual(one(pattern)));

  it.each([
    'c.pet:play_animation("wave")',
    'c.pet:set_glow(9, "lantern", "shine")',
    'c.pet:sting_enemies(1, "NONE", 20, 0, 0, 20)',
  ])('passes %s', (body) => expect(problemsIn(sensor(body), '', MODEL)).toEqual([]));

  it('takes every animation to exist without a model', () => {
    expect(problemsIn(sensor('c.pet:play_animation("bow")'))).toEqual([]);
  });
});

describe('probe runs', () => {
  it.each([
    'c.pet.night',
    'c.pet.raining',
    'c.pet.staying',
    'c.pet.wild',
    'c.pet.baby',
    'not c.pet.anchor',
    'c.pet.owner_distance < 4',
    'c.pet.owner_location and c.pet.owner_distance > 10',
    'c.pet.owner_location and c.perception:can_see("00000000-0000-4000-8000-000000000003")',
  ])('reach %s', (condition) => {
    expect(problemsIn(sensor(`if ${condition} then\nerror("boom") end`))).toEqual(
      one(/^mine.lua:3 callback-failed .*boom/),
    );
  });

  it('stop an endless callback, and go on to the others', () => {
    const fields = `${sensor('while true do end')}\n${behavior('can_start = function(c) return c.pet.wild and #nil > 0 end')}`;
    expect(problemsIn(fields).map((text) => text.slice(0, 26))).toEqual([
      'mine.lua:2 callback-failed',
      'mine.lua:3 callback-failed',
    ]);
  });
});
