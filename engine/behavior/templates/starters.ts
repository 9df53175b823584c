import type { Behavior, BrainModel } from '../../../runtime/behavior/model.ts';
import { shapeOf, type Action } from '../../../runtime/controller/model.ts';
import { kindByName } from '../../clips/clip-names.ts';
import { effectiveController, type ControllerDocument } from '../../controller/document.ts';
import { namesOf } from '../../controller/names.ts';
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
  if (named) return named.id;
  if (looksLikeMouse(controller)) return inMouse;
  const hub = hubState(controller);
  return (loops.find(({ from }) => from === hub) ?? loops[0] ?? controller.actions[0])?.id ?? 0;
}

export function starterBehavior(document: ControllerDocument, kind: StarterKind): Behavior {
  const action = (role: keyof typeof ROLES): number => guessAction(document, role);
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
          movement: { kind: 'wander', speed: 2 },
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
        movement: { kind: 'goTo', thing: 'threat', speed: 5 },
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
        movement: { kind: 'wander', speed: 3 },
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
  const [idle, walk, run] = [action('idle'), action('walk'), action('run')];
  const brain: BrainModel = {
    kind,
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
  return { variables: {}, brain, scenarios: [] };
}
