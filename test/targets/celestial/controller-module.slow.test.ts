import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import luaparse from 'luaparse';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf, shortName } from '../../../engine/controller/names.ts';
import { readSidecar } from '../../../formats/sidecar/read.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import type { PlayOptions } from '../../../runtime/clips/layers.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { drawBetween, seededRandom } from '../../../runtime/common/random.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { RULES, routerFor } from '../../../runtime/controller/routes.ts';
import type { Step } from '../../../runtime/controller/steps.ts';
import { controllerModule } from '../../../targets/celestial/controller-module.ts';
import { NEUTRAL, WILDCARD } from '../../support/controllers.ts';
import { sourceAt } from '../../support/creatures.ts';
import { REPOSITORY } from '../../support/data.ts';
import { shipped } from '../../support/game.ts';
import { gaitsIn } from '../../support/takes.ts';
import { blendsOf } from '../../../engine/clips/blend-edits.ts';
import { performerFor } from '../../../engine/clips/placing.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { hubState } from '../../../engine/controller/suggestions.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import { blendOf } from '../../../runtime/controller/playable.ts';
import { character, key, poseGap } from '../../support/kettle.ts';
import { LuaController, type RuntimeCall } from '../../support/lua-entity.ts';
import { clipAction as act, clipDocument, tinyClips } from '../../support/tiny-rig.ts';
import { ACTION_COUNT, generatedActions } from './generated-controllers.ts';
import { moduleRun, previewRun, type Order, type Outcome, type Trial } from './module-runs.ts';

const SET = tinyClips({
  idle: { seconds: 1, loop: true },
  walk: { seconds: 0.33, loop: true },
  sit: { seconds: 0.5 },
  nod: { seconds: 0.125 },
  pose: { seconds: 0, loop: true },
});

let lua: LuaController;
beforeAll(async () => void (lua = await LuaController.open()));
afterAll(() => lua.close());

function textOf(document: ControllerDocument, set = SET, name = 'tiny.glb'): string {
  const { text } = controllerModule(name, document, set, 'flagged');
  for (const luaVersion of ['5.1', '5.3'] as const) luaparse.parse(text, { luaVersion });
  return text;
}

function expectSameRun(trial: Trial, isExact = true): Outcome {
  const preview = previewRun(trial, isExact);
  expect(moduleRun(lua, trial, preview.questions)).toEqual(preview);
  return preview;
}

/** As "tick clip", "tick stop layer" or "tick freeze layer". */
function brief(calls: readonly RuntimeCall[]): string[] {
  const words: Record<string, string> = { anim_stop: 'stop ', anim_layer: 'freeze ' };
  return calls.map(([tick, method, first]) => `${tick} ${words[method] ?? ''}${String(first)}`);
}

function played(calls: readonly RuntimeCall[]): unknown[] {
  return calls.filter(([, method]) => method === 'anim_play').map(([, , clip]) => clip);
}

function run(actions: Action[], orders: Order[], more: Partial<Trial> = {}): Outcome {
  const document = clipDocument(actions);
  textOf(document);
  return expectSameRun({ document, set: SET, state: 1, orders, ticks: 80, ...more });
}

function start(text: string, state?: string | number): RuntimeCall[] {
  const calls: RuntimeCall[] = [];
  lua.create(text, state, {
    record: (method, values) => calls.push([0, method, ...values]),
    clipOn: () => '',
  });
  return calls;
}

