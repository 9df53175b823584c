import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import { nextActionId } from '../../engine/controller/edits/actions.ts';
import { redirectCalls } from '../../engine/controller/edits/paste.ts';
import { callersOf } from '../../engine/controller/references.ts';
import { findAction, type Action } from '../../runtime/controller/model.ts';
import { mapSteps, type Script } from '../../runtime/controller/steps.ts';
import { scriptOf, type Patch, type PatchAction } from './patch.ts';

/** From the author's numbers to a file's. All of a kind move by the same amount, so that a range stays one. */
export interface Numbering {
  states: ReadonlyMap<number, number>;
  actions: ReadonlyMap<number, number>;
}

export const shifted = (items: readonly { id: number }[], by: number): Map<number, number> =>
  new Map(items.map(({ id }) => [id, id + by]));
export const lowest = (items: readonly { id: number }[]): number =>
  items.reduce((least, { id }) => Math.min(least, id), Infinity);

export function redirected(script: Script, actions: Numbering['actions']): Script {
  return { ...script, steps: mapSteps(script.steps, (step) => redirectCalls(step, actions)) };
}

export function actionOf(
  { id, from, to, flagged = false, fields, scripts }: PatchAction,
  { states, actions }: Numbering,
): Action {
  return {
    id: actions.get(id) ?? id,
    from: states.get(from) ?? from,
    to: states.get(to) ?? to,
    flagged,
    scripts: scripts.map((text) => redirected(scriptOf(text), actions)),
    ...(fields && { fields }),
  };
}

/** The actions keep their own numbers if those are free. States have no gaps, so they come after the file's last. */
export function freeNumbering(document: ControllerDocument, patch: Patch): Numbering {
  const controller = effectiveController(document);
  const isFree = (by: number): boolean =>
    patch.actions.every(
      ({ id }) => !findAction(controller, id + by) && callersOf(controller, id + by).length === 0,
    );
  // This also refuses a breed whose species is not known.
  const afterAll = patch.actions.length > 0 ? nextActionId(document) - lowest(patch.actions) : 0;
  let by = isFree(0) ? 0 : Math.max(0, afterAll);
  while (!isFree(by)) by++;
  const states = patch.states.map(({ id }) => id).sort((one, other) => one - other);
  return {
    states: new Map(states.map((id, place) => [id, controller.stateCount + place])),
    actions: shifted(patch.actions, by),
  };
}
