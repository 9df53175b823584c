import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../../runtime/animal/config.ts';
import {
  AnimalKit,
  type HookDocument,
  type KitEvent,
  type KitOptions,
} from '../../../runtime/animal/kit.ts';
import { STILL, resource } from './field.ts';

const STEP = { op: 'step', ...STILL };
const GRAZE = { ...STEP, resources: [resource('plant', 0, 'e2')] };
const STARVE = { op: 'setNeeds', hunger: 0.8, thirst: 0, fatigue: 0 };
const STATUS = { op: 'status' };
const CONFIG = { op: 'config' };
const presets = [{ id: 'wolf', config: { diet: 'carnivore', runSpeed: 9 } }] as const;

function watched(options: KitOptions = {}): { kit: AnimalKit; events: KitEvent[] } {
  const events: KitEvent[] = [];
  return {
    kit: new AnimalKit({ presets, ...options, onEvent: (event) => events.push(event) }),
    events,
  };
}

test('a confirmed bite of 0.1 takes hunger from 0.8 to exactly 0.7', () => {
  const kit = new AnimalKit();
  expect(kit.create('deer', { animalId: 'e1', hungerRate: 0 })).toBe('deer');
  kit.request('deer', STARVE);
  expect(kit.request('deer', GRAZE)).toMatchObject({
    mode: 'eat',
    action: { kind: 'eat', token: 1 },
    needs: { hunger: 0.8 },
  });
  expect(
    kit.request('deer', { op: 'resolve', token: 1, success: true, amount: 0.1 }),
  ).toMatchObject({ needs: { hunger: 0.7 } });
});

describe('instances', () => {
  test('a new kit has the default one, with the settings of the kit', () => {
    const kit = new AnimalKit({ config: { seed: 7 } });
    expect(kit.ids()).toEqual(['default']);
    expect(kit.request('default', CONFIG)).toEqual({ ...DEFAULT_CONFIG, seed: 7 });
  });

  test('creation and removal are announced', () => {
    const { kit, events } = watched();
    kit.create('a');
    kit.create('b', { preset: 'wolf' });
    expect([kit.remove('a'), kit.remove('a'), kit.ids()]).toEqual([true, false, ['default', 'b']]);
    expect(events).toEqual([
      { name: 'animal.behavior.created', payload: { instance: 'a', preset: null } },
      { name: 'animal.behavior.created', payload: { instance: 'b', preset: 'wolf' } },
      { name: 'animal.behavior.removed', payload: { instance: 'a' } },
    ]);
  });

  test.each([
    ['default', {}, 'already exists'],
    ['', {}, 'id must be some text'],
    ['a', [], 'config must be an object'],
    ['a', { walkSpeed: 7 }, 'at most runSpeed'],
    ['a', { preset: 'wlof' }, 'no preset "wlof". Did you mean "wolf"?'],
  ])('creating %j from %j is refused', (id, config, message) => {
    const { kit, events } = watched();
    expect(() => kit.create(id, config)).toThrow(message);
    expect([kit.ids(), events]).toEqual([['default'], []]);
  });

  test('there are at most 128', () => {
    const kit = new AnimalKit();
    for (let index = 1; index < 128; index++) kit.create(`a${index}`);
    expect(() => kit.create('more')).toThrow('at most 128');
    kit.remove('default');
    expect(kit.create('more')).toBe('more');
  });

  test('keys beside a preset win', () => {
    const { kit } = watched();
    kit.create('a', { preset: 'wolf', runSpeed: 7 });
    expect(kit.request('a', CONFIG)).toMatchObject({ diet: 'carnivore', runSpeed: 7 });
  });

  test('all are saved and restored together', () => {
    const [kit, other] = [new AnimalKit(), new AnimalKit()];
    kit.create('a', { seed: 5 });
    kit.remove('default');
    kit.request('a', STEP);
    const saved = kit.save();
    other.load(JSON.parse(JSON.stringify(saved)));
    expect(() =>
      other.load({ ...saved, instances: [...saved.instances, ...saved.instances] }),
    ).toThrow('already exists');
    expect(other.ids()).toEqual(['a']);
    expect(other.request('a', STEP)).toEqual(kit.request('a', STEP));
    kit.request('a', STARVE);
    kit.request('a', GRAZE);
    expect(() => kit.save()).toThrow('"a" is pending');
  });
});

