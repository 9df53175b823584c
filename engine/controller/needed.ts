import { findAction, type Action, type Controller } from '../../runtime/controller/model.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { referencesOf } from './references.ts';

/** These actions, and all that they call. */
export function withCalled(controller: Controller, ids: Iterable<number>): Set<number> {
  const found = new Set(ids);
  for (const id of found) {
    const action = findAction(controller, id);
    for (const call of action ? referencesOf(action).calls : [])
      if (call.how === 'call') found.add(call.action);
  }
  return found;
}

/**
 * What a creature that starts in `state` needs in order to play these actions in any order: what they
 * call, and the routes between them all. Those that are only routed to are needed for their start alone.
 */
export function actionsNeeded(
  controller: Controller,
  rule: Rule,
  state: number,
  ids: readonly number[],
): { played: Action[]; routedTo: Action[] } {
  const router = routerFor(controller, rule);
  const actionsOf = (wanted: Iterable<number>): Action[] =>
    [...new Set(wanted)].flatMap((id) => findAction(controller, id) ?? []);
  const needed = new Set(ids);
  for (;;) {
    const played = actionsOf(withCalled(controller, needed));
    const calls = played
      .flatMap((action) => referencesOf(action).calls)
      .filter(({ how }) => how !== 'layer');
    const targets = actionsOf([...ids, ...calls.map(({ action }) => action)]);
    const goals = new Set(targets.map(({ from }) => from));
    // A hop can be cut short, in a state that needs routes of its own.
    const starts = new Set([state, ...played.flatMap(({ from, to }) => [from, to])]);
    const known = needed.size;
    for (const from of starts)
      for (const to of goals) for (const hop of router.route(from, to).actions) needed.add(hop);
    if (needed.size === known)
      return { played, routedTo: targets.filter((one) => !played.includes(one)) };
  }
}
