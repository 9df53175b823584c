import { DEFAULT_CONFIG } from '../../runtime/animal/config.ts';
import type { Mode } from '../../runtime/animal/model.ts';
import type {
  AnimalNeeds,
  Assignment,
  Behavior,
  MachineState,
  Transition,
} from '../../runtime/behavior/model.ts';
import type { Movement, Point } from '../../runtime/behavior/world.ts';

const SETTINGS = [
  'hungerRate',
  'thirstRate',
  'fatigueRate',
  'needThreshold',
  'satisfiedThreshold',
  'restRecovery',
  'biteAmount',
  'sipAmount',
  'actionInterval',
  'wanderInterval',
] as const;
/** In seconds: it grazes after looking about for the first, and gives up on reaching water after the second. */
const [FORAGING, LONGEST_WAY] = [3, 20];
const AT_WATER = 1.5;

export const UNSENSED_BY_PETS = [
  'A pet senses no food, so when it is hungry it looks about, and grazes where it stands. It never hunts.',
  'With no water in reach, it drinks where it stands.',
  'A pet senses no threat and no herd, so it does not flee, defend itself or keep with others.',
];

/** Variables change only as a state is entered, so each need is a level as of `notedAt`, and a rate. */
const levelNow = (need: 'hunger' | 'thirst' | 'fatigue'): string =>
  `${need}Level + ${need === 'fatigue' ? 'tiring' : `${need}Rate`} * (clock - notedAt)`;

/** As much of animal needs as a Minecraft pet can sense, as a state machine with the same modes. Its settings become variables. */
export function needsAsMachine(
  behavior: Behavior,
  { config: own, modes, deeds }: AnimalNeeds,
): Behavior {
  const config = { ...DEFAULT_CONFIG, ...own };
  const { walkSpeed: speed, runSpeed, wanderRadius } = config;
  const effort = Number(Math.min(1, speed / runSpeed).toPrecision(3));

  function state(
    name: Mode,
    position: Point,
    movement?: Movement,
    sets: Record<string, string> = {},
  ): MachineState {
    const deed = name === 'eat' || name === 'drink' ? deeds[name]?.action : undefined;
    const action = modes[name] ?? modes.idle;
    const assigned = {
      hungerLevel: levelNow('hunger'),
      thirstLevel: levelNow('thirst'),
      fatigueLevel: levelNow('fatigue'),
      tiring: movement ? `fatigueRate * ${effort}` : '0',
      ...sets,
      notedAt: 'clock',
    };
    return {
      name,
      position,
      pushes:
        deed !== undefined
          ? [{ when: 'enter', choices: [{ action: deed }] }]
          : action === undefined
            ? []
            : [{ when: 'idle', choices: [{ action }] }],
      sets: Object.entries(assigned).map(([variable, to]): Assignment => ({ variable, to })),
      ...(movement && { movement }),
    };
  }
  // A level is put back to the threshold as it is seen to, since it has no ceiling while the pet is busy with its owner.
  const states = [
    state('idle', [0, 0]),
    state('wander', [0, 220], { kind: 'wander', speed }),
    state('search_food', [380, -120], { kind: 'wander', speed }, { hungerLevel: 'needThreshold' }),
    state('eat', [760, -120], undefined, { hungerLevel: `${levelNow('hunger')} - biteAmount` }),
    state(
      'search_water',
      [380, 340],
      { kind: 'goTo', thing: 'water', speed },
      { thirstLevel: 'needThreshold' },
    ),
    state('drink', [760, 340], undefined, { thirstLevel: `${levelNow('thirst')} - sipAmount` }),
    state('rest', [-380, 110], undefined, {
      fatigueLevel: 'needThreshold',
      tiring: '0 - restRecovery',
    }),
  ];
  const meal = (need: 'hunger' | 'thirst', mode: Mode): Transition[] => [
    { from: mode, to: 'idle', if: `done and ${need}Level <= satisfiedThreshold` },
    { from: mode, to: mode, if: 'done and time >= actionInterval' },
  ];
  const transitions: Transition[] = [
    ...['idle', 'wander'].flatMap((from) => [
      { from, to: 'search_water', if: `${levelNow('thirst')} >= needThreshold` },
      { from, to: 'search_food', if: `${levelNow('hunger')} >= needThreshold` },
      { from, to: 'rest', if: `${levelNow('fatigue')} >= needThreshold and not rain` },
    ]),
    ...(wanderRadius > 0 ? [{ from: 'idle', to: 'wander', if: 'about(wanderInterval / 2)' }] : []),
    { from: 'wander', to: 'idle', if: 'time > 1 and about(wanderInterval / 2)' },
    { from: 'search_food', to: 'eat', if: `time > ${FORAGING}` },
    {
      from: 'search_water',
      to: 'drink',
      if: `distance(water) < ${AT_WATER} or not present(water) or time > ${LONGEST_WAY}`,
    },
    ...meal('hunger', 'eat'),
    ...meal('thirst', 'drink'),
    { from: 'rest', to: 'idle', if: `${levelNow('fatigue')} <= satisfiedThreshold or rain` },
  ];
  const settings = Object.fromEntries(SETTINGS.map((name) => [name, config[name]]));
  return {
    ...behavior,
    variables: {
      ...behavior.variables,
      ...settings,
      hungerLevel: 0,
      thirstLevel: 0,
      fatigueLevel: 0,
      tiring: 0,
      notedAt: 0,
    },
    brain: { kind: 'machine', states, transitions, anyPosition: [-380, -140] },
  };
}
