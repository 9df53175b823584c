import assert from 'node:assert/strict';
import { decodeDocument, projectOf } from '../../../documents/kinds.ts';
import { checkDocument } from '../../../engine/checks/check.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { NO_NAMES } from '../../../engine/controller/names.ts';
import { Crowd } from '../../../engine/sandbox/crowd.ts';
import { Simulation } from '../../../engine/sandbox/simulation.ts';
import { SandboxWorld } from '../../../engine/sandbox/world.ts';
import { readPresets, writePreset } from '../../../formats/animal/presets.ts';
import { behaviorSchema, readScenario } from '../../../formats/project/behavior.ts';
import { readProject, writeProject } from '../../../formats/project/project.ts';
import { NEW_ENVELOPE } from '../../../formats/scp/envelope.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { DEFAULT_CONFIG } from '../../../runtime/animal/config.ts';
import { compileExpression } from '../../../runtime/behavior/conditions/compile.ts';
import { scopeOf } from '../../../runtime/behavior/conditions/vocabulary.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { action, documentOf, link } from '../../support/controllers.ts';
import { mutateJson } from '../mutations/json.ts';
import { mutateText } from '../mutations/text.ts';
import { jsons, readBack, repositoryFile, textOf, texts, type Target } from '../target.ts';
import { SCRIPT_WORDS } from './controllers.ts';
import { TINY_SKELETON } from './models.ts';

// prettier-ignore
const CONDITION_WORDS = [
  'and', 'or', 'not', '!', '=', '<=', '+ 1', '-', '/ 0', 'done', 'night', 'hunger', 'time', 'bites',
  'chance(0.5)', 'distance(threat)', 'event(1)', 'this', '?', '"Rest"',
];

const DOCUMENT = documentOf([link(0, 9, 1), action(1, 1, 1), link(2, 1, 9)]);
const SCP = { name: 'case.scp', bytes: writeScp({ ...DOCUMENT, envelope: NEW_ENVELOPE }) };
const SIDECAR = { name: 'case_clips.json', bytes: Buffer.from('{}') };
const SPECIES = repositoryFile('samples/hoglet/models/hoglet.pet.yml');

const SCENARIO = {
  name: 'scare',
  seed: 3,
  changes: [
    { tick: 0, set: 'threat', to: [1, 2] },
    { tick: 1, set: 'hunger', to: 0.9 },
    { tick: 2, set: 'night', to: true },
  ],
};

const MACHINE = {
  kind: 'machine',
  states: [
    { name: 'Rest', pushes: [{ when: 'idle', choices: [{ action: 1, weight: 2, if: 'night' }] }] },
    {
      name: 'Run',
      movement: { kind: 'fleeFrom', thing: 'threat', speed: 2 },
      sets: [{ variable: 'bites', to: 'bites + 1' }],
      pushes: [{ when: 'enter', interrupt: true, choices: [{ action: 0, layered: 1 }] }],
    },
    { name: 'Alarm', global: true, enters: 'Run' },
  ],
  transitions: [
    { from: 'Rest', to: 'Run', if: 'hunger > 0.5' },
    { from: null, to: 'Alarm', if: 'night' },
  ],
};

const CHAIN = {
  kind: 'chain',
  active: 'young',
  waitAction: 1,
  chains: [
    { name: 'adult', entries: [{ name: 'eat', if: 'hunger > 0.5', action: 1, delay: '1' }] },
    {
      name: 'young',
      extends: 'adult',
      order: ['play', 'eat'],
      entries: [{ name: 'play', action: 2 }],
    },
  ],
};

const needs = (config: object) => ({
  kind: 'needs',
  preset: 'shy',
  config,
  modes: { idle: 1 },
  deeds: { eat: { action: 2, confirmOn: 1 } },
});

const floats = (...values) => Buffer.from(Float32Array.from(values).buffer).toString('base64');
const TRACK = {
  bone: 'root',
  path: 'translation',
  interpolation: 'LINEAR',
  times: floats(0, 1),
  values: floats(0, 0, 0, 1, 0, 0),
};

const SETTINGS = Object.entries(DEFAULT_CONFIG);
const behaviorOf = (brain: object) => ({ variables: { bites: 0 }, brain });
const project = (version: number, more: object) => ({ format: 'segue-project', version, ...more });

function simulate(
  behavior: Behavior,
  scenario = SCENARIO,
  document = DOCUMENT,
  rig = NO_RIG,
): void {
  const simulation = new Simulation({ document, behavior, scenario, rule: 'flagged', rig });
  while (simulation.tick < 5) simulation.step();
}

const RULED = behaviorSchema.parse(behaviorOf(MACHINE));
const SCOPE = scopeOf(RULED, NO_NAMES);
const SENSES = {
  world: new SandboxWorld(RULED.variables, seededRandom(1)),
  random: () => 0.5,
  clock: 1,
  time: 1,
  done: false,
  cues: new Set([1]),
  animationState: 1,
  active: ['Rest'],
};