describe('plays as the preview does', () => {
  it('gives anim_play the step’s options, and decides layer, loop and hold', () => {
    const text = 'clip walk fade 0.3 speed 2 weight 0.5 mask (head, "!root") additive root_motion';
    const given = { fade: 0.3, speed: 2, weight: 0.5, mask: ['head', '!root'], additive: true };
    const decided = { root_motion: true, layer: 0, loop: true, hold: true };
    expect(run([act(0, 1, 1, text)], [[2, 0]]).calls).toEqual([
      [2, 'anim_play', 'walk', { ...given, ...decided }],
    ]);
  });

  it.each([
    ['a one-shot again', 'clip sit\nclip sit', ['0 sit', '10 stop 0', '10 sit']],
    ['a loop on', 'clip idle for 0.3\nclip idle\nclip sit', ['0 idle', '6 idle', '20 sit']],
    ['a part', 'clip sit start 0.1 end 0.3\nclip nod', ['0 sit', '4 freeze 0', '4 nod']],
    ['backwards', 'clip sit speed -2\nclip nod', ['0 sit', '5 nod']],
    ['a layer', 'clip idle layer 1 for 0.2\nclip sit', ['0 idle', '0 sit', '4 stop 1']],
    ['a wait', 'clip sit layer 1 wait\nclip nod', ['0 sit', '10 nod']],
    ['a stop', 'clip idle layer 1 for 2\nclip sit\nstop', ['0 idle', '0 sit', '10 stop null']],
    ['a missing clip', 'clip gone for 1\nclip sit', ['0 sit']],
    ['a loop', 'loop 3\n  clip walk\nclip nod', ['0 walk', '6 walk', '13 walk', '19 nod']],
    ['else', 'chance 0\n  clip sit\nelse\n  clip nod', ['0 nod']],
  ])('%s', (_, text, expected) => {
    expect(brief(run([act(0, 1, 1, text)], [[0, 0]]).calls)).toEqual(expected);
  });

  it('keeps fractions of a tick from adding up', () => {
    const { calls } = run([act(0, 1, 1, 'clip walk')], [], { whenIdle: 0, ticks: 3301 });
    expect(brief(calls.slice(500))).toEqual(['3300 walk']);
  });

  const GRAPH = [
    act(0, 1, 1, 'clip idle'),
    act(1, 1, 2, 'clip sit'),
    act(2, 2, 2, 'clip walk'),
    act(3, 3, 3, 'clip nod'),
    act(4, WILDCARD, WILDCARD, 'routeTo 2\nclip nod'),
    act(5, WILDCARD, WILDCARD, 'layer 2 2 1\nplay 0'),
    act(6, 1, 1, 'loop 999\n  clip walk'),
  ];

  it('walks a route, and jumps where there is none', () => {
    expect(brief(run(GRAPH, [[0, 2]]).calls)).toEqual(['0 sit', '10 walk']);
    expect(run(GRAPH, [[0, 3]]).states.at(-1)).toEqual([3, true]);
    expect(played(run(GRAPH, [[0, 2]], { state: NEUTRAL }).calls)).toEqual(['walk']);
  });

  it('leaves the state to the steps of a wildcard action', () => {
    const { calls, states } = run(GRAPH, [[0, 4]]);
    expect([played(calls), states.at(-1)]).toEqual([
      ['sit', 'nod'],
      [2, true],
    ]);
  });

  it('plays a layered action beside the script, with no route', () => {
    const { calls } = run(GRAPH, [[0, 5]]);
    expect(played(calls)).toEqual(['walk', 'idle', 'walk']);
    expect(calls[0]?.[3]).toEqual({ layer: 2, loop: false, hold: false });
  });

  it('runs an endless loop until it is interrupted, and drops the queue', () => {
    const { calls } = run(GRAPH, [
      [0, 6],
      [1, 2],
      [15, 'interrupt'],
      [15, 3],
    ]);
    expect(brief(calls)).toEqual(['0 walk', '6 walk', '13 walk', '15 nod']);
  });

  it('recalls the script that it stored', () => {
    const call = { kind: 'call', action: 1 } as const;
    const steps: Step[] = [
      { ...call, times: 1, memory: 'store' },
      { ...call, times: 3, memory: 'recall' },
    ];
    const actions = [
      { ...act(0, 1, 1), scripts: [{ steps }] },
      act(1, 1, 1, 'clip sit', 'clip nod'),
    ];
    const runs = numbersBetween(1, 8).map((seed) => played(run(actions, [[0, 0]], { seed }).calls));
    expect(new Set(runs.map(String))).toEqual(new Set(['sit,sit,sit,sit', 'nod,nod,nod,nod']));
  });

  it('stops an action that calls itself at the depth limit, and can be pushed again', () => {
    const actions = [act(0, 1, 1, 'clip nod\nplay 0'), act(1, 1, 1, 'clip sit')];
    const { calls, isCut } = run(
      actions,
      [
        [0, 0],
        [1, 1],
        [190, 1],
      ],
      { ticks: 200 },
    );
    expect([played(calls).length, isCut]).toEqual([66, true]);
    expect(lua.fault).toBe('Calls nest past the limit of 64 at action 0.');
  });

  it('for generated controllers, pushes and interrupts', () => {
    const id = fc.nat(ACTION_COUNT - 1);
    const order = fc.tuple(fc.nat(50), fc.oneof(id, id, fc.constant('interrupt' as const)));
    const trials = fc.record({
      document: generatedActions([...SET.keys, 'gone']).map((actions) => clipDocument(actions)),
      state: fc.constantFrom(1, 2, NEUTRAL, WILDCARD),
      orders: fc.array(order, { minLength: 4, maxLength: 20 }),
      whenIdle: fc.option(id, { nil: undefined, freq: 2 }),
      rule: fc.constantFrom(...RULES),
      seed: fc.nat(),
    });
    for (const trial of fc.sample(trials, { seed: 1, numRuns: 200 })) {
      textOf(trial.document);
      expectSameRun({ ...trial, set: SET, ticks: 70 }, false);
    }
  });
});

