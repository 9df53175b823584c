import { luaKey, luaString } from '../../formats/lua/quote.ts';
import { indented, localTable, luaFields, luaValue } from '../../formats/lua/table.ts';
import { isElse } from '../../runtime/behavior/machine.ts';
import type { Machine, MachineState, PushChoice, PushRule } from '../../runtime/behavior/model.ts';
import type { ModuleDraft, Site } from './draft.ts';
import { expressionLua } from './expressions.ts';
import { identifier } from './identifier.ts';
import { moveField, pushedAction, resetField, returning, setField } from './node-fields.ts';

const EXPLANATION = [
  '-- One local state is active at a time, and one global state above it. A state can have:',
  '--   on_entry, when_idle  rules. Each pushes one of its choices: by weight (a number or a setting)',
  '--                        among those whose `when` holds. `otherwise` holds when no `when` does',
  '--   set                  sets variables on entry',
  '--   move                 steers the creature',
  '--   starts               the local state that a global one starts',
  '--   exits                the first whose `when` holds is taken. Its `reset` turns off its triggers',
  '-- visit.time is the seconds in the state, and visit.done says that all it pushed has played.',
];

function tableField(name: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${name} = {`, ...indented(lines), '},'];
}

function choiceLines(
  draft: ModuleDraft,
  choice: PushChoice,
  rule: PushRule,
  state: Site,
): string[] {
  const { action, layered, weight = 1, if: condition = '' } = choice;
  const actionName = draft.names.actions.nameOf(action) ?? `action ${action}`;
  const site = {
    kind: `choice on ${rule.when}`,
    names: [...state.names, actionName],
    details: [condition, String(weight)],
    place: state.place,
    stem: `${state.stem}_${identifier(actionName, `action_${action}`)}`,
  };
  const fields = [`push = ${pushedAction(draft, action, site)}`];
  if (layered !== undefined) fields.push(...luaFields({ beside: draft.layered(layered, state) }));
  if (rule.choices.length > 1 || weight !== 1)
    fields.push(`weight = ${draft.weight(site, weight)}`);
  if (isElse(condition)) fields.push('otherwise = true');
  if (isElse(condition) || !condition.trim()) return [`{ ${fields.join(', ')} },`];
  const when = expressionLua(draft, condition, 'boolean', site);
  fields.push(...resetField(draft, condition));
  return returning(`{ ${fields.join(', ')}, when = `, when, ' },');
}

function ruleLines(draft: ModuleDraft, rule: PushRule, site: Site): string[] {
  const { when, interrupt, choices } = rule;
  const lines = [
    ...(interrupt && when === 'enter' ? ['interrupt = true,'] : []),
    ...choices.flatMap((choice) => choiceLines(draft, choice, rule, site)),
  ];
  return lines.length > 1
    ? ['{', ...indented(lines), '},']
    : [`{ ${lines[0]?.slice(0, -1) ?? ''} },`];
}

function exitLines(
  draft: ModuleDraft,
  { states, transitions }: Machine,
  from: string | null,
): string[] {
  return transitions
    .filter((transition) => transition.from === from)
    .flatMap(({ to, if: condition }) => {
      const place = `the transition from ${from ?? 'any state'} to ${to}`;
      if (!states.some(({ name }) => name === to)) return [];
      const stem = `${identifier(from ?? 'any', 'state')}_to_${identifier(to, 'state')}`;
      const names = from === null ? [to] : [from, to];
      const site = { kind: 'transition', names, details: [condition], place, stem };
      const when = expressionLua(draft, condition, 'boolean', site);
      const fields = [`to = ${luaString(to)}`, ...resetField(draft, condition)];
      return returning(`{ ${fields.join(', ')}, when = `, when, ' },');
    });
}

function stateLines(draft: ModuleDraft, machine: Machine, state: MachineState): string[] {
  const site = {
    kind: 'state',
    names: [state.name],
    place: `the state ${state.name}`,
    stem: identifier(state.name, 'state'),
  };
  const started = machine.states.find(({ name, global }) => name === state.enters && !global);
  const rules = (when: PushRule['when']): string[] =>
    state.pushes.flatMap((rule) => (rule.when === when ? ruleLines(draft, rule, site) : []));
  const fields = [
    ...(state.global ? ['global = true,'] : []),
    ...(state.global && started ? [`starts = ${luaString(started.name)},`] : []),
    ...setField(draft, state.sets, site),
    ...tableField('on_entry', rules('enter')),
    ...tableField('when_idle', rules('idle')),
    ...moveField(draft, state.movement, site),
    ...tableField('exits', exitLines(draft, machine, state.name)),
  ];
  return [`${luaKey(state.name)} = {`, ...indented(fields), '},'];
}

export function machineLines(draft: ModuleDraft, given: Machine): string[] {
  // Of two states with one name, the later runs, as in the editor.
  const byName = new Map(given.states.map((state) => [state.name, state]));
  const machine = { ...given, states: [...byName.values()] };
  if (byName.size === 0) draft.errors.add('The state machine has no states.');
  for (const { from, to } of machine.transitions) {
    if (byName.has(to) && (from === null || byName.has(from))) continue;
    const place = `the transition from ${from ?? 'any state'} to ${to}`;
    draft.notes.add('one of the states does not exist, so it is left out.', place);
  }
  for (const level of ['', 'global_']) {
    draft.memories.set(`${level}state`, 'string');
    draft.memories.set(`${level}since`, 'integer');
    draft.memories.set(`${level}pushed`, 'boolean');
  }
  const firstStates = [true, false].flatMap(
    (isGlobal) => machine.states.find(({ global = false }) => global === isGlobal)?.name ?? [],
  );
  return [
    ...EXPLANATION,
    ...localTable(
      'STATES',
      machine.states.flatMap((state) => stateLines(draft, machine, state)),
    ),
    '',
    "-- These are tried before a state's own exits.",
    ...localTable('FROM_ANY_STATE', exitLines(draft, machine, null)),
    '',
    `local FIRST_STATES = ${luaValue(firstStates)}`,
  ];
}
