import type { Action } from '../../../runtime/controller/model.ts';
import {
  NO_LABELS,
  actionIn,
  effectiveController,
  liveStates,
  type ControllerDocument,
  type Labels,
} from '../document.ts';
import { namesOf } from '../names.ts';
import { putAction } from './actions.ts';
import { freeName, labelAction, labelState, withoutStrayLabels } from './labels.ts';
import { setStateCount } from './states.ts';

/**
 * Takes an action from another version of the controller, under the same id, with any states it needs.
 * An action or a state that comes back brings its label from `theirs`; one that is here keeps its own.
 */
export function adoptAction(
  before: ControllerDocument,
  action: Action,
  theirs: Labels = NO_LABELS,
): ControllerDocument {
  const needed = Math.max(action.from, action.to) + 1;
  let document = withoutStrayLabels(before);
  if (needed > effectiveController(before).stateCount) document = setStateCount(document, needed);
  document = putAction(document, action);

  for (const state of new Set([action.from, action.to])) {
    if (liveStates(before).includes(state)) continue;
    const { name, ...label } = theirs.states[state] ?? {};
    const free = name && freeName(name, namesOf(document).states);
    document = labelState(document, state, { ...label, name: free, deleted: undefined });
  }
  if (actionIn(before, action.id)) return labelAction(document, action.id, { drafts: undefined });
  const { name, ...label } = theirs.actions[action.id] ?? {};
  const free = name && freeName(name, namesOf(document).actions);
  return labelAction(document, action.id, { ...label, name: free, drafts: undefined });
}