describe('routes', () => {
  function graphOf(stateCount: number, pairs: number[][]): ControllerDocument {
    const links = pairs.map(([from = 0, to = 0], index) =>
      act(stateCount + index, from, to, `clip nod weight ${index / 10_000}`),
    );
    const rests = numbersBetween(0, stateCount - 1).map((state) => act(state, state, state));
    const controller = { stateCount, neutral: null, wildcard: null, actions: [...rests, ...links] };
    return { ...clipDocument([]), controller };
  }

  function expectEveryRoute(document: ControllerDocument): string {
    const { stateCount } = document.controller;
    const router = routerFor(document.controller, 'flagged');
    const text = textOf(document);
    const calls = start(text, 0);
    for (let pair = 0; pair < stateCount ** 2; pair++) {
      const [from, to] = [Math.floor(pair / stateCount), pair % stateCount];
      for (const state of [from, to]) {
        calls.length = 0;
        lua.invoke('push', state);
        lua.invoke('update', 60);
      }
      const hops = calls.map((call) => Math.round(Number((call[3] as PlayOptions).weight) * 1e4));
      expect(hops.map((index) => stateCount + index)).toEqual(router.route(from, to).actions);
    }
    return text;
  }

  it('follows the tie rule where a route is not the start of a longer one', () => {
    const pairs = [
      [0, 1],
      [1, 2],
      [1, 3],
      [2, 5],
      [3, 4],
      [5, 6],
      [4, 6],
      [6, 7],
    ];
    expect(expectEveryRoute(graphOf(8, pairs))).toContain('last = { [0] = 4 }');
  });

  it.each([1, 2, 3, 4])('are the router’s in random graph %i', (seed) => {
    const random = seededRandom(seed);
    const state = (): number => drawBetween(random, 0, 23);
    expectEveryRoute(
      graphOf(
        24,
        Array.from({ length: 25 + 10 * seed }, () => [state(), state()]),
      ),
    );
  });

  it('take room by the link, and not by the pair, in a large tree', () => {
    const pairs = numbersBetween(1, 499).flatMap((state) => [
      [state, state >> 2],
      [state >> 2, state],
    ]);
    const text = textOf(graphOf(500, pairs));
    expect(text.indexOf('-- Playing actions') - text.indexOf('local ROUTES')).toBeLessThan(80_000);
  });
});

describe('the sample pup', () => {
  let set: ClipSet;
  let document: ControllerDocument;
  beforeAll(async () => {
    const folder = join(REPOSITORY, 'samples', 'pup');
    const { skeleton } = await readModel(join(folder, 'pup.glb'));
    const { entries } = readSidecar(sourceAt(join(folder, 'pup_clips.json')));
    set = new ClipSet(skeleton, { entries, entity: {} });
    // Its own controller has a clip for every change of pose, and no blend.
    document = (await shipped(join(folder, 'pup.glb'))).document;
  });

  it('gets up through every transition to run', () => {
    const animator = new Animator(set);
    const clips: unknown[] = [];
    lua.create(textOf(document, set), 'sleep', {
      clipOn: (layer) => animator.clipOn(layer),
      record: (method, [clip, options]) => {
        expect(method).toBe('anim_play');
        expect(animator.play(String(clip), options as PlayOptions)).toBe(true);
        clips.push(clip);
      },
    });
    expect(lua.invoke('push', 'run')).toBe(true);
    for (let tick = 0; tick < 400; tick++) {
      animator.advance(0.05);
      lua.invoke('update');
    }
    expect(clips.join(' ')).toBe(
      'sleep_to_lie lie_to_sit sit_to_idle idle_to_walk walk_to_run run',
    );
    expect([lua.invoke('state'), animator.clipOn(0)]).toEqual(['run', 'run']);
    expect(controllerModule('pup.glb', document, set, 'flagged').notes).toEqual([]);
  });

  it('plays every action from asleep at the preview’s times', () => {
    const state = namesOf(document).states.numberOf('sleep') ?? -1;
    for (const { id } of document.controller.actions)
      expectSameRun({ document, set, state, orders: [], whenIdle: id, ticks: 240 });
  });
});

