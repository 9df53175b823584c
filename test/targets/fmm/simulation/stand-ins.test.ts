import { describe, expect, it, onTestFinished } from 'vitest';
import { distanceTo } from '../../../../runtime/behavior/world.ts';
import { MOST_INSTRUCTIONS } from '../../../../targets/fmm/simulation/brain.ts';
import { ID_PREFIX, loadModule } from '../../../../targets/fmm/simulation/module.ts';
import { STAND_INS } from '../../../../targets/fmm/stand-ins.ts';
import { PetRun, createVm, petOf, type PetRunOptions } from '../../../support/pets.ts';
import { distanceFrom } from './lua.ts';

/** Each behavior as priority/probe interval, each sensor as id@interval, the settings, and the memories. */
const DOCUMENTED = {
  migrate: '1/10; ; ',
  stay: '5/4; speed=0.03 bob_ticks=40 bob_radius=0.5; next_bob:i target:p',
  follow_owner: '10/4; speed=0.25 leash_urgency=1.6 trail_back=1.5 stuck_ticks=60; last:p stuck:i',
  campfire:
    '15/10; radius=12 height=2.5 ring=0.8 night_only=true wild=true pets=true blocks=CAMPFIRE,SOUL_CAMPFIRE soul_variants= search_seconds=5 speed=0.06; angle:n at:p next_check:i next_point:i next_search:i point:p',
  day_perch:
    '18/10; height=0.3 search_radius=2 wild=true pets=true speed=0.06 settle_speed=0.03; next_bob:i next_try:i spot:p target:p',
  rain_bloom:
    '19/10 rain_bloom_swell@4; speed_multiplier=1.4 scale_multiplier=1.25 drift_frequency=2.5 rise=1 scale_seconds=3 speed=0.06 drift_ticks=120 stuck_ticks=20 rest_ticks=60 rest_random_ticks=80; last:p next:i stuck:i to:p until:i',
  drift:
    '20/10; speed=0.06 drift_ticks=160 rest_ticks=60 rest_random_ticks=80 stuck_ticks=20; next:i to:p until:i',
  wander:
    '20/10; speed=0.15 walk_ticks=120 stuck_ticks=20 rest_ticks=80 rest_random_ticks=120; next:i to:p until:i',
  swim: '20/10; speed=0.15 min_depth=0.5 max_depth=3 swim_ticks=120 stuck_ticks=20 rest_ticks=40 rest_random_ticks=60; last:p next:i stuck:i to:p until:i',
  hover: '30/4; speed=0.03 bob_ticks=30 correct_above=1.5; next_bob:i target:p',
  idle_look:
    '30/10; range=8 look_ticks=40 rest_ticks=100 rest_random_ticks=100; at:p next:i refresh:i until:i',
  night_glow: 'night_glow@40; night_only=true light=15 lantern_bone=lantern animation=glow; ',
  sting:
    'sting_players@4 sting_mobs@10; wild=true pets=true effect=SLOWNESS duration_ticks=60 amplifier=0 damage=0 cooldown_seconds=3 reach=0.5; ',
  crop_drizzle: 'crop_drizzle@20; chance=0.1 interval_seconds=5 depth=4; next:i',
  owner_effect: 'owner_effect@20; effect=NIGHT_VISION amplifier=0 range=16 wild=false; ',
};

const ORIGIN = [0, 0] as const;

/** At the middle, with its owner beside it. The test fails on any problem, or a costly callback. */
function pet(locomotion: string, modules: string, options: PetRunOptions = {}): PetRun {
  const run = new PetRun(petOf(`locomotion: ${locomotion}\nbehaviors: [${modules}]`), {
    ...options,
    given: { creature: ORIGIN, home: ORIGIN, owner: [2, 0], ...options.given },
  });
  onTestFinished(() => {
    expect(run.problems).toEqual([]);
    for (const { most } of run.report.meters.values())
      expect(most).toBeLessThan(MOST_INSTRUCTIONS / 50);
  });
  return run;
}

const isRunning = ({ active }: PetRun): boolean => active.length > 0;
const isResting = (run: PetRun): boolean => !isRunning(run);
const height = ({ report }: PetRun): number => report.height;

/** The ticks from each stop to the next start. */
function rests(run: PetRun): number[] {
  const exits = run.all('exit');
  return run
    .all('enter')
    .slice(1)
    .map(({ tick }, index) => tick - (exits[index]?.tick ?? 0));
}

function expectWithin(values: number[], lowest: number, highest: number): void {
  expect(new Set(values).size).toBeGreaterThan(1);
  expect(Math.min(...values)).toBeGreaterThanOrEqual(lowest);
  expect(Math.max(...values)).toBeLessThanOrEqual(highest);
}

