import { isElse } from '../../runtime/behavior/machine.ts';
import type { Behavior, Machine, PushRule } from '../../runtime/behavior/model.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { findAction, isOrdinaryState, type Controller } from '../../runtime/controller/model.ts';
import { referencesOf } from '../controller/references.ts';

/**
 * The animation states that an action can start or end in. For a container these are those of its
 * scripts' first or last calls; any call in a block could be that one, so all of those count.
 */
export function endsOf(controller: Controller, id: number, end: 'from' | 'to'): number[] {
  const states = new Set<number>();
  const seen = new Set([id]);
  for (const current of seen) {
    const action = findAction(controller, current);
    if (!action) continue;
    if (action[end] !== controller.wildcard) {
      if (isOrdinaryState(controller, action[end])) states.add(action[end]);
      continue;
    }
    for (const script of action.scripts.keys()) {
      const calls = referencesOf(action).calls.filter(
        (call) => call.script === script && call.how === 'call',
      );
      for (const call of end === 'from' ? calls : calls.toReversed()) {
        seen.add(call.action);
        if (call.path.length === 1) break;
      }
    }
  }
  return [...states];
}

/** The states whose actions may have played last when `name` is entered. */
function predecessorsIn({ states, transitions }: Machine, name: string): Set<string> {
  const before = (wanted: string): string[] => {
    const starters = states.filter((state) => state.enters === wanted).map((state) => state.name);
    const ways = transitions.filter(({ to }) => to === wanted || starters.includes(to));
    // While a global state is active, any local one may be.
    const isFromAnywhere = ways.some(
      ({ from }) => from === null || states.some((state) => state.name === from && state.global),
    );
    return isFromAnywhere
      ? states.map((state) => state.name)
      : [...starters, ...ways.flatMap(({ from }) => from ?? [])];
  };
  const found = new Set(before(name));
  for (const other of found) {
    if (states.find((state) => state.name === other)?.pushes.length === 0)
      for (const earlier of before(other)) found.add(earlier);
  }
  return found;
}

function rulesOf({ brain }: Behavior, name: string): readonly PushRule[] | undefined {
  return brain.kind === 'machine'
    ? brain.states.find((state) => state.name === name)?.pushes
    : undefined;
}

/** The animation states that the creature can be in when a behavior state pushes. */
export function statesBefore(behavior: Behavior, controller: Controller, name: string): number[] {
  const earlier = behavior.brain.kind === 'machine' ? predecessorsIn(behavior.brain, name) : null;
  if (rulesOf(behavior, name)?.some((rule) => rule.when === 'idle')) earlier?.add(name);
  const actions = nodesOf(behavior).flatMap((node) =>
    !earlier || earlier.has(node.name) ? node.routed : [],
  );
  return [...new Set(actions.flatMap((id) => endsOf(controller, id, 'to')))];
}

/** Each action that a behavior state pushes, with the animation states that its route can start in. */
export function originsOfPushes(
  behavior: Behavior,
  controller: Controller,
  name: string,
): Map<number, number[]> {
  const { brain } = behavior;
  const origins = new Map<number, number[]>();
  const add = (ids: readonly number[], states: readonly number[]): void => {
    for (const id of ids) origins.set(id, [...new Set([...(origins.get(id) ?? []), ...states])]);
  };
  const routedBy = (names: ReadonlySet<string>): number[] =>
    nodesOf(behavior).flatMap((node) => (names.has(node.name) ? node.routed : []));
  if (brain.kind !== 'machine') {
    add(routedBy(new Set([name])), statesBefore(behavior, controller, name));
    return origins;
  }

  const ends = (ids: readonly number[], end: 'from' | 'to'): number[] =>
    ids.flatMap((id) => endsOf(controller, id, end));
  const actionsOf = ({ choices }: PushRule): number[] => choices.map((choice) => choice.action);
  const rules = rulesOf(behavior, name) ?? [];
  const earlier = routedBy(predecessorsIn(brain, name));
  let current = ends(earlier, 'to');
  for (const rule of rules.filter(({ when }) => when === 'enter')) {
    const ids = actionsOf(rule);
    // A cut action leaves the creature where it started.
    add(ids, rule.interrupt ? [...current, ...ends(earlier, 'from')] : current);
    const alwaysPushes = rule.choices.some((choice) => !choice.if?.trim() || isElse(choice.if));
    current = [...ends(ids, 'to'), ...(alwaysPushes ? [] : current)];
  }
  const whenIdle = rules.filter(({ when }) => when === 'idle').flatMap(actionsOf);
  add(whenIdle, [...current, ...ends(whenIdle, 'to')]);
  return origins;
}
