import { describe, expect, it } from 'vitest';
import type { MachineState } from '../../../../runtime/behavior/model.ts';
import { distanceTo, type Movement } from '../../../../runtime/behavior/world.ts';
import type { Action } from '../../../../runtime/controller/model.ts';
import type { PetExportOptions } from '../../../../targets/fmm/export/export-pet.ts';
import { MOST_INSTRUCTIONS } from '../../../../targets/fmm/simulation/brain.ts';
import { PetRun, type PetRunOptions } from '../../../support/pets.ts';
import { clipAction, clipDocument, tinyClips } from '../../../support/tiny-rig.ts';
import {
  HOGLET,
  asPetModel,
  exported,
  machineOf,
  reopened,
  withBrain,
  type Graph,
} from './exports.ts';

const [WALK, SLEEP] = [1, 3];
const NEAR = { creature: [0, 0], owner: [2, 0] } as const;

function run(graph: Graph, world: PetRunOptions, options?: Partial<PetExportOptions>): PetRun {
  return new PetRun(reopened(exported(graph, options)), {
    clips: asPetModel(graph.clips) ?? undefined,
    ...world,
  });
}

function played(pet: PetRun, since = 0): string[] {
  return pet
    .all('animation')
    .filter(({ tick, why }) => why.startsWith('by ') && tick >= since)
    .map(({ name }) => name)
    .filter((name) => name !== 'graph_end');
}

function repeating(
  name: string,
  action: number,
  movement?: Movement,
): Pick<MachineState, 'name' | 'pushes' | 'movement'> {
  return { name, pushes: [{ when: 'idle', choices: [{ action }] }], movement };
}

describe('beside the plugin’s own modules', () => {
  it.each([
    ['follow_owner', [[200, 'owner', [14, 0]]]],
    [
      'stay',
      [
        [200, 'staying', true],
        [260, 'staying', false],
      ],
    ],
  ] as const)('gets up for %s, and lies down again from standing', (module, changes) => {
    const pet = run(HOGLET, { given: { ...NEAR, night: true }, changes });
    expect(played(pet.to(200)).at(-1)).toBe('sleep');
    pet.until(({ active }) => !active.includes('critter'));
    expect(pet.memory('critter_state')).toBeNull();
    const [takenAt, [x]] = [pet.tick - 1, pet.world.creature];
    expect(pet.report.showing.action.name).toBe('sleep_to_sit');
    pet.until(({ report }) => report.showing.action === null);
    expect(played(pet, takenAt)).toEqual(['sleep_to_sit', 'sit_to_idle']);
    expect(pet.world.creature[0]).toBeCloseTo(x, 0);
    pet.until(({ active }) => active.includes(module), 5);
    expect(pet.report.showing).toMatchObject({ action: null });
    if (module === 'follow_owner') expect(pet.report.showing.base).toBe('walk');
    pet.until(({ active }) => active.includes('critter'));
    pet.to(pet.tick + 120);
    expect(played(pet, takenAt).slice(3, 6)).toEqual(['idle_to_sit', 'sit_to_sleep', 'sleep']);
    expect(pet.problems).toEqual([]);
  });

  it('finishes lying down before it gets up', () => {
    const pet = run(HOGLET, { given: { ...NEAR, night: true } });
    pet.until(() => played(pet).includes('sit_to_sleep')).to(pet.tick + 10);
    const since = pet.tick;
    pet.world.set('owner', [14, 0]);
    pet.until(({ report }) => report.showing.action === null);
    expect(played(pet, since)).toEqual(['sleep_to_sit', 'sit_to_idle']);
    expect(pet.tick - since).toBeGreaterThanOrEqual(14 + 20 + 10);
  });

  it('keeps the pet when the graph goes first', () => {
    const pet = run(HOGLET, { given: { staying: true } }, { keepsOwnerFirst: false }).to(100);
    expect(pet.named('enter')).toEqual(['critter']);
  });

  it('keeps its variables through a preemption', () => {
    const counting = machineOf([{ name: 'Up', sets: [{ variable: 'starts', to: 'starts + 1' }] }]);
    const pet = run(withBrain(HOGLET, counting, { starts: 10 }), {
      given: NEAR,
      changes: [
        [20, 'staying', true],
        [40, 'staying', false],
      ],
    });
    expect(pet.to(60).memory('critter_var_starts')).toBe('12');
  });

  it('leaves the plugin no gap in which to show its idle', () => {
    const pet = run(HOGLET, { given: { ...NEAR, night: true } });
    expect(pet.watch(600, ({ report }) => report.showing.action)).not.toContain(null);
  });

  it('ends its animation at once where it need not get up', () => {
    const strolling = machineOf([repeating('Go', WALK, { kind: 'wander', speed: 1 })]);
    const pet = run(withBrain(HOGLET, strolling), {
      given: NEAR,
      changes: [[40, 'owner', [14, 0]]],
    });
    pet.until(({ active }) => active.includes('follow_owner'));
    expect(pet.to(pet.tick + 1).report.showing).toMatchObject({ base: 'walk', action: null });
    expect(pet.named('enter')).toEqual(['critter', 'follow_owner']);
  });
});

