import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { NO_LABELS } from '../../engine/controller/document.ts';
import { readModel } from '../../main/files/model-files.ts';
import { NO_SETTINGS } from '../../runtime/clips/settings.ts';
import { mapSteps } from '../../runtime/controller/steps.ts';
import { controllerErrors } from '../../targets/source.ts';
import { shipped } from '../support/game.ts';
import { builtFrom } from '../support/gltf.ts';
import { KETTLE, character, key, scriptOf } from '../support/kettle.ts';
import { clipAction } from '../support/tiny-rig.ts';
import { ACTION_COUNT, generatedActions } from '../targets/celestial/generated-controllers.ts';
import { chains, machines } from '../targets/fmm/export/generated-graphs.ts';
import { CASES_FILE, clipsOf, editorLog, modelOf } from './cases.ts';

const GENERATED = Number(process.env.SEGUE_RECORD_CASES);
const model = 'kettle/kettle.glb';

export const FIGHT = [
  [5, 'set', 'speed', 0.7],
  [30, 'set', 'speed', 2.5],
  [50, 'set', 'hit', true],
  [53, 'set', 'attack', true],
  [100, 'set', 'strafe', 0.4],
  [170, 'set', 'die', true],
  [190, 'set', 'hit', true],
];

/** The kettle with a priority chain, and scripts that use every kind of step. */
function withEverything(document) {
  const changes = {
    2: [
      'loop 1..3\n  chance 50\n    clip "Armature|Whistle" start 0.2 end 0.8 speed 2 fade 0.15 ease smooth\n  else\n    clip "Armature|Hit" speed -1',
      'clip "Armature|Walk" layer 2 mask (lid, handle) weight strafe additive\nlayer 5 1 0\nclip "Armature|Run" for 0.9 speed speed\nstop layer 2 fade 0.3\nplay 1',
    ],
    3: ['crossfade 0.3 ease in within 0.4'],
    4: ['crossfade 0.2 inertial match exit 0.4'],
  };
  const actions = document.controller.actions.map((action, index) => ({
    ...action,
    scripts: changes[index]?.map(scriptOf) ?? action.scripts,
    ...(index === 5 && { protectedUntil: 0.4 }),
  }));
  const entries = [
    ['fidget', 'chance(40)', 2],
    ['rest', 'not night and clock % 7 > 5', 1],
    ['go', '', 0],
  ].map(([name, condition, action]) => ({ name, if: condition, action, delay: '0.1 * 3' }));
  const brain = {
    kind: 'chain',
    active: 'base',
    waitAction: 0,
    chains: [{ name: 'base', entries }],
  };
  return {
    ...document,
    controller: { ...document.controller, actions },
    behavior: { ...document.behavior, brain },
  };
}

async function fromSamples() {
  const { document } = await character();
  const bare = clipSetOf((await readModel(KETTLE)).skeleton, document.model);
  const own = async (path) => ({
    model: path,
    document: (await shipped(modelOf({ model: path }))).document,
  });
  return [
    { name: 'character', model, document, ticks: 220, calls: [...FIGHT, [120, 'cut in', 'Sit']] },
    {
      name: 'companion',
      model,
      document: builtFrom(bare, 'companion'),
      ticks: 300,
      calls: [[3, 'set', 'owner', [9, 4]]],
    },
    {
      name: 'every step',
      model,
      document: withEverything(document),
      ticks: 700,
      calls: [...FIGHT.slice(0, 5), [200, 'push', 'Attack'], [203, 'push', 'Hit']],
    },
    {
      name: 'pup',
      ...(await own('pup/pup.glb')),
      ticks: 600,
      calls: [
        [20, 'set', 'food', [3, 2]],
        [200, 'set', 'night', true],
      ],
    },
    {
      name: 'hoglet',
      ...(await own('hoglet/models/hoglet.bbmodel')),
      ticks: 400,
      calls: [[0, 'set', 'owner', [2, 1]]],
    },
  ].map((one) => ({ ...one, seed: 7 }));
}

/** Most lengths are no whole number of ticks, and some events are at the very ends. */
const ENTRIES = [
  ['Idle', 0.83, true, { step: 0, blink: 0.4 }],
  ['Walk', 0.35, true, { step: 0.35 }],
  ['Attack', 0.47, false, { blink: 0, strike: 0.21 }],
  ['Whistle', 0.2, false, { strike: 0.2 }],
  ['Hit', 0.03, false, {}],
].map(([name, seconds, loop, events]) => ({
  name: key(name),
  seconds,
  loop,
  events: Object.entries(events).map(([event, time]) => ({ name: event, time })),
}));

