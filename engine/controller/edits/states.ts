import { ascending, withoutUndefined } from '../../../runtime/common/collections.ts';
import { count } from '../../../runtime/common/prose.ts';
import { isSpecialState, isTerminal, type Action } from '../../../runtime/controller/model.ts';
import { EditError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import {
  actionIn,
  effectiveController,
  type ControllerDocument,
  type StateLabel,
} from '../document.ts';
import { namesOf } from '../names.ts';
import { deleteAction, withActions } from './actions.ts';
import { labelState } from './labels.ts';

export function nextStateNumber(document: ControllerDocument): number {
  return effectiveController(document).stateCount;
}

export function setStateCount(
  document: ControllerDocument,
  stateCount: number,
): ControllerDocument {
  if (stateCount > LIMITS.states) {
    throw new EditError(`A controller holds at most ${count(LIMITS.states, 'state')}.`);
  }
  return { ...document, controller: { ...document.controller, stateCount } };
}

/** The new state takes the number that `nextStateNumber` gives. */
export function addState(document: ControllerDocument, label: StateLabel = {}): ControllerDocument {
  const state = nextStateNumber(document);
  return labelState(setStateCount(document, state + 1), state, { deleted: undefined, ...label });
}

export function setStart(
  document: ControllerDocument,
  start: number | undefined,
): ControllerDocument {
  return { ...document, controller: withoutUndefined({ ...document.controller, start }) };
}

export function setTerminal(
  document: ControllerDocument,
  state: number,
  isEnd: boolean,
): ControllerDocument {
  const { controller } = document;
  if (isTerminal(controller, state) === isEnd) return document;
  const others = controller.terminal?.filter((other) => other !== state) ?? [];
  return {
    ...document,
    controller: { ...controller, terminal: isEnd ? [...others, state].sort(ascending) : others },
  };
}

export function actionsTouching(document: ControllerDocument, state: number): Action[] {
  return effectiveController(document).actions.filter(
    (action) => action.from === state || action.to === state,
  );
}

/** Deletes a state's actions and leaves its slot empty, since other files name states by number. */
export function deleteState(document: ControllerDocument, state: number): ControllerDocument {
  const which = namesOf(document).state(state);
  if (isSpecialState(document.controller, state)) {
    const role = state === document.controller.neutral ? 'neutral' : 'wildcard';
    throw new EditError(
      namesOf(document).hasModel
        ? 'Any state cannot be deleted. It leaves the graph once no action starts there.'
        : `The file’s header names ${which} as its ${role} state, so it has to stay.`,
    );
  }
  const touches = ({ from, to }: Action): boolean => from === state || to === state;
  if (document.parent?.controller.actions.some(touches))
    throw new EditError(`A breed cannot delete ${which}: actions of the species use it.`);
  const touching = actionsTouching(document, state);
  // `deleteAction` goes by id, and would take the wrong one of two actions that share it.
  const isShadowed = (action: Action): boolean => actionIn(document, action.id) !== action;
  const shadowed = new Set(touching.filter(isShadowed));
  const rest = document.controller.actions.filter((action) => !shadowed.has(action));
  const emptied = touching
    .filter((action) => !shadowed.has(action))
    .reduce((edited, action) => deleteAction(edited, action.id), withActions(document, rest));
  const cleared = { name: undefined, note: undefined, position: undefined, around: undefined };
  const left = emptied.controller.start === state ? setStart(emptied, undefined) : emptied;
  return labelState(setTerminal(left, state, false), state, { ...cleared, deleted: true });
}

/** A controller over clips gets its wildcard state when the first container needs it. */
export function withWildcard(before: ControllerDocument): {
  document: ControllerDocument;
  wildcard: number;
} {
  const { wildcard } = before.controller;
  if (wildcard !== null) return { document: before, wildcard };
  const [state, added] = [nextStateNumber(before), addState(before)];
  return {
    document: { ...added, controller: { ...added.controller, wildcard: state } },
    wildcard: state,
  };
}
