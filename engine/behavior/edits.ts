import { DEFAULT_CONFIG } from '../../runtime/animal/config.ts';
import { FUNCTIONS, OPERATOR_WORDS, SENSES } from '../../runtime/behavior/conditions/vocabulary.ts';
import {
  ELSE,
  type Behavior,
  type Chain,
  type Machine,
  type MachineState,
  type PriorityChains,
  type Scenario,
  type Suggester,
} from '../../runtime/behavior/model.ts';
import { WAITING, activeChain, entriesOf } from '../../runtime/behavior/nodes.ts';
import { THINGS, type Movement, type Point, type Value } from '../../runtime/behavior/world.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { labelState } from '../controller/edits/labels.ts';
import { namesOf } from '../controller/names.ts';
import { EditError } from '../errors.ts';
import { mapExpressions } from './expressions.ts';

const IDENTIFIER = /^[A-Za-z_]\w*$/;
/** The parser never takes these for names. */
const KEYWORDS = [...OPERATOR_WORDS, 'null', 'this'];

/** `wanted`, or `wanted2` and so on if that is taken. */
export function unusedName(wanted: string, taken: readonly { name: string }[]): string {
  let name = wanted;
  for (let copy = 2; taken.some((other) => other.name.toLowerCase() === name.toLowerCase()); copy++)
    name = `${wanted}${copy}`;
  return name;
}

