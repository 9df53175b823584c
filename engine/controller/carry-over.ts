import { memoize } from '../collections.ts';
import type { Action, Controller } from './model.ts';

export interface Replacement {
  before: Action;
  after: Action;
  /** The controller that holds `after`. */
  controller: Controller;
}

/**
 * Memoises a pass over every action. Most edits replace just one, and then `amend` makes the new
 * result from the last, which it must leave as it is. It returns null where it cannot.
 */
export function carriedOverEdits<Value>(
  compute: (controller: Controller) => Value,
  amend: (value: Value, replacement: Replacement) => Value | null,
): (controller: Controller) => Value {
  let latest: WeakRef<Controller> | undefined;
  const valueOf = memoize((controller: Controller): Value => {
    const earlier = latest?.deref();
    const replacement = earlier && onlyReplacement(earlier, controller);
    const value = (replacement && amend(valueOf(earlier), replacement)) ?? compute(controller);
    latest = new WeakRef(controller);
    return value;
  });
  return valueOf;
}

function onlyReplacement(earlier: Controller, controller: Controller): Replacement | null {
  const hasSameHeader =
    earlier.stateCount === controller.stateCount &&
    earlier.neutral === controller.neutral &&
    earlier.wildcard === controller.wildcard;
  if (!hasSameHeader || earlier.actions.length !== controller.actions.length) return null;
  const differs = (action: Action, index: number): boolean => action !== earlier.actions[index];
  const place = controller.actions.findIndex(differs);
  const [before, after] = [earlier.actions[place], controller.actions[place]];
  if (!before || !after || controller.actions.findLastIndex(differs) !== place) return null;
  return { before, after, controller };
}

export function hasSameEnds({ before, after }: Replacement): boolean {
  return before.from === after.from && before.to === after.to;
}

export function withReplacement(
  actions: readonly Action[],
  { before, after }: Replacement,
): Action[] {
  return actions.map((action) => (action === before ? after : action));
}
