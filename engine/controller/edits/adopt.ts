import { effectiveController, type ControllerDocument } from '../document.ts';
import type { Action } from '../model.ts';
import { putAction } from './actions.ts';
import { labelAction } from './labels.ts';
import { setStateCount } from './states.ts';

/** Takes an action from another version of the controller, under the same id, with any states it needs. */
export function adoptAction(document: ControllerDocument, action: Action): ControllerDocument {
  const needed = Math.max(action.from, action.to) + 1;
  const roomy =
    needed > effectiveController(document).stateCount ? setStateCount(document, needed) : document;
  return labelAction(putAction(roomy, action), action.id, { drafts: undefined });
}
