import type { Behavior, MachineState, PushRule } from '../../../runtime/behavior/model.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import { actionId } from './controller.ts';

/** The ground speeds of the clips, so that no paw slides. */
const SPEEDS = { walk: 0.5, run: 2 };

function pushing(when: PushRule['when'], ...names: string[]): PushRule {
  return { when, choices: names.map((name) => ({ action: actionId(name) })) };
}

function state(
  name: string,
  position: Point,
  pushes: PushRule[],
  movement?: MachineState['movement'],
): MachineState {
  return { name, position, pushes, movement };
}

export const BEHAVIOR: Behavior = {
  variables: {},
  brain: {
    kind: 'machine',
    anyPosition: [0, 170],
    states: [
      state('Stand', [0, 0], [pushing('idle', 'idle')]),
      state('Stroll', [290, 0], [pushing('idle', 'walk')], { kind: 'wander', speed: SPEEDS.walk }),
      state('Rest', [580, 0], [pushing('enter', 'sit'), pushing('idle', 'sit', 'look_around')]),
      state('Nap', [870, 0], [pushing('idle', 'sleep')]),
      state('Zoomies', [870, 170], [pushing('idle', 'run')], { kind: 'wander', speed: SPEEDS.run }),
      state(
        'Chase',
        [290, 170],
        [{ ...pushing('enter', 'run'), interrupt: true }, pushing('idle', 'run')],
        {
          kind: 'goTo',
          thing: 'prey',
          speed: SPEEDS.run,
        },
      ),
      state('Pounce', [580, 170], [pushing('enter', 'lunge'), pushing('idle', 'attack')]),
    ],
    transitions: [
      { from: null, to: 'Chase', if: 'distance(prey) > 2.5 and distance(prey) < 12' },
      { from: 'Stand', to: 'Stroll', if: 'done' },
      { from: 'Stroll', to: 'Rest', if: 'done and time > 4' },
      { from: 'Rest', to: 'Nap', if: 'done and time > 4' },
      { from: 'Nap', to: 'Zoomies', if: 'done and time > 6 and not night' },
      { from: 'Zoomies', to: 'Pounce', if: 'done and time > 9' },
      { from: 'Chase', to: 'Pounce', if: 'distance(prey) < 1.5 or distance(prey) > 12' },
      { from: 'Pounce', to: 'Stand', if: 'event(strike)' },
    ],
  },
  scenarios: [
    {
      name: 'A rabbit at nap time',
      seed: 1,
      changes: [
        { tick: 0, set: 'night', to: true },
        { tick: 440, set: 'prey', to: [-3, 0] },
      ],
    },
  ],
};