describe('commands', () => {
  test.each([
    [null, 'command must be an object'],
    [{}, 'command.op is missing'],
    [{ op: 'stpe' }, 'Did you mean "step"?'],
    [{ ...STEP, threat: [] }, 'Did you mean "threats"?'],
    [{ ...STEP, alive: undefined }, 'command.alive is missing'],
    [{ ...STEP, position: [0, 0] }, 'command.position must be [x, y, z]'],
    [{ ...STEP, velocity: [0, NaN, 0] }, 'command.velocity[1]'],
    [{ ...STEP, resources: [{ ...resource('meat'), kind: 'rock' }] }, 'command.resources[0].kind'],
    [{ op: 'setNeeds', hunger: 2 }, 'from 0 to 1'],
    [{ op: 'resolve', token: '1', success: true }, 'command.token'],
    [{ op: 'resolve', token: 1, success: true }, 'stale action token'],
    [{ op: 'load' }, 'command.state is missing'],
    [{ op: 'preview', command: { op: 'preview', command: STATUS } }, 'command.command.op'],
  ])('%j is refused', (command, message) => {
    const { kit, events } = watched();
    expect(() => kit.request('default', command)).toThrow(message);
    expect(events).toEqual([]);
  });

  test('an unknown instance is an error', () => {
    expect(() => new AnimalKit().request('defualt', STATUS)).toThrow('Did you mean "default"?');
  });

  test('preview leaves no trace, load undoes, and only decisions are announced', () => {
    const { kit, events } = watched();
    const state = kit.request('default', { op: 'save' });
    expect(kit.request('default', { op: 'preview', command: STARVE })).toMatchObject({
      needs: { hunger: 0.8 },
    });
    expect(kit.request('default', STATUS)).toMatchObject({ needs: { hunger: 0 } });
    const result = kit.request('default', STARVE);
    kit.request('default', STEP);
    expect(kit.request('default', { op: 'load', state })).toMatchObject({ needs: { hunger: 0 } });
    expect(events).toEqual([
      { name: 'animal.behavior.changed', payload: { instance: 'default', op: 'setNeeds', result } },
    ]);
  });

  test('scripts drive and test an instance, the default one unless they say', () => {
    const kit = new AnimalKit();
    kit.create('a');
    kit.runAction('animal_behavior_request', { command: STARVE });
    expect(kit.request('default', STATUS)).toMatchObject({ needs: { hunger: 0.8 } });
    expect(
      kit.runAction('animal_behavior_request', { instance: 'a', command: STATUS }),
    ).toMatchObject({ needs: { hunger: 0 } });
    const asked = [{}, { instance: 'a' }, { instance: 'b' }];
    expect(asked.map((args) => kit.testCondition('animal_behavior_exists', args))).toEqual([
      true,
      true,
      false,
    ]);
    expect(() => kit.runAction('animal_request', {})).toThrow('animal_behavior_request');
  });
});

describe('hooks', () => {
  const onRequest = { id: 'mod', hook: 'animal.behavior.request' } as const;
  const onCreate = { id: 'mod', hook: 'animal.behavior.create' } as const;

  test('a cancelled decision is answered, announced and not applied', () => {
    const { kit, events } = watched({
      hooks: [{ ...onRequest, match: { op: 'resolve' }, cancel: true, reason: 'peaceful' }],
    });
    kit.request('default', STARVE);
    kit.request('default', GRAZE);
    const why = { by: 'mod', reason: 'peaceful' };
    expect(kit.request('default', { op: 'resolve', token: 1, success: true })).toEqual({
      ok: false,
      cancelled: true,
      ...why,
    });
    expect(events.slice(1)).toEqual([
      { name: 'animal.behavior.refused', payload: { instance: 'default', op: 'resolve', ...why } },
    ]);
    expect(kit.request('default', STATUS)).toMatchObject({ action: { token: 1 } });
  });

  test('steps and reads pass by', () => {
    const { kit } = watched({ hooks: [{ ...onRequest, cancel: true }] });
    for (const command of [
      STEP,
      STATUS,
      CONFIG,
      { op: 'save' },
      { op: 'preview', command: STARVE },
    ]) {
      expect(kit.request('default', command)).not.toHaveProperty('cancelled');
    }
    expect(kit.request('default', STARVE)).toHaveProperty('cancelled');
  });

  test('each tap sees what the one before put in place', () => {
    const setTo = (hunger: number): HookDocument['replace'] => ({
      command: { op: 'setNeeds', hunger },
    });
    const { kit } = watched({
      hooks: [
        { ...onRequest, replace: setTo(0.1) },
        { ...onRequest, match: { command: { hunger: 0.1 } }, replace: setTo(0.2) },
      ],
    });
    expect(kit.request('default', STARVE)).toMatchObject({ needs: { hunger: 0.2 } });
  });

  test('creation can be refused, or given other settings', () => {
    const { kit } = watched({
      hooks: [
        { ...onCreate, match: { config: { diet: 'carnivore' } }, cancel: true },
        { ...onCreate, match: { instance: 'a' }, replace: { config: { seed: 3 } } },
      ],
    });
    expect(() => kit.create('b', { preset: 'wolf' })).toThrow('creation refused');
    kit.create('a', { walkSpeed: 1 });
    expect([kit.ids(), kit.request('a', CONFIG)]).toEqual([
      ['default', 'a'],
      { ...DEFAULT_CONFIG, seed: 3 },
    ]);
  });

  test('replacements are checked', () => {
    const { kit } = watched({
      hooks: [
        { ...onCreate, replace: { config: { seed: 0 } } },
        { ...onRequest, replace: { command: STEP } },
      ],
    });
    expect(() => kit.create('a')).toThrow('seed must be');
    expect(() => kit.request('default', STARVE)).toThrow('hook "mod": command.op');
  });

  test('a document that could never work is refused at once', () => {
    expect(() => watched({ hooks: [{ ...onCreate, match: { op: 'resolve' } }] })).toThrow(
      'cannot test "op"',
    );
    expect(() => watched({ hooks: [{ ...onRequest, replace: { config: {} } }] })).toThrow(
      'no field "config"',
    );
  });
});
