import { didYouMean } from '../../runtime/common/prose.ts';
import { findAction, hasState, type Action } from '../../runtime/controller/model.ts';
import type { NameTable } from '../../runtime/controller/names.ts';
import { InputError } from '../errors.ts';
import { effectiveController, lacksParent, type ControllerDocument } from './document.ts';
import { namesOf } from './names.ts';

// States and actions as a user types them after an option: by number or by name.

interface Subject {
  /** What errors name. */
  path: string;
  document: ControllerDocument;
}

function numberFor(text: string, table: NameTable): number {
  return /^\d+$/.test(text) ? Number(text) : (table.numberOf(text) ?? -1);
}

function suggestion(text: string, table: NameTable): string {
  return /^\d+$/.test(text) ? '' : didYouMean(text, [...table.entries.values()]);
}

export function stateArgument({ path, document }: Subject, option: string, text: string): number {
  const [controller, { states }] = [effectiveController(document), namesOf(document)];
  const state = numberFor(text.trim(), states);
  if (hasState(controller, state)) return state;
  const known = `its states go from 0 to ${controller.stateCount - 1}`;
  throw new InputError(
    path,
    option,
    `there is no state "${text}"; ${known}.${suggestion(text, states)}`,
  );
}

export function actionArgument({ path, document }: Subject, option: string, text: string): Action {
  const { actions } = namesOf(document);
  const action = findAction(effectiveController(document), numberFor(text.trim(), actions));
  if (action) return action;
  const hint = lacksParent(document)
    ? ' This looks like a breed: give its species with --parent.'
    : '';
  throw new InputError(
    path,
    option,
    `there is no action "${text}".${suggestion(text, actions)}${hint}`,
  );
}

/** Actions with commas between, or one whose name has a comma in it. */
export function actionsArgument(subject: Subject, option: string, list: string): Action[] {
  const isOneName = namesOf(subject.document).actions.numberOf(list) !== undefined;
  return (isOneName ? [list] : list.split(',')).map((text) =>
    actionArgument(subject, option, text),
  );
}
