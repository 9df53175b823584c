import { sameItems } from '../../../runtime/common/collections.ts';
import { findAction, type Controller } from '../../../runtime/controller/model.ts';
import type { Source } from '../../../runtime/controller/run-events.ts';
import {
  isBlock,
  mapSteps,
  visitSteps,
  type FrameRange,
  type Script,
  type Step,
  type StepPath,
} from '../../../runtime/controller/steps.ts';
import { EditError } from '../../errors.ts';
import type { ControllerDocument } from '../document.ts';
import { putAction, requireAction } from './actions.ts';
import { labelAction } from './labels.ts';

/** A script and its unfinished text, which have to move together. */
interface Slot {
  script: Script;
  draft?: string | undefined;
}

function editSlots(
  document: ControllerDocument,
  id: number,
  change: (slots: Slot[]) => Slot[],
): ControllerDocument {
  const action = requireAction(document, id);
  const before = document.labels.actions[id]?.drafts;
  const slots = change(action.scripts.map((script, index) => ({ script, draft: before?.[index] })));
  const scripts = slots.map((slot) => slot.script);
  const drafts = slots.flatMap(({ draft }, index) =>
    draft === undefined ? [] : [[index, draft] as const],
  );

  const edited = sameItems(scripts, action.scripts)
    ? document
    : putAction(document, { ...action, scripts });
  if (!before && drafts.length === 0) return edited;
  return labelAction(edited, id, {
    drafts: drafts.length > 0 ? Object.fromEntries(drafts) : undefined,
  });
}

function slotAt(slots: readonly Slot[], index: number): Slot {
  const slot = slots[index];
  if (!slot) throw new EditError(`There is no script ${index}.`);
  return slot;
}

/** Replaces a script, and drops any unfinished text for it. */
export function setScript(
  document: ControllerDocument,
  id: number,
  index: number,
  script: Script,
): ControllerDocument {
  return editSlots(document, id, (slots) => {
    slotAt(slots, index);
    return slots.with(index, { script });
  });
}

/** Keeps text that does not parse beside the script, or with undefined forgets it. */
export function setDraft(
  document: ControllerDocument,
  id: number,
  index: number,
  draft: string | undefined,
): ControllerDocument {
  return editSlots(document, id, (slots) => slots.with(index, { ...slotAt(slots, index), draft }));
}

export function addScript(
  document: ControllerDocument,
  id: number,
  script: Script = { steps: [] },
): ControllerDocument {
  return editSlots(document, id, (slots) => [...slots, { script }]);
}

export function duplicateScript(
  document: ControllerDocument,
  id: number,
  index: number,
): ControllerDocument {
  return editSlots(document, id, (slots) => slots.toSpliced(index + 1, 0, slotAt(slots, index)));
}

export function moveScript(
  document: ControllerDocument,
  id: number,
  index: number,
  to: number,
): ControllerDocument {
  return editSlots(document, id, (slots) =>
    slots.toSpliced(index, 1).toSpliced(to, 0, slotAt(slots, index)),
  );
}

export function deleteScript(
  document: ControllerDocument,
  id: number,
  index: number,
): ControllerDocument {
  return editSlots(document, id, (slots) => {
    slotAt(slots, index);
    if (slots.length === 1) throw new EditError('An action needs at least one script.');
    return slots.toSpliced(index, 1);
  });
}

export interface StepPlace {
  action: number;
  script: number;
  path: StepPath;
}

export function placeOfSpan({ play, path }: Source): StepPlace {
  return { action: play.action, script: play.script ?? 0, path };
}

export function stepAt(
  controller: Controller,
  { action, script, path }: StepPlace,
): Step | undefined {
  let found: Step | undefined;
  visitSteps(findAction(controller, action)?.scripts[script]?.steps ?? [], (step, at) => {
    if (sameItems(at, path)) found = step;
  });
  return found;
}

/** Puts steps in front of the one at a place. */
export function insertSteps(
  document: ControllerDocument,
  place: StepPlace,
  added: readonly Step[],
): ControllerDocument {
  const insert = (steps: readonly Step[], [index = 0, ...rest]: StepPath): Step[] => {
    const block = steps[index];
    return rest.length > 0 && block && isBlock(block)
      ? steps.with(index, { ...block, body: insert(block.body, rest) })
      : steps.toSpliced(index, 0, ...added);
  };
  return editSlots(document, place.action, (slots) => {
    const slot = slotAt(slots, place.script);
    return slots.with(place.script, {
      ...slot,
      script: { ...slot.script, steps: insert(slot.script.steps, place.path) },
    });
  });
}

/** Replaces one step, or removes it where `change` gives null. */
export function changeStep(
  document: ControllerDocument,
  place: StepPlace,
  change: (step: Step) => Step | null,
): ControllerDocument {
  return editSlots(document, place.action, (slots) => {
    const slot = slotAt(slots, place.script);
    const steps = mapSteps(slot.script.steps, (step, path) =>
      sameItems(path, place.path) ? change(step) : step,
    );
    return slots.with(place.script, { ...slot, script: { ...slot.script, steps } });
  });
}

/** A step that lasts just as long as its fade is a cross-fade link, and stays one. */
export function setFade(
  document: ControllerDocument,
  place: StepPlace,
  fade: number,
): ControllerDocument {
  return changeStep(document, place, (step) => {
    if (step.kind === 'crossfade') return { ...step, seconds: fade };
    if (step.kind !== 'clip' && step.kind !== 'blend') return step;
    const isLink = step.seconds !== undefined && step.seconds === step.options.fade;
    return { ...step, options: { ...step.options, fade }, ...(isLink && { seconds: fade }) };
  });
}

/** Larger numbers would be read back as verbs. */
export const HIGHEST_FRAME = 0x3fffffff;

export function checkFrameRange(range: FrameRange): void {
  if (range.every((frame) => Number.isInteger(frame) && frame >= 0 && frame <= HIGHEST_FRAME))
    return;
  throw new EditError('A frame is a whole number from 0 up.');
}

export function setFrameRange(
  document: ControllerDocument,
  place: StepPlace,
  range: FrameRange,
): ControllerDocument {
  checkFrameRange(range);
  return changeStep(document, place, () => ({ kind: 'frames', first: range[0], last: range[1] }));
}
