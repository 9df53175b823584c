import type {
  AnimalNeeds,
  Behavior,
  Machine,
  MachineState,
  Transition,
} from '../../runtime/behavior/model.ts';
import type { Point, Value } from '../../runtime/behavior/world.ts';
import { REAL_SPEED } from '../../runtime/clips/blend.ts';
import { addVariable, unusedName } from '../behavior/edits.ts';
import { starterNeeds } from '../behavior/templates/starters.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { companionLife } from './companion.ts';
import { COLUMN, HURRY, ROW, onEntry, short, type Life, type Repertoire } from './repertoire.ts';
import type { BehaviorStyle } from './styles.ts';

const TRIGGERS = ['attack', 'hit', 'die'] as const;
/** With the kit's own rates, an animal would not eat or rest within the minutes that anyone watches it, and a herd would jostle. */
const LIVELY = {
  hungerRate: 0.008,
  thirstRate: 0.005,
  fatigueRate: 0.02,
  restRecovery: 0.03,
  wanderInterval: 9,
  followDistance: 6,
};

/** A way of getting about, with the condition for taking it up. */
type Stance = Pick<MachineState, 'name'> & {
  action: number;
  when: string;
};

function both(...conditions: string[]): string {
  return conditions.filter(Boolean).join(' and ');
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

function characterLife(repertoire: Repertoire): Life {
  const stances = characterStances(repertoire);
  return {
    states: stances.map(({ name, action }, index) => ({
      name,
      position: [index * COLUMN, 0],
      pushes: [
        ...(stances.length > 1 ? [onEntry([action])] : []),
        { when: 'idle', choices: [{ action }] },
      ],
    })),
    transitions: stances.flatMap(({ name: to, when }) =>
      stances.filter(({ name }) => name !== to).map(({ name }) => ({ from: name, to, if: when })),
    ),
    returns: stances,
  };
}

/** That life, and a state for each trigger that has a clip. Nothing leads out of death. */
function machineOf(life: Life, { attacks, hits, deaths }: Repertoire): Machine {
  const [stances, states] = [life.states, [...life.states]];
  const [xs = [], ys = []] = [0, 1].map((axis) =>
    stances.map(({ position }) => position[axis] ?? 0),
  );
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
      // The graph's panel is wide and low, so a life of several rows gets no further one.
      position:
        new Set(ys).size > 1
          ? [Math.max(...xs) + 0.8 * COLUMN, (index - 0.5) * 0.6 * ROW]
          : [((index - 0.5) * COLUMN + Math.max(...xs) / 2) * 1.2, Math.max(...ys) + ROW],
      pushes: [onEntry(actions)],
    });
    // A hit cuts into an attack and into another hit, but an attack waits its turn.
    for (const from of [...stances, ...(trigger === 'hit' ? possible : [])])
      transitions.push({ from: from.name, to: name, if: trigger });
  });
  transitions.push(...life.transitions);
  for (const { name: from } of possible)
    for (const { name: to, when } of life.returns)
      transitions.push({ from, to, if: both('done', when) });
  const left = -COLUMN * 1.1;
  if (deaths.length > 0) {
    const name = unusedName('Dead', states);
    states.push({
      name,
      position: [left - COLUMN / 2, Math.max(...ys) || ROW],
      pushes: [onEntry(deaths)],
    });
    transitions.unshift({ from: null, to: name, if: 'die' });
  }
  return { kind: 'machine', states, transitions, anyPosition: [left - COLUMN / 2, 0] };
}

function animalBrain(
  document: ControllerDocument,
  { idle, gaits, attacks: [attack = idle], uses, fidgets: [fidget = idle], scale }: Repertoire,
): AnimalNeeds {
  const [slow, fast] = [gaits[0], gaits.at(-1)];
  const brain = starterNeeds(document, {
    idle,
    walk: slow?.action ?? idle,
    run: fast?.action ?? idle,
    attack,
    rest: uses.sleep ?? idle,
    eat: uses.eat ?? fidget,
    sniff: uses.drink ?? fidget,
  });
  if (!slow || !fast) return { ...brain, config: LIVELY };
  const walkSpeed = short(slow.speed * scale);
  const runSpeed = short(Math.max(fast.speed * scale, HURRY * walkSpeed));
  // A stroll has to end before the next is due, or it would never stand still.
  return {
    ...brain,
    config: { ...LIVELY, walkSpeed, runSpeed, wanderRadius: short(Math.max(1.5, 4 * walkSpeed)) },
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
    brain: machineOf((isCharacter ? characterLife : companionLife)(repertoire), repertoire),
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
