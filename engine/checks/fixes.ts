import { isBlock, type Step } from '../../runtime/controller/steps.ts';
import { addVariable, setSpeed } from '../behavior/edits.ts';
import { dropEntry, retarget, setClosed } from '../clips/edits.ts';
import { setJoin } from '../clips/join-edits.ts';
import type { ControllerDocument } from '../controller/document.ts';
import {
  addAction,
  makeTransition,
  putAction,
  renumberDuplicate,
  requireAction,
} from '../controller/edits/actions.ts';
import { addScript, changeStep, setDraft, setFrameRange } from '../controller/edits/scripts.ts';
import { setStateCount } from '../controller/edits/states.ts';
import { startingScripts } from './links.ts';
import type { Fix } from './problem.ts';

/** An end always closes the innermost block, so any open ones inside have to be closed too. */
function closed(step: Step): Step {
  if (!isBlock(step) || step.end !== 'missing') return step;
  return { ...step, end: 'plain', body: step.body.map(closed) };
}

export function applyFix(document: ControllerDocument, fix: Fix): ControllerDocument {
  const { behavior } = document;
  switch (fix.kind) {
    case 'setStateCount':
      return setStateCount(document, fix.stateCount);
    case 'removeStep':
      return changeStep(document, fix.step, () => null);
    case 'closeBlock':
      return changeStep(document, fix.step, closed);
    case 'setFrames':
      return setFrameRange(document, fix.step, fix.range);
    case 'renumber':
      return renumberDuplicate(document, fix.action);
    case 'addScript':
      return addScript(document, fix.action);
    case 'makeTransition':
      return makeTransition(document, fix.action);
    case 'discardDraft':
      return setDraft(document, fix.action, fix.script, undefined);
    case 'setJoin':
      return setJoin(document, fix.step, fix.settings);
    case 'closeLoop':
      return setClosed(document, fix.clip, true);
    case 'retarget':
      return retarget(document, fix.from, fix.to);
    case 'dropEntry':
      return dropEntry(document, fix.name);
    case 'addVariable':
      return { ...document, behavior: behavior && addVariable(behavior, fix.name, 0) };
    case 'setSpeed':
      return { ...document, behavior: behavior && setSpeed(behavior, fix.name, fix.speed) };
    case 'setPlace':
      return changeStep(document, fix.step, (step) => ({ ...step, point: fix.point }));
    case 'link':
      return addAction(document, {
        from: fix.from,
        to: fix.to,
        scripts: startingScripts(document.controller, fix.from, fix.to),
      });
    case 'crossFade': {
      const link = requireAction(document, fix.action);
      const scripts = startingScripts(document.controller, link.from, link.to) ?? link.scripts;
      return putAction(document, { ...link, scripts });
    }
  }
}