function checkFreeName(name: string, old: string, taken: readonly { name: string }[]): void {
  if (name === '' || /["\\\p{Cc}]/u.test(name))
    throw new EditError('A name cannot be empty, or hold a quote or a backslash.');
  if (
    unusedName(
      name,
      taken.filter((other) => other.name !== old),
    ) !== name
  )
    throw new EditError(`"${name}" is already taken.`);
}

/** Follows a renaming into every call of `callee` that has the old name. */
function withCallsRenamed(
  behavior: Behavior,
  callee: 'in' | 'pose',
  old: string,
  name: string,
): Behavior {
  const isBare =
    (IDENTIFIER.test(name) && !KEYWORDS.includes(name.toLowerCase())) ||
    (callee === 'pose' && /^\d+$/.test(name));
  const calls = new RegExp(
    String.raw`\b${callee}\s*\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]+))\s*\)`,
    'gi',
  );
  const rename = (text: string): string =>
    text.replace(calls, (call, ...spellings: (string | undefined)[]) => {
      const isMatch = spellings
        .slice(0, 3)
        .some((spelling) => spelling?.toLowerCase() === old.toLowerCase());
      return isMatch ? `${callee}(${isBare ? name : JSON.stringify(name)})` : call;
    });
  return { ...behavior, brain: mapExpressions(behavior, rename) };
}

/** Renames an animation state, in conditions too. With an empty name, they go by its number. */
export function renameAnimationState(
  before: ControllerDocument,
  state: number,
  name: string,
): ControllerDocument {
  const old = namesOf(before).states.nameOf(state);
  const document = labelState(before, state, { name });
  if (!old || !document.behavior) return document;
  return {
    ...document,
    behavior: withCallsRenamed(document.behavior, 'pose', old, name || String(state)),
  };
}

export function addMachineState(machine: Machine, name: string, position: Point): Machine {
  return { ...machine, states: [...machine.states, { name, position, pushes: [] }] };
}

export function changeMachineState(
  machine: Machine,
  name: string,
  change: Partial<MachineState>,
): Machine {
  return {
    ...machine,
    states: machine.states.map((state) => (state.name === name ? { ...state, ...change } : state)),
  };
}

export function deleteMachineState(machine: Machine, name: string): Machine {
  return {
    ...machine,
    states: machine.states
      .filter((state) => state.name !== name)
      .map((state) => (state.enters === name ? { ...state, enters: undefined } : state)),
    transitions: machine.transitions.filter(({ from, to }) => from !== name && to !== name),
  };
}

export function makeStart(machine: Machine, name: string): Machine {
  return {
    ...machine,
    states: machine.states.toSorted(
      (one, other) => Number(other.name === name) - Number(one.name === name),
    ),
  };
}

export function changeActiveChain(
  brain: PriorityChains,
  change: (chain: Chain) => Chain,
): PriorityChains {
  const active = activeChain(brain);
  return {
    ...brain,
    chains: brain.chains.map((chain) => (chain === active ? change(chain) : chain)),
  };
}

/** Adds an entry to the running chain, or replaces the one of that name, overriding it if it is inherited. */
export function putSuggester(brain: PriorityChains, entry: Suggester): PriorityChains {
  return changeActiveChain(brain, (chain) => {
    const index = chain.entries.findIndex(({ name }) => name === entry.name);
    return {
      ...chain,
      entries: index < 0 ? [...chain.entries, entry] : chain.entries.with(index, entry),
    };
  });
}

export function isInherited(brain: PriorityChains, name: string): boolean {
  const base = activeChain(brain)?.extends;
  return base !== undefined && entriesOf(brain, base).some((entry) => entry.name === name);
}

/** Deleting an override brings back the inherited entry. */
export function deleteSuggester(brain: PriorityChains, name: string): PriorityChains {
  if (!activeChain(brain)?.entries.some((entry) => entry.name === name)) {
    throw new EditError(
      `${name} is not this chain’s own. To silence an inherited entry, give it the condition "false".`,
    );
  }
  return changeActiveChain(brain, (chain) => ({
    ...chain,
    entries: chain.entries.filter((entry) => entry.name !== name),
  }));
}

export function moveSuggester(brain: PriorityChains, name: string, to: number): PriorityChains {
  const others = entriesOf(brain)
    .map((entry) => entry.name)
    .filter((other) => other !== name);
  const order = others.toSpliced(Math.max(0, to), 0, name);
  return changeActiveChain(brain, (chain) => {
    if (chain.extends !== undefined) return { ...chain, order };
    return {
      ...chain,
      order: undefined,
      entries: chain.entries.toSorted(
        (one, other) => order.indexOf(one.name) - order.indexOf(other.name),
      ),
    };
  });
}

export function renameChain(brain: PriorityChains, name: string): PriorityChains {
  checkFreeName(name, brain.active, brain.chains);
  const renamed = (old: string): string => (old === brain.active ? name : old);
  const chains = brain.chains.map((chain) => ({
    ...chain,
    name: renamed(chain.name),
    extends: chain.extends && renamed(chain.extends),
  }));
  return { ...brain, chains, active: name };
}

/** Renames a machine's state, or a suggester in every chain, with all that refers to it. */
export function renameNode(before: Behavior, old: string, name: string): Behavior {
  const behavior = withCallsRenamed(before, 'in', old, name);
  const { brain } = behavior;
  const renamed = <Name extends string | null | undefined>(other: Name): Name | string =>
    other === old ? name : other;
  if (brain.kind === 'needs') throw new EditError('An animal’s modes have fixed names.');
  if (brain.kind === 'chain') {
    checkFreeName(name, old, [
      { name: WAITING },
      ...brain.chains.flatMap((chain) => chain.entries),
    ]);
    const chains = brain.chains.map((chain) => ({
      ...chain,
      entries: chain.entries.map((entry) => ({ ...entry, name: renamed(entry.name) })),
      order: chain.order?.map(renamed),
    }));
    return { ...behavior, brain: { ...brain, chains } };
  }
  checkFreeName(name, old, brain.states);
  const states = brain.states.map((state) => ({
    ...state,
    name: renamed(state.name),
    enters: renamed(state.enters),
  }));
  const transitions = brain.transitions.map((transition) => ({
    ...transition,
    from: renamed(transition.from),
    to: renamed(transition.to),
  }));
  return { ...behavior, brain: { ...brain, states, transitions } };
}

const RESERVED = [
  ...SENSES,
  ...FUNCTIONS,
  ...[...KEYWORDS, ...THINGS, ELSE, 'creature', '__proto__'].map((name) => ({
    name,
  })),
];

export function variableFault(name: string): string | null {
  if (!IDENTIFIER.test(name))
    return 'A variable’s name is one word of plain letters, digits and underscores.';
  return unusedName(name, RESERVED) === name
    ? null
    : `"${name}" already means something in conditions.`;
}

export function addVariable(behavior: Behavior, name: string, first: Value | 'trigger'): Behavior {
  const fault = variableFault(name);
  if (fault) throw new EditError(fault);
  checkFreeName(
    name,
    '',
    Object.keys(behavior.variables).map((other) => ({ name: other })),
  );
  const variables = { ...behavior.variables, [name]: first !== 'trigger' && first };
  return {
    ...behavior,
    variables,
    ...(first === 'trigger' && { triggers: [...(behavior.triggers ?? []), name] }),
  };
}

export function deleteVariable(behavior: Behavior, name: string): Behavior {
  const { [name]: _deleted, ...variables } = behavior.variables;
  const scenarios = behavior.scenarios.map((scenario) => ({
    ...scenario,
    changes: scenario.changes.filter(({ set }) => set !== name),
  }));
  const triggers = behavior.triggers?.filter((trigger) => trigger !== name);
  return { ...behavior, variables, scenarios, ...(triggers && { triggers }) };
}

/** Sets how fast a state or a suggester moves. For animal needs, `name` is that of the setting. */
export function setSpeed(behavior: Behavior, name: string, speed: number): Behavior {
  const { brain } = behavior;
  const paced = <Node extends { name: string; movement?: Movement | undefined }>(
    node: Node,
  ): Node =>
    node.name === name && node.movement ? { ...node, movement: { ...node.movement, speed } } : node;
  if (brain.kind === 'machine')
    return { ...behavior, brain: { ...brain, states: brain.states.map(paced) } };
  if (brain.kind === 'chain') {
    const chains = brain.chains.map((chain) => ({ ...chain, entries: chain.entries.map(paced) }));
    return { ...behavior, brain: { ...brain, chains } };
  }
  // An animal may not walk faster than it runs.
  const { walkSpeed, runSpeed } = { ...DEFAULT_CONFIG, ...brain.config };
  const both =
    name === 'walkSpeed'
      ? { walkSpeed: speed, runSpeed: Math.max(speed, runSpeed) }
      : { walkSpeed: Math.min(speed, walkSpeed), runSpeed: speed };
  return { ...behavior, brain: { ...brain, config: { ...brain.config, ...both } } };
}

/** Adds a scenario, or replaces the one of that name. */
export function putScenario<Holder extends Pick<Behavior, 'scenarios'>>(
  holder: Holder,
  scenario: Scenario,
): Holder {
  if (scenario.name === '') throw new EditError('A scenario needs a name.');
  const { scenarios } = holder;
  const index = scenarios.findIndex(({ name }) => name === scenario.name);
  return {
    ...holder,
    scenarios: index < 0 ? [...scenarios, scenario] : scenarios.with(index, scenario),
  };
}
