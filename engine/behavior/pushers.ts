import type { Behavior } from '../../runtime/behavior/model.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { findAction, type Controller } from '../../runtime/controller/model.ts';
import { calleesOf } from '../controller/references.ts';

/** These actions, and all that they call at any depth. */
export function withCallees(controller: Controller, actions: readonly number[]): Set<number> {
  const reached = new Set(actions);
  for (const id of reached) {
    const action = findAction(controller, id);
    for (const callee of action ? calleesOf(action) : []) reached.add(callee);
  }
  return reached;
}

/** The behavior nodes that push an action, or push one that leads to it. */
export function pushersOf(
  behavior: Behavior | undefined,
  controller: Controller,
  action: number,
): { name: string; isDirect: boolean }[] {
  return nodesOf(behavior)
    .filter(({ actions }) => withCallees(controller, actions).has(action))
    .map(({ name, actions }) => ({ name, isDirect: actions.includes(action) }));
}