export const PROJECT_TARGETS: Record<string, Target> = {
  condition: {
    seeds: texts(
      'hunger > 0.5 and not night or bites % 2 = 1',
      '(distance(threat) <= 4 * -fear) != done && chance(0.25)',
      'time / 2 + 1',
    ),
    mutate: mutateText(CONDITION_WORDS),
    run: (file) =>
      (['boolean', 'number'] as const).some((type) => {
        const { fault, evaluate, explain } = compileExpression(textOf(file), type, SCOPE);
        assert.equal(typeof evaluate(SENSES), type);
        explain(SENSES);
        return fault === null;
      }),
  },
  project: {
    seeds: jsons(
      ...[MACHINE, CHAIN, needs(Object.fromEntries(SETTINGS.slice(0, 4)))].map((brain) =>
        project(1, { controller: 'case.scp', behavior: behaviorOf(brain) }),
      ),
      project(1, {
        preview: { from: 1, push: 2 },
        states: { 1: { name: 'sitting', position: [1, 2], around: { 9: [0, 0] } } },
        actions: { 1: { name: 'nod', drafts: { 0: 'frame' }, commented: { 0: 'frame 1 # Up' } } },
        clips: { nod: [1, 2] },
      }),
      project(2, {
        model: 'case.glb',
        entity: { scale: 1, default_clip: 'walk' },
        rootBone: 'root',
        authored: {
          stateCount: 2,
          actions: [
            { id: 0, from: 0, to: 1, flagged: true, scripts: ['clip walk'] },
            { id: 1, from: 1, to: 1, scripts: ['clip walk\nplay 0'] },
          ],
        },
        behavior: behaviorOf(CHAIN),
      }),
      project(3, {
        model: 'case.glb',
        closedLoops: ['walk'],
        madeClips: [
          { kind: 'cut', name: 'back', of: 'walk', start: 0, end: 0.5, isReversed: true },
          { kind: 'imported', name: 'slide', file: 'slide.glb', seconds: 1, tracks: [TRACK] },
        ],
        authored: {
          stateCount: 3,
          wildcard: 2,
          start: 0,
          terminal: [1],
          actions: [
            {
              id: 0,
              from: 0,
              to: 1,
              flagged: true,
              scripts: ['clip back fade 0.1 inertial match'],
            },
            {
              id: 1,
              from: 0,
              to: 0,
              scripts: ['blend bites\n  clip walk at 0\n  clip slide at 1'],
            },
            {
              id: 2,
              from: 2,
              to: 2,
              interrupts: true,
              protectedUntil: 0.1,
              scripts: ['clip slide'],
            },
          ],
        },
        behavior: {
          ...behaviorOf(MACHINE),
          variables: { bites: 0, hit: false },
          triggers: ['hit'],
        },
      }),
      project(2, { species: SPECIES.name, variant: 'hoglet', scenarios: [SCENARIO] }),
    ),
    mutate: (bytes, dice) =>
      mutateJson(dice.oneIn(2) ? CONDITION_WORDS : SCRIPT_WORDS)(bytes, dice),
    run(file) {
      const read = readProject(file);
      const own = decodeDocument(read.species ? SPECIES : read.model ? SIDECAR : SCP, read);
      readBack(() => readProject({ name: 'saved', bytes: writeProject(projectOf(own, read)) }));
      if (read.species) return;
      const document = { ...own, parent: null };
      const clips = own.model ? clipSetOf(TINY_SKELETON, own.model) : null;
      checkDocument(document, 'flagged', null, clips);
      if (own.behavior) simulate(own.behavior, SCENARIO, document, clips ? clipRig(clips) : NO_RIG);
    },
  },
  scenario: {
    seeds: jsons(SCENARIO, {
      ...SCENARIO,
      count: 3,
      guests: [{ file: 'wolf.glb', count: 1, hunts: true }],
      changes: [
        { tick: 0, set: 'creatureMoves', to: [1, 0], of: 1 },
        { tick: 1, set: 'ownerMoves', to: null },
      ],
    }),
    mutate: mutateJson(['creature', 'owner', 'food', 'bites', 'fear', 'of', 'count']),
    run(file) {
      const run = { document: DOCUMENT, behavior: RULED, rule: 'flagged', rig: NO_RIG };
      const scenario = readScenario(file);
      const crowd = new Crowd({ ...run, scenario, guests: scenario.guests?.map(() => run) });
      for (let tick = 0; tick < 5; tick++) crowd.step();
    },
  },
  preset: {
    seeds: jsons(
      ...[0, 1, 2, 3, 4, 5].map((part) => ({
        id: 'shy',
        config: Object.fromEntries(SETTINGS.filter((_, index) => index % 6 === part)),
      })),
      {
        animal_behavior_presets: [
          { id: 'a', config: {} },
          { id: 'b', config: {} },
        ],
      },
    ),
    mutate: mutateJson(Object.keys(DEFAULT_CONFIG)),
    run(file) {
      for (const preset of readPresets(file)) {
        readBack(() => readPresets({ name: 'saved', bytes: writePreset(preset) }));
        simulate(behaviorSchema.parse(behaviorOf(needs(preset.config))));
      }
    },
  },
};
