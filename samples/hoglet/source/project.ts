import { EMPTY_PROJECT, MODEL_PROJECT_VERSION } from '../../../formats/project/empty-project.ts';
import { writeProject } from '../../../formats/project/project.ts';
import type { Behavior, PushRule } from '../../../runtime/behavior/model.ts';
import type { Point } from '../../../runtime/behavior/world.ts';

/** In the order of their numbers. */
const POSES = {
  stand: [0, 0],
  walk: [300, 0],
  sit: [0, 170],
  sleep: [300, 170],
} satisfies Record<string, Point>;

type Pose = keyof typeof POSES;

/** Whole clips on one layer, with no fades of their own: all that a pet can play. */
const ACTIONS = {
  idle: ['stand', 'stand', 'clip idle'],
  walk: ['walk', 'walk', 'clip walk'],
  sit: ['sit', 'sit', 'clip sit'],
  sleep: ['sleep', 'sleep', 'clip sleep'],
  set_off: ['stand', 'walk', 'clip walk for 0.2'],
  halt: ['walk', 'stand', 'clip idle for 0.2'],
  sit_down: ['stand', 'sit', 'clip idle_to_sit'],
  stand_up: ['sit', 'stand', 'clip sit_to_idle'],
  curl_up: ['sit', 'sleep', 'clip sit_to_sleep'],
  wake: ['sleep', 'sit', 'clip sleep_to_sit'],
  sniff: ['stand', 'stand', 'clip sniff'],
  beg: ['stand', 'stand', 'clip interact'],
} satisfies Record<string, [from: Pose, to: Pose, script: string]>;

type ActionName = keyof typeof ACTIONS;

const poseNumber = (pose: Pose): number => Object.keys(POSES).indexOf(pose);
const actionId = (name: ActionName): number => Object.keys(ACTIONS).indexOf(name);

function pushing(when: PushRule['when'], ...names: ActionName[]): PushRule {
  return { when, choices: names.map((name) => ({ action: actionId(name) })) };
}

const BEHAVIOR: Behavior = {
  variables: {},
  brain: {
    kind: 'machine',
    anyPosition: [870, 170],
    states: [
      { name: 'Look', position: [0, 0], pushes: [pushing('idle', 'idle', 'sniff')] },
      {
        name: 'Stroll',
        position: [290, 0],
        pushes: [pushing('idle', 'walk')],
        movement: { kind: 'wander', speed: 0.87 },
      },
      { name: 'Rest', position: [580, 0], pushes: [pushing('idle', 'sit')] },
      { name: 'Nap', position: [870, 0], pushes: [pushing('idle', 'sleep')] },
      {
        name: 'Approach',
        position: [580, 170],
        pushes: [{ ...pushing('enter', 'walk'), interrupt: true }, pushing('idle', 'walk')],
        movement: { kind: 'goTo', thing: 'owner', speed: 1 },
      },
      { name: 'Beg', position: [290, 170], pushes: [pushing('enter', 'beg')] },
    ],
    transitions: [
      { from: null, to: 'Nap', if: 'night' },
      { from: 'Look', to: 'Stroll', if: 'done and chance(60)' },
      { from: 'Stroll', to: 'Rest', if: 'done and time > 4' },
      { from: 'Rest', to: 'Approach', if: 'time > 2 and distance(owner) < 5' },
      { from: 'Rest', to: 'Look', if: 'done and time > 5' },
      { from: 'Nap', to: 'Look', if: 'done and not night' },
      { from: 'Approach', to: 'Beg', if: 'distance(owner) < 1.5' },
      { from: 'Approach', to: 'Look', if: 'time > 8' },
      { from: 'Beg', to: 'Look', if: 'done' },
    ],
  },
  scenarios: [
    {
      name: 'A visit, then nightfall',
      seed: 1,
      changes: [
        { tick: 200, set: 'creature', to: [0, 0] },
        { tick: 200, set: 'owner', to: [3, 0] },
        { tick: 700, set: 'night', to: true },
        { tick: 950, set: 'night', to: false },
      ],
    },
  ],
};

export function hogletProject(): Uint8Array {
  return writeProject({
    ...EMPTY_PROJECT,
    version: MODEL_PROJECT_VERSION,
    model: 'hoglet.bbmodel',
    entity: { default_clip: 'idle' },
    authored: {
      stateCount: Object.keys(POSES).length,
      actions: Object.values(ACTIONS).map(([from, to, script], id) => ({
        id,
        from: poseNumber(from),
        to: poseNumber(to),
        flagged: from !== to || undefined,
        scripts: [script],
      })),
    },
    preview: { from: poseNumber('sleep'), push: actionId('sniff') },
    states: Object.fromEntries(
      Object.entries(POSES).map(([name, position], state) => [state, { name, position }]),
    ),
    actions: Object.fromEntries(Object.keys(ACTIONS).map((name, id) => [id, { name }])),
    behavior: BEHAVIOR,
  });
}
