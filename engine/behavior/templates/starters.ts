import type { AnimalNeeds, Behavior, BrainModel } from '../../../runtime/behavior/model.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { shapeOf, type Action } from '../../../runtime/controller/model.ts';
import { bodyStepsOf } from '../../../runtime/controller/playable.ts';
import { kindByName, wordsOf } from '../../clips/clip-names.ts';
import { groundSpeedsOf } from '../../clips/strides.ts';
import {
  actionIn,
  effectiveController,
  type ControllerDocument,
} from '../../controller/document.ts';
import { namesOf } from '../../controller/names.ts';
import { referencesOf } from '../../controller/references.ts';
import { hubState } from '../../controller/suggestions.ts';
import { looksLikeMouse } from './mouse.ts';

export type StarterKind = BrainModel['kind'];

/** What each role may be called, and the action that has it in the mouse. */
const ROLES = {
  idle: [/idle|breath|stand/i, 36],
  walk: [/^walk/i, 19],
  run: [/^run/i, 1],
  attack: [/attack|bite|hop/i, 10],
  eat: [/eat$|nibble/i, 11],
  sniff: [/^sniff|drink/i, 7],
  speak: [/squeak|meow|bark/i, 21],
  rest: [/sleep|^groom/i, 14],
} as const;

/** The likeliest action for a role, for the user to correct. */
export function guessAction(document: ControllerDocument, role: keyof typeof ROLES): number {
  const controller = effectiveController(document);
  const [pattern, inMouse] = ROLES[role];
  const names = namesOf(document).actions;
  const loops = controller.actions.filter((action) => shapeOf(controller, action) === 'loop');
  const nameOf = ({ id }: Action): string => names.nameOf(id) ?? '';
  // "Run to Survey" is the way out of a run, and the router plays it when it is needed.
  const named = [...loops, ...controller.actions].find(
    (action) => pattern.test(nameOf(action)) && kindByName({ key: nameOf(action) }) !== 'link',
  );
  // A blend is named for none of its gaits.
  const playsIt = (action: Action): boolean =>
    [...referencesOf(action).clips].some((key) =>
      wordsOf({ key }).some((word) => pattern.test(word)),
    );
  const blend = loops.find((action) => bodyStepsOf(action)[0]?.kind === 'blend' && playsIt(action));
  const isGait = role === 'idle' || role === 'walk' || role === 'run';
  const found = (isGait ? blend : undefined) ?? named;
  if (found) return found.id;
  if (looksLikeMouse(controller)) return inMouse;
  const hub = hubState(controller);
  return (loops.find(({ from }) => from === hub) ?? loops[0] ?? controller.actions[0])?.id ?? 0;
}

/** Animal needs over the likeliest actions, or over those that are `known`. */
export function starterNeeds(
  document: ControllerDocument,
  known: Partial<Record<keyof typeof ROLES, number>> = {},
): AnimalNeeds {
  const action = (role: keyof typeof ROLES): number => known[role] ?? guessAction(document, role);
  const [idle, walk, run] = [action('idle'), action('walk'), action('run')];
  return {
    kind: 'needs',
    preset: 'animal',
    config: {},
    modes: {
      idle,
      wander: walk,
      search_food: walk,
      search_water: walk,
      rest: action('rest'),
      flee: run,
      hunt: run,
    },
    deeds: {
      eat: { action: action('eat') },
      drink: { action: action('sniff') },
      attack: { action: action('attack') },
    },
  };
}

/** With a model's `clips`, it moves at the speeds of their strides. */
export function starterBehavior(
  document: ControllerDocument,
  kind: StarterKind,
  clips?: ClipSet | null,
): Behavior {
  const action = (role: keyof typeof ROLES): number => guessAction(document, role);
  const speedsOf = (role: 'walk' | 'run'): number[] =>
    clips ? groundSpeedsOf(clips, actionIn(document, action(role))) : [];
  const [walking, running] = [speedsOf('walk')[0], speedsOf('run').at(-1)];
  if (kind === 'machine') {
    const brain: BrainModel = {
      kind,
      anyPosition: [-240, 0],
      states: [
        {
          name: 'Idle',
          position: [0, 0],
          pushes: [{ when: 'idle', choices: [{ action: action('idle') }] }],
        },
        {
          name: 'Roam',
          position: [320, 0],
          pushes: [{ when: 'idle', choices: [{ action: action('walk') }] }],
          movement: { kind: 'wander', speed: walking ?? 2 },
        },
      ],
      transitions: [
        { from: 'Idle', to: 'Roam', if: 'done and time > 2' },
        { from: 'Roam', to: 'Idle', if: 'done and time > 4' },
      ],
    };
    return { variables: {}, brain, scenarios: [] };
  }
  if (kind === 'chain') {
    const entries = [
      { name: 'fight', if: 'distance(threat) < 1.5', action: action('attack'), delay: '0' },
      {
        name: 'aggression',
        if: 'danger',
        action: action('run'),
        delay: '0',
        movement: { kind: 'goTo', thing: 'threat', speed: running ?? 5 },
      },
      {
        name: 'scavenge',
        if: 'distance(food) < 6 and chance(50)',
        action: action('sniff'),
        delay: '2',
        movement: { kind: 'goTo', thing: 'food', speed: 1 },
      },
      { name: 'comment', if: 'chance(15)', action: action('speak'), delay: '5' },
      {
        name: 'wander',
        if: '',
        action: action('walk'),
        delay: 'wanderSpeed',
        movement: { kind: 'wander', speed: walking ?? 3 },
      },
    ] as const;
    const brain: BrainModel = {
      kind,
      chains: [{ name: 'monster', entries }],
      active: 'monster',
      waitAction: action('idle'),
    };
    return { variables: { wanderSpeed: 1 }, brain, scenarios: [] };
  }
  const config =
    walking && running ? { walkSpeed: walking, runSpeed: Math.max(walking, running) } : {};
  return { variables: {}, brain: { ...starterNeeds(document), config }, scenarios: [] };
}
