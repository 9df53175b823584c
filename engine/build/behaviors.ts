import type {
  AnimalNeeds,
  Behavior,
  Machine,
  MachineState,
  PushRule,
  Transition,
} from '../../runtime/behavior/model.ts';
import type { Movement, Point, Value } from '../../runtime/behavior/world.ts';
import { REAL_SPEED } from '../../runtime/clips/blend.ts';
import { addVariable, unusedName } from '../behavior/edits.ts';
import { starterNeeds } from '../behavior/templates/starters.ts';
import type { ControllerDocument } from '../controller/document.ts';
import type { BehaviorStyle } from './styles.ts';

const TRIGGERS = ['attack', 'hit', 'die'] as const;
/** In the sandbox's units from its owner: a companion stops this near, sets off this far, and runs past the last. */
const FOLLOWING = { near: 2, far: 3.5, behind: 7 };
const [COLUMN, ROW] = [300, 150];

/** The actions that a proposed behavior pushes. */
export interface Repertoire {
  idle: number;
  /** Those that go straight ahead, slowest first, with their speeds in model units a second. */
  gaits: { name: string; action: number; speed: number }[];
  attacks: number[];
  hits: number[];
  deaths: number[];
  /** The variables that its blends read, besides the speed. */
  inputs: readonly string[];
  /** Sandbox units to a model unit. */
  scale: number;
}

/** A way of getting about, with the condition for taking it up. */
type Stance = Pick<MachineState, 'name' | 'movement'> & {
  action: number;
  when: string;
  from?: readonly string[];
};

function both(...conditions: string[]): string {
  return conditions.filter(Boolean).join(' and ');
}

function short(value: number): number {
  return Number(value.toPrecision(3));
}

/** One state for a blend. Where each gait is an action, the speed chooses among them. */
function characterStances({ idle, gaits }: Repertoire): Stance[] {
  const own = gaits.filter(({ action }) => action !== idle);
  if (own.length === 0) return [{ name: 'Move', action: idle, when: '' }];
  const limits = own.map(({ speed }, index) =>
    short(index === 0 ? 0 : Math.sqrt(speed * (own[index - 1]?.speed ?? 0))),
  );
  const within = (index: number): string =>
    both(
      index < 0 ? '' : `speed > ${limits[index]}`,
      index + 1 < own.length ? `speed <= ${limits[index + 1]}` : '',
    );
  return [
    { name: 'Stand', action: idle, when: within(-1) },
    ...own.map(({ name, action }, index) => ({ name, action, when: within(index) })),
  ];
}

function companionStances({ idle, gaits, scale }: Repertoire): Stance[] {
  const { near, far, behind } = FOLLOWING;
  const [walk = { action: idle, speed: 1 / scale }, run] = [
    gaits[0],
    gaits.length > 1 ? gaits.at(-1) : undefined,
  ];
  const toOwner = (speed: number): Movement => ({
    kind: 'goTo',
    thing: 'owner',
    speed: short(speed * scale),
  });
  return [
    { name: 'Stay', action: idle, when: `distance(owner) < ${near} or not present(owner)` },
    {
      name: 'Follow',
      action: walk.action,
      when: `present(owner) and distance(owner) > ${far}`,
      from: ['Stay'],
      movement: toOwner(walk.speed),
    },
    ...(run
      ? [
          {
            name: 'Catch up',
            action: run.action,
            when: `present(owner) and distance(owner) > ${behind}`,
            from: ['Follow'],
            movement: toOwner(run.speed),
          },
        ]
      : []),
  ];
}

function onEntry(actions: readonly number[]): PushRule {
  return { when: 'enter', interrupt: true, choices: actions.map((action) => ({ action })) };
}

