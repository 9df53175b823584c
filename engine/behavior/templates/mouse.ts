import type { Behavior, Machine, PushChoice, PushRule } from '../../../runtime/behavior/model.ts';
import { findAction, type Controller } from '../../../runtime/controller/model.ts';
import { effectiveController, type ControllerDocument } from '../../controller/document.ts';
import { labelState } from '../../controller/edits/labels.ts';
import { namesOf } from '../../controller/names.ts';

function whenIdle(...choices: PushChoice[]): PushRule[] {
  return [{ when: 'idle', choices }];
}

function onEntry(choices: PushChoice[], interrupt?: true): PushRule[] {
  return [{ when: 'enter', interrupt, choices }];
}

/** The states and what they push are the game's. The conditions, weights and speeds are ours. */
const MACHINE: Machine = {
  kind: 'machine',
  anyPosition: [800, 0],
  states: [
    {
      name: 'InMouseHole',
      global: true,
      enters: 'WaitInHole',
      position: [0, 0],
      pushes: [],
      sets: [{ variable: 'fleeing', to: 'false' }],
    },
    {
      name: 'Explore',
      global: true,
      enters: 'Locomote',
      position: [480, 0],
      pushes: [],
      sets: [{ variable: 'fleeing', to: 'false' }],
    },
    {
      name: 'Flee',
      global: true,
      enters: 'Locomote',
      position: [240, 0],
      pushes: onEntry([{ action: 10 }], true),
      movement: { kind: 'goTo', thing: 'home', speed: 7 },
      sets: [{ variable: 'fleeing', to: 'true' }],
    },
    { name: 'WaitInHole', position: [0, 100], pushes: whenIdle({ action: 28 }) },
    { name: 'MightComeOut', position: [0, 200], pushes: onEntry([{ action: 22, layered: 21 }]) },
    {
      name: 'Locomote',
      position: [360, 100],
      pushes: whenIdle({ action: 30, if: 'holdingCheese or fleeing' }, { action: 1, if: 'else' }),
      movement: { kind: 'wander', speed: 4 },
    },
    {
      name: 'SniffingInterest',
      position: [240, 200],
      pushes: whenIdle({ action: 7, layered: 31, weight: 2 }, { action: 7, layered: 21 }),
    },
    {
      name: 'LookAround',
      position: [480, 200],
      pushes: onEntry([{ action: 29, weight: 6 }, { action: 32, weight: 3 }, { action: 43 }]),
    },
    {
      name: 'Dangling',
      position: [800, 100],
      pushes: [...onEntry([{ action: 4 }], true), ...whenIdle({ action: 4 })],
    },
    { name: 'PostDangling', position: [610, 100], pushes: [] },
    { name: 'PlayDead', position: [800, 200], pushes: whenIdle({ action: 33 }) },
  ],
  transitions: [
    { from: null, to: 'Dangling', if: 'pickedUp and not in(PlayDead)' },
    { from: 'Explore', to: 'Flee', if: 'danger and not pickedUp' },
    { from: 'WaitInHole', to: 'MightComeOut', if: 'not danger and (clock < 1 or about(3))' },
    {
      from: 'MightComeOut',
      to: 'WaitInHole',
      if: 'done and (danger or (clock > 5 and chance(30)))',
    },
    { from: 'MightComeOut', to: 'Explore', if: 'done' },
    { from: 'Locomote', to: 'InMouseHole', if: 'at(home) and (fleeing or time > 2)' },
    {
      from: 'Locomote',
      to: 'SniffingInterest',
      if: 'done and not fleeing and time > 1 and chance(15)',
    },
    { from: 'Locomote', to: 'LookAround', if: 'done and not fleeing and time > 1 and chance(25)' },
    { from: 'SniffingInterest', to: 'LookAround', if: 'done and chance(30)' },
    { from: 'SniffingInterest', to: 'Locomote', if: 'done and chance(60)' },
    { from: 'LookAround', to: 'Locomote', if: 'done' },
    { from: 'Dangling', to: 'PostDangling', if: 'not pickedUp' },
    { from: 'Dangling', to: 'PlayDead', if: 'done and time > 4' },
    { from: 'PlayDead', to: 'PostDangling', if: 'not pickedUp' },
    { from: 'PostDangling', to: 'Explore', if: '' },
  ],
};

export const MOUSE_BEHAVIOR: Behavior = {
  variables: { holdingCheese: false, fleeing: false },
  brain: MACHINE,
  scenarios: [
    {
      name: 'A fright, then picked up',
      seed: 1,
      changes: [
        { tick: 100, set: 'creature', to: [4, 0] },
        { tick: 100, set: 'threat', to: [7, 0] },
        { tick: 200, set: 'threat', to: null },
        { tick: 400, set: 'pickedUp', to: true },
        { tick: 560, set: 'pickedUp', to: false },
      ],
    },
  ],
};

const STATE_NAMES = [
  'any',
  'dangling',
  'sitting up',
  'in hole',
  'paw raised',
  'neutral',
  'peeking',
  'running',
  'sniffing',
  'standing',
  'walking',
];
/** Loops that a mod is unlikely to have moved, with their states. */
const TELLING_LOOPS = [
  [4, 1],
  [7, 8],
  [11, 2],
  [16, 4],
  [28, 3],
  [30, 7],
] as const;

export function looksLikeMouse(controller: Controller): boolean {
  const matches = TELLING_LOOPS.filter(([id, state]) => findAction(controller, id)?.from === state);
  return (
    controller.neutral === 5 &&
    controller.stateCount >= STATE_NAMES.length &&
    matches.length >= TELLING_LOOPS.length - 1
  );
}

/** Adds the mouse's behavior, and names the animation states that have no name. */
export function withMouseTemplate(document: ControllerDocument): ControllerDocument {
  const { states } = namesOf(document);
  const named = STATE_NAMES.slice(0, effectiveController(document).stateCount).reduce(
    (edited, name, state) =>
      states.nameOf(state) || states.numberOf(name) !== undefined
        ? edited
        : labelState(edited, state, { name }),
    document,
  );
  return { ...named, behavior: MOUSE_BEHAVIOR };
}
