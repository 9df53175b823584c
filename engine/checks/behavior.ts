import { configFaults } from '../../runtime/animal/settings.ts';
import { compileExpression } from '../../runtime/behavior/conditions/compile.ts';
import { scopeOf, type Scope } from '../../runtime/behavior/conditions/vocabulary.ts';
import type {
  Behavior,
  Machine,
  MachineState,
  PriorityChains,
  Transition,
} from '../../runtime/behavior/model.ts';
import { activeChain, entriesOf, lineageOf, nodesOf } from '../../runtime/behavior/nodes.ts';
import { findAction, isTerminal, type Controller } from '../../runtime/controller/model.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import { mapExpressions } from '../behavior/expressions.ts';
import type { BehaviorPart } from '../behavior/part.ts';
import { endsOf, originsOfPushes } from '../behavior/reach.ts';
import { changeFault } from '../sandbox/world.ts';
import { problem, type CheckContext, type Problem } from './problem.ts';

const BRAIN = { part: { kind: 'brain' } } as const;

function at(name: string): { part: BehaviorPart } {
  return { part: { kind: 'node', name } };
}

/** A name or a setting that is wrong, in the state `name` or in the brain as a whole. */
function mistake(text: string, name?: string): Problem {
  return problem('bad-behavior', text, name === undefined ? BRAIN : at(name));
}

export function* checkBehavior(context: CheckContext): Generator<Problem> {
  const { behavior } = context.document;
  if (!behavior) return;
  const { brain } = behavior;
  yield* checkPushes(behavior, context);
  yield* checkExpressions(behavior, context);
  yield* checkNames(behavior);
  if (brain.kind === 'machine') yield* checkMachine(brain, context.controller);
  if (brain.kind === 'chain') yield* checkChains(brain);
  if (brain.kind === 'needs')
    yield* configFaults(brain.config).map(({ message }) =>
      mistake(`A setting is wrong: ${message}`),
    );
}

function* checkPushes(
  behavior: Behavior,
  { controller, names, rule }: CheckContext,
): Generator<Problem> {
  const router = routerFor(controller, rule);
  for (const { name, actions } of nodesOf(behavior)) {
    for (const id of actions.filter((action) => !findAction(controller, action))) {
      yield problem(
        'missing-push',
        `Behavior ${name} pushes action ${id}, which does not exist.`,
        at(name),
      );
    }
    for (const [id, origins] of originsOfPushes(behavior, controller, name)) {
      const pairs = origins.flatMap((from) =>
        endsOf(controller, id, 'from').map((to) => ({ from, to })),
      );
      const jump = pairs.find(
        ({ from, to }) => !isTerminal(controller, from) && !router.route(from, to).found,
      );
      if (!jump) continue;
      const message = `Behavior ${name} can push ${names.action(id)} from ${names.state(jump.from)}, which has no route to ${names.state(jump.to)}, so the figure jumps.`;
      yield problem('push-without-route', message, { ...at(name), route: jump });
    }
  }
}

function checkExpressions(behavior: Behavior, { names, clips }: CheckContext): Problem[] {
  const { brain } = behavior;
  if (brain.kind !== 'chain') return faultyExpressions(behavior, scopeOf(behavior, names, clips));
  // A chain that is not running names its own entries, not those of the one that is.
  const running = lineageOf(brain, brain.active);
  return brain.chains.flatMap((chain) => {
    const active = running.includes(chain) ? brain.active : chain.name;
    const scope = scopeOf({ ...behavior, brain: { ...brain, active } }, names, clips);
    return faultyExpressions({ ...behavior, brain: { ...brain, chains: [chain] } }, scope);
  });
}

function faultyExpressions(behavior: Behavior, scope: Scope): Problem[] {
  const problems: Problem[] = [];
  mapExpressions(behavior, (text, { part, owner, type }) => {
    const { fault } = compileExpression(text, type, scope);
    if (fault)
      problems.push(problem('bad-condition', `In ${owner}, "${text}": ${fault.message}`, { part }));
    return text;
  });
  return problems;
}

function* checkNames({ brain, variables, scenarios }: Behavior): Generator<Problem> {
  const setters =
    brain.kind === 'machine' ? brain.states : brain.kind === 'chain' ? entriesOf(brain) : [];
  for (const { name, sets = [] } of setters) {
    for (const { variable } of sets.filter(
      (assignment) => !Object.hasOwn(variables, assignment.variable),
    )) {
      yield mistake(`Behavior ${name} sets "${variable}", which is not a variable.`, name);
    }
  }
  for (const { name, changes } of scenarios) {
    for (const fault of new Set(
      changes.flatMap((change) => changeFault(change, variables) ?? []),
    )) {
      yield mistake(`In the scenario "${name}", ${fault}.`);
    }
  }
}

function levelOf({ global }: MachineState): string {
  return global ? 'global' : 'local';
}