it('declares the 15 modules as they are documented, and labels them', () => {
  const vm = createVm({ random: () => 0, print: () => undefined });
  onTestFinished(() => vm.close());
  const declared = STAND_INS.map((source) => {
    const { module, problems } = loadModule(vm, source, () => undefined);
    if (!module || problems.length > 0) throw new Error(JSON.stringify(problems));
    const { name, behaviors, sensors, settings, memories } = module;
    expect(source.text).toMatch(/^-- [A-Z].*\.\n-- Segue's stand-in for the plugin's module/);
    for (const { id } of behaviors) expect(id).toBe(ID_PREFIX + name);
    const parts = [
      [
        ...behaviors.map(({ priority, probeInterval }) => `${priority}/${probeInterval}`),
        ...sensors.map(({ id, interval }) => `${id.replace(ID_PREFIX, '')}@${interval}`),
      ],
      [...settings].map(([key, value]) => `${key}=${String(value)}`),
      [...memories].map(([key, type]) => `${key.replace(`fmm:${name}_`, '')}:${type[0]}`).sort(),
    ];
    return [name, parts.map((part) => part.join(' ')).join('; ')];
  });
  expect(Object.fromEntries(declared)).toEqual(DOCUMENTED);
});

describe('the stand-in', () => {
  it('migrate flies the route to its end', () => {
    const run = pet('FLYING', 'migrate', { given: { migrating: true } });
    run.until(isRunning).until(isResting);
    expect(run.world.creature[0]).toBeGreaterThan(12);
    expect(height(run)).toBeCloseTo(8, 0);
  });

  it('stay holds its spot against following, until it is released', () => {
    const run = pet('FLYING', 'stay, follow_owner', {
      given: { staying: true, owner: [15, 0] },
      changes: [[300, 'staying', false]],
    });
    expectWithin(
      run.watch(300, () => distanceFrom(run, ORIGIN)),
      0,
      0.6,
    );
    expect(run.to(310).active).toEqual(['follow_owner']);
  });

  it('follow_owner hurries beyond the leash, and stops at 0.6 of the distance', () => {
    const run = pet('GROUNDED', 'follow_owner', { changes: [[20, 'owner', [17, 0]]] }).to(20);
    expect(run.named('enter')).toEqual([]);
    const places = run.watch(150, ({ world }) => world.creature[0]);
    const step = (tick: number): number => (places[tick + 1] ?? 0) - (places[tick] ?? 0);
    expect(step(8) / step(50)).toBeCloseTo(1.6);
    expect(distanceTo(run.world, 'owner')).toBeCloseTo(2.93, 0);
    expect(run.active).toEqual([]);
  });

  it('follow_owner teleports when it is stuck, or too far behind', () => {
    const stuck = pet('STATIONARY', 'follow_owner', { given: { owner: [12, 0] } }).to(60);
    expect(stuck.named('effect')).toEqual([]);
    expect(distanceTo(stuck.to(70).world, 'owner')).toBeLessThan(3);
    const far = new PetRun(petOf('follow: { teleportDistance: 20 }')).to(5);
    expect(distanceTo(far.world, 'owner')).toBeLessThan(3);
  });

  it('campfire circles a fire at night, until it is gone', () => {
    const fire = [3.5, 0.5] as const;
    const run = pet('FLYING', 'campfire', {
      given: { campfire: fire },
      changes: [
        [50, 'night', true],
        [500, 'campfire', null],
      ],
    });
    expect(run.to(50).active).toEqual([]);
    const seen = run.to(150).watch(300, () => ({ at: run.world.creature, y: height(run) }));
    expectWithin(
      seen.map(({ at }) => Math.hypot(at[0] - fire[0], at[1] - fire[1])),
      0.4,
      0.9,
    );
    expectWithin(
      seen.map(({ y }) => y),
      2.2,
      2.8,
    );
    expect(new Set(seen.map(({ at }) => `${at[0] > fire[0]} ${at[1] > fire[1]}`)).size).toBe(4);
    expect(run.to(521).active).toEqual([]);
  });

  it('day_perch sits on leaves until it rains', () => {
    const run = pet('FLYING', 'day_perch', {
      given: { wild: true, leaves: [2, 0] },
      changes: [[400, 'rain', true]],
    });
    expectWithin(run.to(150).watch(250, height), 4.2, 4.4);
    expect(distanceFrom(run, [2, 0])).toBeLessThan(1.5);
    expect(run.to(411).active).toEqual([]);
  });

  it('rain_bloom swells and drifts high in rain, and shrinks after it', () => {
    const run = pet('FLYING', 'rain_bloom', {
      given: { rain: true },
      changes: [[800, 'rain', false]],
    });
    expect(run.to(30).report.size).toBeCloseTo(1.13, 1);
    expectWithin(run.to(200).watch(600, height), 1.5, 3.25);
    expectWithin(rests(run), 24, 66);
    expect(run.report.size).toBe(1.25);
    expect([run.to(880).report.size, run.active]).toEqual([1, []]);
  });

  it.each([
    ['drift', 'FLYING', [0.75, 2.25], [60, 150]],
    ['wander', 'GROUNDED', [0, 0], [80, 210]],
    ['swim', 'AQUATIC', [-3, -0.5], [40, 210]],
  ] as const)('%s makes trips near home, and rests', (name, locomotion, [low, high], rest) => {
    const water = name === 'swim' ? ORIGIN : null;
    const run = pet(locomotion, name, { given: { wild: true, water } });
    const seen = run.watch(1500, () => ({ y: height(run), reach: distanceFrom(run, ORIGIN) }));
    expectWithin(
      seen.map(({ reach }) => reach),
      0,
      5.8,
    );
    expect(seen.filter(({ y }) => y < low || y > high)).toEqual([]);
    expectWithin(rests(run), rest[0], rest[1]);
  });

  it.each([
    ['drift', 'FLYING'],
    ['wander', 'GROUNDED'],
    ['swim', 'AQUATIC'],
  ])('%s gives up when it is stuck, and stops when told to stay', (name, locomotion) => {
    const options = { given: { water: name === 'swim' ? ORIGIN : null } };
    const stuck = pet(locomotion, name, options).until(isRunning, 3000);
    stuck.world.set('pickedUp', true);
    stuck.until(isResting, 100);
    const told = pet(locomotion, name, options).until(isRunning, 3000);
    told.world.set('staying', true);
    told.until(isResting, 1);
  });

  it('hover bobs on the spot, and comes down from a height', () => {
    const run = pet('FLYING', 'migrate, hover', {
      changes: [
        [300, 'migrating', true],
        [420, 'migrating', false],
      ],
    });
    expectWithin(run.watch(300, height), 0, 3.4);
    expect(run.world.creature).toEqual(ORIGIN);
    expect(height(run.to(420))).toBeGreaterThan(6);
    expect(height(run.to(800))).toBeLessThan(3.4);
  });

  it('idle_look watches a player in range, and rests', () => {
    const run = pet('GROUNDED', 'idle_look', {
      given: { owner: [0, -8], creature: [0, 1] },
      changes: [[60, 'owner', [0, 5]]],
    });
    expect(run.to(60).named('enter')).toEqual([]);
    const started = run.until(isRunning, 31).tick;
    expect(run.world.heading).toBeCloseTo(Math.PI / 2);
    expect(run.until(isResting).tick - started).toBe(40);
    expectWithin(rests(run.to(900)), 100, 210);
  });

  it('night_glow glows only at night, unless it is set to', () => {
    const run = pet('FLYING', 'night_glow', {
      changes: [
        [50, 'night', true],
        [100, 'night', false],
      ],
    });
    expect([50, 100, 150].map((tick) => run.to(tick).report.glow)).toEqual([null, 15, null]);
    expect(pet('FLYING', 'night_glow: { night_only: false }').to(1).report.glow).toBe(15);
  });

  it('sting goes for players when wild, and for mobs when owned', () => {
    const stings = (wild: boolean): unknown[] =>
      pet('FLYING', 'sting', { given: { wild, owner: [0.5, 0], threat: [0, 1] } })
        .to(100)
        .all('effect')
        .map(({ why }) => why);
    expect(stings(true)).toEqual(Array(2).fill('a player, SLOWNESS 1 for 60 ticks'));
    expect(stings(false)).toEqual(Array(2).fill('a hostile mob, SLOWNESS 1 for 60 ticks'));
  });

  it('crop_drizzle waters a crop once in each interval', () => {
    const run = pet('FLYING', 'crop_drizzle: { chance: 1 }', { given: { crop: ORIGIN } }).to(300);
    expect(run.all('effect').map(({ why }) => why)).toEqual(
      Array(3).fill('the crop grows a stage'),
    );
  });

  it('owner_effect keeps its effect up while the owner is in range', () => {
    const run = pet('FLYING', 'owner_effect', {
      given: { owner: [17, 0] },
      changes: [[100, 'owner', [5, 0]]],
    });
    expect(run.to(100).all('effect')).toEqual([]);
    expect(run.to(800).all('effect')).toMatchObject([{ why: 'NIGHT_VISION 1 for 300 ticks' }]);
  });
});