const [DEAD, ANY] = [5, 9];

function generatedDocument([actions, traits, brain]) {
  const mended = (step) =>
    step.kind === 'cue'
      ? null
      : step.options?.mask
        ? { ...step, options: { ...step.options, mask: ['lid'] } }
        : step;
  const all = [
    ...actions.map((action, index) => ({
      ...action,
      ...traits[index],
      from: action.from || 1,
      to: action.to || 2,
      flagged: false,
      scripts: action.scripts.map(({ steps }) => ({ steps: mapSteps(steps, mended) })),
    })),
    clipAction(ACTION_COUNT, 1, 1, `clip "${key('Idle')}"`),
    { ...clipAction(ACTION_COUNT + 1, ANY, ANY, `clip "${key('Attack')}"`), interrupts: true },
    { ...clipAction(19, ANY, DEAD, `clip "${key('Attack')}"`), flagged: false, interrupts: true },
    ...[1, 2, 3].flatMap((pose) => [
      clipAction(20 + pose, pose, pose + 1, `clip "${key('Whistle')}"`),
      clipAction(
        30 + pose,
        pose + 1,
        pose,
        `clip "${key('Hit')}"`,
        `clip "${key('Walk')}" for 0.12`,
      ),
    ]),
  ];
  return {
    controller: {
      stateCount: 10,
      neutral: null,
      wildcard: ANY,
      terminal: [DEAD],
      start: 1,
      actions: all,
    },
    labels: {
      ...NO_LABELS,
      states: { 2: { name: 'sit' } },
      actions: { 1: { name: 'nil' }, 13: { name: 'flinch' }, 19: { name: 'die' } },
    },
    parent: null,
    model: { ...NO_SETTINGS, entries: ENTRIES },
    behavior: {
      variables: { bites: 0, isCross: false, patience: 1.5 },
      triggers: ['isCross'],
      brain,
      scenarios: [],
    },
  };
}

function generated() {
  const rarely = (...values) => fc.constantFrom(undefined, undefined, undefined, ...values);
  const traits = fc.record({ interrupts: rarely(true), protectedUntil: rarely(0.3, 'strike') });
  const point = fc.tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -3, max: 3 }));
  const call = fc.oneof(
    fc.tuple(fc.constant('set'), fc.constantFrom('night', 'rain', 'isCross'), fc.boolean()),
    fc.tuple(fc.constant('set'), fc.constant('owner'), fc.option(point)),
    fc.tuple(fc.constantFrom('push', 'cut in'), fc.constantFrom('nil', 'flinch')),
  );
  const cases = fc.record({
    document: fc
      .tuple(
        generatedActions(ENTRIES.map(({ name }) => name)),
        fc.array(traits, { minLength: ACTION_COUNT, maxLength: ACTION_COUNT }),
        fc.oneof(machines, chains),
      )
      .map(generatedDocument),
    seed: fc.integer({ min: 1, max: 1000 }),
    calls: fc
      .array(call, { minLength: 8, maxLength: 8 })
      .map((calls) => [
        ...calls.map((one, index) => [1 + 23 * index, ...one]),
        [200, 'push', 'die'],
      ]),
  });
  return fc
    .sample(cases, { seed: 20, numRuns: 20 * GENERATED })
    .map((one) => ({ model, ticks: 220, ...JSON.parse(JSON.stringify(one)) }));
}

/** Writes the cases anew. A generated one is kept only if it would export, and has some life in it. */
export async function recordCases() {
  const kept = [];
  for (const one of await fromSamples())
    kept.push({ ...one, log: editorLog(one, await clipsOf(one)) });
  const candidates = generated();
  const clips = await clipsOf(candidates[0]);
  const lively = candidates
    .filter(
      ({ document }) =>
        controllerErrors({ document, rule: 'flagged', clips }, null, []).length === 0,
    )
    .map((one) => ({ ...one, log: editorLog(one, clips) }))
    .filter(
      ({ log }) =>
        log?.length < 700 && new Set(log.map((line) => line.replace(/^\d+/, ''))).size > 17,
    );
  kept.push(
    ...lively.slice(0, GENERATED).map((one, index) => ({ name: `generated ${index + 1}`, ...one })),
  );
  writeFileSync(CASES_FILE, kept.map((one) => `${JSON.stringify(one)}\n`).join(''));
}