/** Why a transition cannot take the creature out of the state that it starts from, or null. */
function whyStuck(transition: Transition, states: readonly MachineState[]): string | null {
  const [from, to] = [transition.from, transition.to].map((wanted) =>
    states.find(({ name }) => name === wanted),
  );
  if (!to) return null;
  const level = levelOf(to);
  if (transition.from === null) {
    if (states.some((other) => other !== to && levelOf(other) === level)) return null;
    return `The transition from any state to ${to.name} is never taken: it leaves only other ${level} states, and there are none.`;
  }
  if (!from || levelOf(from) === level) return null;
  const startsAnother = to.global && to.enters !== undefined && to.enters !== from.name;
  // A condition that asks which state is active can keep the transition from repeating.
  if (startsAnother || /\bin\s*\(/i.test(transition.if)) return null;
  const remedy = to.global ? `Have ${to.name} start another local state, or add` : 'Add';
  return `The transition to the ${level} state ${to.name} never leaves the ${levelOf(from)} state ${from.name}, so ${to.name} starts again on every tick that its condition holds. ${remedy} "not in(${to.name})" to the condition.`;
}

function* checkMachine(
  { states, transitions }: Machine,
  controller: Controller,
): Generator<Problem> {
  if (states.length === 0)
    yield problem(
      'empty-behavior',
      'The state machine has no states, so the creature does nothing. Add one.',
      BRAIN,
    );
  const byName = new Map(states.map((state) => [state.name, state]));
  for (const [index, transition] of transitions.entries()) {
    const { from, to } = transition;
    const place = { part: { kind: 'transition', index } } as const;
    const stuck = whyStuck(transition, states);
    if (stuck) yield problem('stuck-transition', stuck, place);
    const missing = [from, to].find((name) => name !== null && !byName.has(name));
    if (missing)
      yield problem(
        'bad-behavior',
        `A transition names the state "${missing}", which does not exist.`,
        place,
      );
  }

  const firstGlobal = states.find((state) => state.global);
  const locals = states.filter((state) => !state.global);
  const firstLocal = locals.find(({ name }) => name === firstGlobal?.enters) ?? locals[0];
  const entered = new Set([
    firstGlobal?.name,
    firstLocal?.name,
    ...transitions.filter(({ from }) => from === null).map(({ to }) => to),
  ]);
  for (const name of entered) {
    entered.add(byName.get(name ?? '')?.enters);
    for (const { from, to } of transitions) if (from === name) entered.add(to);
  }

  const isFinal = ({ pushes }: MachineState): boolean =>
    pushes.some(({ choices }) =>
      choices.some(({ action }) => isTerminal(controller, findAction(controller, action)?.to)),
    );
  for (const state of states) {
    const { name, global, enters } = state;
    const peers = states.filter((other) => Boolean(other.global) === Boolean(global));
    if (byName.get(name) !== state) yield mistake(`Two behavior states are named ${name}.`, name);
    if (enters !== undefined && (!byName.has(enters) || byName.get(enters)?.global)) {
      yield mistake(`Behavior ${name} starts "${enters}", which is not a local state.`, name);
    }
    if (!entered.has(name))
      yield problem('never-entered', `Nothing leads to the behavior state ${name}.`, at(name));

    // A state is left when its own machine moves on, whoever makes it.
    const leaves = transitions.some(({ from, to }) => {
      const target = byName.get(to);
      const replacement = global || !target?.global ? target : byName.get(target.enters ?? '');
      const canFire =
        from === null || from === name || Boolean(byName.get(from)?.global) !== Boolean(global);
      // Dying, which can happen in any state, is no way out of this one.
      if (!replacement || (from === null && isFinal(replacement))) return false;
      return canFire && replacement !== state && peers.includes(replacement);
    });
    if (!leaves && !isFinal(state) && peers.filter((peer) => !isFinal(peer)).length > 1)
      yield problem('never-left', `Nothing leaves the behavior state ${name}.`, at(name));
  }
}

function* checkChains(brain: PriorityChains): Generator<Problem> {
  if (!activeChain(brain)) yield mistake(`There is no chain named "${brain.active}" to run.`);
  for (const { name } of brain.chains) {
    const unresolved = lineageOf(brain, name).at(-1)?.extends;
    if (unresolved === undefined) continue;
    const cause = brain.chains.some((chain) => chain.name === unresolved)
      ? 'ends up extending itself'
      : `extends "${unresolved}", which does not exist`;
    yield mistake(`The chain "${name}" ${cause}.`);
  }
  const entries = entriesOf(brain);
  const running = activeChain(brain);
  // A chain whose base is missing has been reported above.
  if (
    running &&
    entries.length === 0 &&
    lineageOf(brain, running.name).at(-1)?.extends === undefined
  )
    yield problem(
      'empty-behavior',
      `The chain "${running.name}" has no suggesters, so it never chooses an action. Add one.`,
      BRAIN,
    );
  const always = entries.findIndex((entry) => ['', 'true'].includes(entry.if.trim().toLowerCase()));
  for (const { name } of always < 0 ? [] : entries.slice(always + 1)) {
    yield problem(
      'never-entered',
      `Behavior ${name} is never asked, since ${entries[always]?.name} always answers first.`,
      at(name),
    );
  }
}