describe('the kettle', async () => {
  const { set, document } = await character();

  /** Runs its module on the clips that are exported with it. `each` is called before every tick. */
  function running(state, ticks, each) {
    const { text, whole } = controllerModule('kettle.glb', document, set, 'flagged');
    const [animator, calls] = [new Animator(whole), []];
    let tick = 0;
    lua.create(text, state, {
      clipOn: (layer) => animator.clipOn(layer),
      record(method, [first, options]) {
        if (method === 'anim_play') expect(animator.play(first, options)).toBe(true);
        if (method === 'anim_layer') animator.changeLayer(first, options);
        if (method === 'anim_stop') animator.stop(first ?? undefined, options ?? undefined);
        calls.push({ tick, method, clip: shortName({ key: String(first) }), ...options });
      },
    });
    for (; tick < ticks; tick++) {
      if (tick > 0) lua.invoke('update');
      each(tick, animator);
      animator.advance(0.05);
    }
    return calls;
  }

  it('is interrupted, goes back to its loop, and stays dead', () => {
    const pushes = { 0: 'Move', 3: 'Hit', 30: 'Whistle', 34: 'Death', 36: 'Hit', 60: 'Move' };
    const calls = running('Move', 80, (tick) => pushes[tick] && lua.invoke('push', pushes[tick]));
    const own = calls.filter(
      ({ method, clip }) => method === 'anim_play' && !clip.includes('_into_'),
    );
    expect(own.map(({ clip }) => clip).join(' ')).toBe('Idle Hit Idle Whistle Death');
    expect(lua.invoke('state')).toBe('Dead');
  });

  it('changes gait with its speed, in step and at the rate that fits', () => {
    const [walk, run] = gaitsIn({ document }).slice(-2);
    const speeds = { 5: 1.1 * walk.speed, 15: 0.8 * walk.speed, 27: run.speed };
    const calls = running('Move', 30, (tick) => {
      if (tick === 0) lua.invoke('push', 'Move');
      if (speeds[tick]) lua.invoke('set', 'speed', speeds[tick]);
    });
    expect(calls).toMatchObject([
      { clip: 'Idle' },
      { tick: 6, clip: 'Walk', speed: expect.closeTo(1.1) },
      { tick: 16, method: 'anim_layer', speed: expect.closeTo(0.8) },
      { tick: 28, clip: 'Run', speed: expect.closeTo(1) },
    ]);
    const points = blendOf(blendsOf(document.controller)[0].step).points;
    const [from, to] = [walk, run].map(({ clip }) => ({
      ...points.find((one) => one.clip === clip),
      ...set.find(clip),
    }));
    const strides = (0.5 * 1.1 + 0.6 * 0.8 - from.phase) / from.seconds;
    expect(calls[3].start).toBeCloseTo((to.phase + ((strides + 1) % 1) * to.seconds) % to.seconds);
  });

  it('plays a baked transition that looks as the editor’s inertial one does', () => {
    const id = namesOf(document).actions.numberOf('Attack');
    const request = {
      from: hubState(document.controller),
      pushes: [{ action: id }],
      rule: 'flagged',
      seed: 1,
    };
    const editor = performerFor(playThrough(document.controller, request, clipRig(set)), set);
    const ends = Math.round(set.find(key('Attack')).seconds * 20);
    const gaps = [];
    const calls = running('Move', ends + 20, (tick, animator) => {
      if (tick === 0) lua.invoke('push', 'Attack');
      editor.runTo(tick / 20);
      if (tick > ends) gaps.push(poseGap(animator.pose(), editor.animator.pose()));
    });
    expect(calls.map(({ clip }) => clip)).toEqual(['Attack', 'Attack_into_Idle', 'Idle']);
    expect(Math.max(...gaps)).toBeLessThan(1e-4);
  });
});

