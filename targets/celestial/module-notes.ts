import { printStep } from '../../formats/script/print-script.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import {
  actionsById,
  findAction,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import {
  ENDLESS_LOOP,
  isBlock,
  operandBounds,
  playsOnModel,
  visitSteps,
  type Operand,
  type Step,
} from '../../runtime/controller/steps.ts';

function stepsOf({ scripts }: Action): Step[] {
  const steps: Step[] = [];
  for (const script of scripts) visitSteps(script.steps, (step) => steps.push(step));
  return steps;
}

function actionsIn(controller: Controller, operand: Operand): Action[] {
  if (typeof operand === 'number') return [findAction(controller, operand) ?? []].flat();
  const [lowest, highest] = operandBounds(operand);
  return [...actionsById(controller).values()].filter(({ id }) => id >= lowest && id <= highest);
}

/** The actions that a layer step can play, itself or through calls. */
function layeredActions(controller: Controller): Set<Action> {
  const targets = (action: Action, kinds: readonly Step['kind'][]): Action[] =>
    stepsOf(action).flatMap((step) =>
      'action' in step && kinds.includes(step.kind) ? actionsIn(controller, step.action) : [],
    );
  const layered = new Set(
    controller.actions.flatMap((action) => targets(action, ['layer', 'layerChoice'])),
  );
  for (const action of layered) for (const called of targets(action, ['call'])) layered.add(called);
  return layered;
}

function hasStrayElse(steps: readonly Step[]): boolean {
  return steps
    .filter(({ kind }) => kind !== 'comment')
    .some(
      (step, index, all) =>
        (step.kind === 'else' && !['chance', 'ask'].includes(all[index - 1]?.kind ?? '')) ||
        (isBlock(step) && hasStrayElse(step.body)),
    );
}

function foreignStepNote(step: Step, names: Names): string {
  const text = `"${printStep(step, names)}"`;
  if (step.kind === 'ask')
    return `nothing answers ${text} on a model, so its block always plays, as in the preview.`;
  if (step.kind === 'layerChoice')
    return `nothing answers ${text} on a model, so its first action always plays, as in the preview.`;
  if (step.kind === 'verb' && step.verb === 'endPos')
    return `${text} ends the script early, as in the preview.`;
  const time = step.kind.startsWith('frame') ? ', with the time that it takes in the preview' : '';
  return `${text} means nothing on a model, so the Lua module leaves it out${time}.`;
}

function missingActionNote(controller: Controller, operand: Operand): string[] {
  const [lowest, highest] = operandBounds(operand);
  if (actionsIn(controller, operand).length > highest - lowest) return [];
  return lowest === highest
    ? [`there is no action ${lowest}, so the step that names it plays nothing.`]
    : [`not every number from ${lowest} to ${highest} is an action, so a step may play nothing.`];
}

/** A sentence for each thing that the Lua module cannot carry as it is written. */
export function moduleNotes(controller: Controller, names: Names, set: ClipSet): string[] {
  const layered = layeredActions(controller);
  function faultsOf(action: Action): string[] {
    if (findAction(controller, action.id) !== action)
      return ['a later action has the same id, and the Lua module leaves that one out.'];
    const faults = stepsOf(action).flatMap((step) => [
      ...(playsOnModel(step) ? [] : [foreignStepNote(step, names)]),
      ...('action' in step ? missingActionNote(controller, step.action) : []),
      ...(step.kind === 'clip' && !set.find(step.clip)
        ? [
            `the model has no clip "${step.clip}", so the Lua module leaves that step out.` +
              didYouMean(step.clip, set.keys),
          ]
        : []),
      ...(step.kind === 'loop' && step.times === ENDLESS_LOOP && layered.has(action)
        ? ['an endless loop cannot play on a layer, so the push that layers it is dropped.']
        : []),
    ]);
    if (action.scripts.some(({ steps }) => hasStrayElse(steps)))
      faults.push('an "else" follows no "chance", so it never plays and is left out.');
    if (names.actions.nameOf(action.id) !== names.actions.uniqueNameOf(action.id))
      faults.push('another action has the same name, so a mod has to push this one by its id.');
    return faults;
  }
  const notes = controller.actions.flatMap((action) =>
    faultsOf(action).map((fault) => `In ${names.action(action.id)}, ${fault}`),
  );
  return [...new Set(notes)];
}