/** The stances, and a state for each trigger that has a clip. Nothing leads out of death. */
function machineOf(stances: readonly Stance[], { attacks, hits, deaths }: Repertoire): Machine {
  const states: MachineState[] = stances.map(({ name, action, movement }, index) => ({
    name,
    position: [index * COLUMN, 0],
    pushes: [
      ...(stances.length > 1 ? [onEntry([action])] : []),
      { when: 'idle', choices: [{ action }] },
    ],
    ...(movement && { movement }),
  }));
  const transitions: Transition[] = [];
  const reactions = [
    ['Hit', 'hit', hits],
    ['Attack', 'attack', attacks],
  ] as const;
  const possible = reactions
    .filter(([, , actions]) => actions.length > 0)
    .map(([name, trigger, actions]) => ({ name: unusedName(name, stances), trigger, actions }));
  possible.forEach(({ name, trigger, actions }, index) => {
    states.push({
      name,
      position: [(index - 0.5 + (stances.length - 1) / 2) * COLUMN * 1.2, ROW],
      pushes: [onEntry(actions)],
    });
    // A hit cuts into an attack and into another hit, but an attack waits its turn.
    for (const from of [...stances, ...(trigger === 'hit' ? possible : [])])
      transitions.push({ from: from.name, to: name, if: trigger });
  });
  for (const { name: to, when, from } of stances)
    for (const { name } of stances)
      if (name !== to && (from?.includes(name) ?? true))
        transitions.push({ from: name, to, if: when });
  const returns = stances.some(({ from }) => from)
    ? stances.slice(0, 1).map(({ name }) => ({ name, when: '' }))
    : stances;
  for (const { name: from } of possible)
    for (const { name: to, when } of returns)
      transitions.push({ from, to, if: both('done', when) });
  const left = -COLUMN * 1.1;
  if (deaths.length > 0) {
    const name = unusedName('Dead', states);
    states.push({ name, position: [left - COLUMN / 2, ROW], pushes: [onEntry(deaths)] });
    transitions.unshift({ from: null, to: name, if: 'die' });
  }
  return { kind: 'machine', states, transitions, anyPosition: [left - COLUMN / 2, 0] };
}

function animalBrain(
  document: ControllerDocument,
  { idle, gaits, attacks: [attack], scale }: Repertoire,
): AnimalNeeds {
  const [slow, fast] = [gaits[0], gaits.at(-1)];
  const brain = starterNeeds(document, {
    idle,
    walk: slow?.action ?? idle,
    run: fast?.action ?? idle,
    ...(attack !== undefined && { attack }),
  });
  return {
    ...brain,
    config:
      slow && fast
        ? { walkSpeed: short(slow.speed * scale), runSpeed: short(fast.speed * scale) }
        : {},
  };
}

export function proposeBehavior(
  document: ControllerDocument,
  style: Exclude<BehaviorStyle, 'none'>,
  repertoire: Repertoire,
): Behavior {
  if (style === 'animal')
    return { variables: {}, brain: animalBrain(document, repertoire), scenarios: [] };
  const { inputs } = repertoire;
  const isCharacter = style === 'character';
  const numbers = [...(isCharacter ? [REAL_SPEED] : []), ...inputs].map((name): [string, Value] => [
    name,
    0,
  ]);
  return {
    variables: Object.fromEntries([
      ...numbers,
      ...TRIGGERS.map((name): [string, Value] => [name, false]),
    ]),
    triggers: [...TRIGGERS],
    brain: machineOf((isCharacter ? characterStances : companionStances)(repertoire), repertoire),
    scenarios: [],
  };
}

/** For a state machine that is there already: a state for each trigger that had no clip until now. All else in it stays. */
export function withNewReactions(
  before: Behavior,
  { attacks, hits, deaths, inputs }: Pick<Repertoire, 'attacks' | 'hits' | 'deaths' | 'inputs'>,
): Behavior {
  let behavior = inputs.reduce(
    (grown, name) => (Object.hasOwn(grown.variables, name) ? grown : addVariable(grown, name, 0)),
    before,
  );
  for (const [wanted, trigger, actions] of [
    ['Attack', 'attack', attacks],
    ['Hit', 'hit', hits],
    ['Dead', 'die', deaths],
  ] as const) {
    const { brain, triggers = [] } = behavior;
    const [home] = brain.kind === 'machine' ? brain.states : [];
    if (brain.kind !== 'machine' || !home || actions.length === 0 || !triggers.includes(trigger))
      continue;
    const { states, transitions } = brain;
    if (transitions.some((one) => new RegExp(`\\b${trigger}\\b`, 'i').test(one.if))) continue;
    const name = unusedName(wanted, states);
    const alive = states.filter(
      (state) => state === home || transitions.some(({ from }) => from === state.name),
    );
    const position: Point = [0, Math.max(...states.map((state) => state.position[1])) + ROW];
    const added: Transition[] =
      trigger === 'die'
        ? [{ from: null, to: name, if: trigger }]
        : [
            ...alive.map((state) => ({ from: state.name, to: name, if: trigger })),
            { from: name, to: home.name, if: 'done' },
          ];
    behavior = {
      ...behavior,
      brain: {
        ...brain,
        states: [...states, { name, position, pushes: [onEntry(actions)] }],
        transitions: [...added, ...transitions],
      },
    };
  }
  return behavior;
}
