import { withoutUndefined } from '../../../runtime/common/collections.ts';
import { count } from '../../../runtime/common/prose.ts';
import { findAction, hasState, type Action } from '../../../runtime/controller/model.ts';
import { isLink, routerFor } from '../../../runtime/controller/routes.ts';
import {
  hasComments,
  needsModel,
  visitSteps,
  type Script,
} from '../../../runtime/controller/steps.ts';
import { EditError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { changedParts } from '../diff.ts';
import {
  actionIn,
  effectiveController,
  isForPetz,
  lacksParent,
  originOf,
  type ControllerDocument,
} from '../document.ts';
import { namesOf } from '../names.ts';
import { callersOf } from '../references.ts';
import { labelAction, withoutActionLabel } from './labels.ts';

export function requireAction(document: ControllerDocument, id: number): Action {
  const action = actionIn(document, id);
  if (!action) throw new EditError(`There is no action ${id}.`);
  return action;
}

function requireStates(document: ControllerDocument, ...states: number[]): void {
  const missing = states.find((state) => !hasState(effectiveController(document), state));
  if (missing !== undefined) throw new EditError(`There is no state ${missing}.`);
}

export function withActions(
  document: ControllerDocument,
  actions: readonly Action[],
): ControllerDocument {
  if (actions.length > LIMITS.actions) {
    throw new EditError(`A controller holds at most ${count(LIMITS.actions, 'action')}.`);
  }
  return { ...document, controller: { ...document.controller, actions } };
}

/**
 * Replaces the action with this id, or adds it. In a breed, that overrides an inherited one,
 * and an override that has come to say the same as the species is dropped.
 */
export function putAction(document: ControllerDocument, action: Action): ControllerDocument {
  for (const { steps } of isForPetz(document) ? action.scripts : []) {
    visitSteps(steps, (step) => {
      if (needsModel(step))
        throw new EditError('An SCP cannot hold a step that plays a model’s clip.');
    });
  }
  const { actions } = document.controller;
  const inherited = document.parent && findAction(document.parent.controller, action.id);
  if (
    inherited &&
    changedParts(inherited, action).length === 0 &&
    !action.scripts.some(hasComments)
  ) {
    return withActions(
      document,
      actions.filter(({ id }) => id !== action.id),
    );
  }
  const index = actions.findIndex((other) => other.id === action.id);
  return withActions(document, index < 0 ? [...actions, action] : actions.with(index, action));
}

/** Above every id in the breed and its species, so that it takes no number that the game may push. */
export function nextActionId(document: ControllerDocument): number {
  if (lacksParent(document)) {
    throw new EditError(
      'Choose this breed’s species first: a new action needs an id that is free in both files.',
    );
  }
  const controller = effectiveController(document);
  let id = controller.actions.reduce((highest, action) => Math.max(highest, action.id), -1) + 1;
  // A script that still calls a deleted action must not start playing the new one.
  while (callersOf(controller, id).length > 0) id++;
  return id;
}

/** A link needs the flag unless its pair already has a flagged action. */
export function needsFlag(document: ControllerDocument, action: Action): boolean {
  const controller = effectiveController(document);
  const current = routerFor(controller, 'flagged').linkBetween(action.from, action.to);
  return isLink(controller, action) && (current === undefined || current === action.id);
}

export interface NewAction {
  from: number;
  to: number;
  scripts?: readonly Script[];
  name?: string;
  interrupts?: boolean | undefined;
}

/** The new action takes the id that `nextActionId` gives. */
export function addAction(document: ControllerDocument, wanted: NewAction): ControllerDocument {
  const { from, to, scripts = [{ steps: [] }], name, interrupts } = wanted;
  requireStates(document, from, to);
  const action = {
    id: nextActionId(document),
    from,
    to,
    flagged: false,
    scripts,
    ...(interrupts && { interrupts }),
  };
  const added = putAction(document, { ...action, flagged: needsFlag(document, action) });
  return labelAction(added, action.id, { added: true, name });
}

/**
 * Moves an action's ends. It keeps its flag only where that is still valid, and gains none unless
 * `flagAsNewLink` is set: a loop that was given two ends should not take over routes unasked.
 */
export function reconnectAction(
  document: ControllerDocument,
  id: number,
  ends: { from?: number; to?: number },
  flagAsNewLink = false,
): ControllerDocument {
  const before = requireAction(document, id);
  const { from = before.from, to = before.to } = ends;
  if (from === before.from && to === before.to) return document;
  requireStates(document, ...Object.values(ends));
  const moved = { ...before, from, to };
  const flagged = (before.flagged || flagAsNewLink) && needsFlag(document, moved);
  return putAction(document, { ...moved, flagged });
}

export function setFlag(
  document: ControllerDocument,
  id: number,
  flagged: boolean,
): ControllerDocument {
  const action = requireAction(document, id);
  return action.flagged === flagged ? document : putAction(document, { ...action, flagged });
}

/** Flags this action and unflags its parallels, so that routes take it. */
export function makeTransition(document: ControllerDocument, id: number): ControllerDocument {
  const { from, to } = requireAction(document, id);
  return effectiveController(document)
    .actions.filter((action) => action.from === from && action.to === to)
    .reduce((edited, action) => setFlag(edited, action.id, action.id === id), document);
}

export function setInterruption(
  document: ControllerDocument,
  id: number,
  change: Pick<Action, 'interrupts' | 'protectedUntil'>,
): ControllerDocument {
  return putAction(document, withoutUndefined({ ...requireAction(document, id), ...change }));
}

/** With undefined, the field goes back to its format's default. */
export function setField(
  document: ControllerDocument,
  id: number,
  field: string,
  value: number | undefined,
): ControllerDocument {
  const action = requireAction(document, id);
  const { [field]: _old, ...others } = action.fields ?? {};
  return putAction(document, {
    ...action,
    fields: value === undefined ? others : { ...others, [field]: value },
  });
}

/** In a breed, deleting an override brings back the species' action. */
export function deleteAction(document: ControllerDocument, id: number): ControllerDocument {
  requireAction(document, id);
  const origin = originOf(document, id);
  if (origin === 'inherited') {
    const action = namesOf(document).action(id);
    throw new EditError(
      `A breed can override ${action} but not delete it: it belongs to the species.`,
    );
  }
  const own = findAction(document.controller, id);
  const rest = withActions(
    document,
    document.controller.actions.filter((action) => action !== own),
  );
  if (origin === 'overridden') return labelAction(rest, id, { drafts: undefined });
  return findAction(rest.controller, id) ? rest : withoutActionLabel(rest, id);
}

/** Gives the second action that has this id a free one. */
export function renumberDuplicate(document: ControllerDocument, id: number): ControllerDocument {
  const { actions } = document.controller;
  const first = actions.findIndex((action) => action.id === id);
  const second = actions.findIndex((action, index) => index > first && action.id === id);
  const duplicate = actions[second];
  if (!duplicate) return document;
  return withActions(document, actions.with(second, { ...duplicate, id: nextActionId(document) }));
}