describe('moving by itself', () => {
  const moving = (movement: Movement): Graph =>
    withBrain(HOGLET, machineOf([repeating('Go', WALK, movement)]));
  const alone = { keepsOwnerFirst: false };

  it.each(['GROUNDED', 'FLYING'] as const)(
    'goes to its owner at the graph’s speed, %s',
    (locomotion) => {
      const pet = run(
        moving({ kind: 'goTo', thing: 'owner', speed: 2 }),
        { given: { creature: [0, 0], owner: [10, 0] } },
        { ...alone, locomotion },
      );
      const [before] = pet.to(20).world.creature;
      expect(pet.to(40).world.creature[0] - before).toBeCloseTo(2, 1);
      expect(distanceTo(pet.to(200).world, 'owner')).toBeLessThan(0.6);
    },
  );

  it('when wild, flees from the nearest player', () => {
    const graph = moving({ kind: 'fleeFrom', thing: 'owner', speed: 2 });
    const pet = run(graph, { given: { ...NEAR, wild: true } }).to(64);
    expect(pet.world.creature[0]).toBeCloseTo(-6, 0);
  });

  it.each([
    ['home', { wild: true, home: [-6, 2] }, 0.6],
    ['water', { water: [-4, -3] }, 3],
  ] as const)('finds %s', (thing, given, within) => {
    const graph = moving({ kind: 'goTo', thing, speed: 2 });
    const pet = run(graph, { given: { ...NEAR, ...given } }, alone).to(200);
    expect(distanceTo(pet.world, thing)).toBeLessThan(within);
    expect(pet.problems).toEqual([]);
  });

  it('wanders near enough to its owner that follow_owner stays out of it', () => {
    const pet = run(moving({ kind: 'wander', speed: 2 }), { given: NEAR });
    const spots = pet.watch(600, ({ world }) => world.creature.map(Math.round).join());
    expect(new Set(spots).size).toBeGreaterThan(15);
    expect(pet.named('enter')).toEqual(['critter']);
  });

  it('stands still during hops', () => {
    const machine = machineOf(
      [repeating('Nap', SLEEP), repeating('Go', WALK, { kind: 'goTo', thing: 'owner', speed: 2 })],
      ['Nap', 'Go', 'done'],
    );
    const pet = run(withBrain(HOGLET, machine), { given: NEAR });
    pet.until(() => played(pet).includes('graph_walk'));
    expect(played(pet).slice(-3)).toEqual(['sleep_to_sit', 'sit_to_idle', 'graph_walk']);
    expect(pet.world.creature).toEqual([0, 0]);
    expect(pet.to(pet.tick + 10).world.creature[0]).toBeGreaterThan(0);
  });
});

it('takes its numbers from the pet file', () => {
  const machine = machineOf([{ name: 'Wait' }, { name: 'Done' }], ['Wait', 'Done', 'time >= 9']);
  const files = reopened(exported(withBrain(HOGLET, machine)));
  const text = files.species.text.replace('- critter', '- critter: { wait_to_done_seconds: 1 }');
  const pet = new PetRun({ ...files, species: { ...files.species, text } }, { given: NEAR });
  expect(pet.until(() => pet.memory('critter_state') === '"Done"').tick).toBe(21);
});

it('reads a variable with the name of one of a pet’s switches from the pet', () => {
  const machine = machineOf([{ name: 'Grown' }, { name: 'Small' }], ['Grown', 'Small', 'baby']);
  const pet = run(withBrain(HOGLET, machine, { baby: false }), {
    given: NEAR,
    changes: [[10, 'baby', true]],
  });
  expect(pet.until(() => pet.memory('critter_state') === '"Small"').tick).toBe(11);
});

describe('scripts', () => {
  const clips = tinyClips({ idle: { seconds: 0.5, loop: true }, nod: { seconds: 0.1 } });
  const playing = (action: Action): PetRun => {
    const machine = machineOf([
      { name: 'Go', pushes: [{ when: 'enter', choices: [{ action: 0 }] }] },
    ]);
    return run(withBrain({ document: clipDocument([action]), clips }, machine), { given: NEAR });
  };

  it.each([
    ['a loop that never waits', 'loop 999\n  clip nod for 0'],
    ['an action that calls itself', 'play 0\nclip nod'],
  ])('stay within the limits with %s', (_, script) => {
    const pet = playing(clipAction(0, 1, 1, script)).to(100);
    expect(pet.problems).toEqual([]);
    expect(pet.report.meters.get('fmm:pet/critter.tick')?.most).toBeLessThan(MOST_INSTRUCTIONS);
  });

  it('keep the loop going while they wait for a layer', () => {
    const script = 'clip idle\nclip nod layer 1 for 1 wait\nclip nod';
    expect(played(playing(clipAction(0, 1, 1, script)).to(60))).toEqual([
      'idle',
      'idle',
      'idle',
      'nod',
    ]);
  });

  it('stop repeating a loop that is stopped', () => {
    expect(played(playing(clipAction(0, 1, 1, 'clip idle\nstop')).to(60))).toEqual(['idle']);
  });
});