describe('the module', () => {
  const DOCUMENT = clipDocument(
    [act(0, 1, 1, 'clip sit\nclip nod'), act(1, 1, 1, 'loop 999\n  clip nod layer 1')],
    { states: { 1: { name: 'standing' } }, actions: { 0: { name: 'rest' } } },
  );

  it('refuses an unknown action or state', () => {
    const calls = start(textOf(DOCUMENT), 'standing');
    for (const unknown of ['fly', 7, undefined]) expect(lua.invoke('push', unknown)).toBe(false);
    expect([calls, lua.invoke('is_idle')]).toEqual([[], true]);
    expect(() => start(textOf(DOCUMENT), 'flying')).toThrow('There is no state flying.');
    expect(() => start(textOf(DOCUMENT), 10)).toThrow('There is no state 10.');
  });

  it('starts in the neutral state, and takes steps of any length', () => {
    const calls = start(textOf(DOCUMENT));
    expect(lua.invoke('state')).toBe(NEUTRAL);
    lua.invoke('push', 'rest');
    for (let frame = 0; frame < 29; frame++) lua.invoke('update', 1 / 60);
    expect(played(calls)).toEqual(['sit']);
    lua.invoke('update', 1 / 60);
    expect([played(calls), lua.invoke('state')]).toEqual([['sit', 'nod'], 'standing']);
  });

  it('gives up on a loop that never waits, without flooding the entity', () => {
    const calls = start(textOf(DOCUMENT), 1);
    lua.invoke('push', 1);
    expect([calls, lua.fault]).toEqual([[], expect.stringContaining('endless')]);
    lua.invoke('push', 0);
    expect(played(calls)).toEqual(['sit']);
  });

  it('loads with long blocks nested to the limit', () => {
    const padding: Step[] = Array.from({ length: 45 }, () => ({ kind: 'route', action: 0 }));
    let steps: readonly Step[] = [{ kind: 'clip', clip: 'nod', options: {} }];
    for (let depth = 0; depth < 64; depth++)
      steps = [...padding, { kind: 'loop', times: 1, body: steps, end: 'plain' }];
    const calls = start(textOf(clipDocument([{ ...act(0, 1, 1), scripts: [{ steps }] }])), 1);
    lua.invoke('push', 0);
    expect(played(calls)).toEqual(['nod']);
  });

  it.each([
    'say "hi"',
    'a\nb\r\nc',
    ']] --[[',
    '[[ open',
    'é猫🐕',
    'end',
    'goto',
    'c:\\1\\',
    '__index',
  ])('keeps the name %j as text', (name) => {
    const steps: Step[] = [
      { kind: 'comment', text: name, trailing: false },
      { kind: 'clip', clip: `${name}?`, options: {} },
      { kind: 'clip', clip: name, options: { mask: [name] } },
    ];
    const document = clipDocument(
      [{ ...act(0, 1, 2), scripts: [{ steps }] }, act(1, 2, 2, 'routeTo 0')],
      { states: { 1: { name } }, actions: { 0: { name } } },
    );
    const calls = start(textOf(document, tinyClips({ [name]: { seconds: 1 } }), name), name);
    expect([lua.invoke('push', name), lua.invoke('state')]).toEqual([true, name]);
    expect(calls).toMatchObject([[0, 'anim_play', name, { mask: [name] }]]);
  });

  it('notes all that it cannot carry', () => {
    const document = clipDocument(
      [
        act(0, 1, 1, 'clip wlak\nclip wlak\nframes 1..3\nplay 40\nlayer 1 1 0'),
        act(1, 1, 1, 'loop 999\n  clip nod'),
        act(1, 1, 1, 'clip sit'),
      ],
      { actions: { 0: { name: 'rest' }, 1: { name: 'Rest' } } },
    );
    expect(controllerModule('tiny.glb', document, SET, 'flagged').notes).toEqual([
      'In action "rest", the model has no clip "wlak", so that step is left out. Did you mean "walk"?',
      'In action "rest", "frames 1..3" means nothing on a model, so it is left out.',
      'In action "rest", there is no action 40, so the step that names it plays nothing.',
      'In action "Rest", another action has the same name, so a mod has to push this one by its id.',
      'In action "Rest", a later action has the same id, and is left out.',
    ]);
  });
});

it('runs the code on the manual’s page', async () => {
  const { document, set } = await shipped(join(REPOSITORY, 'samples', 'pup', 'pup.glb'));
  const page = readFileSync(join(REPOSITORY, 'docs', 'engines.md'), 'utf8');
  const firstClips = [...page.matchAll(/```lua\n(.*?)```/gs)].map(([, code]) => {
    const calls = start(textOf(document, set));
    lua.evaluate(`(function(Controller, entity) ${code} end)(module_and_entity())`);
    return played(calls)[0];
  });
  expect(firstClips).toEqual(['sleep_to_lie', 'idle']);
});
