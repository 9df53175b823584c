import { clamp, memoize } from '../../runtime/common/collections.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import { actionsById, findAction, type Action } from '../../runtime/controller/model.ts';
import {
  actionOperands,
  frameBounds,
  isBlock,
  visitSteps,
  type Step,
} from '../../runtime/controller/steps.ts';
import { animationAt, frameCount, type FrameIndex } from '../ballz/frames.ts';
import { lacksParent } from '../controller/document.ts';
import type { StepPlace } from '../controller/edits/scripts.ts';
import { blockEndOf } from '../controller/instructions.ts';
import { possibleValues, referencesOf, writtenRange } from '../controller/references.ts';
import { checkStepOnModel, type Finding } from './clip-steps.ts';
import { problem, type CheckContext, type Fix, type Problem } from './problem.ts';

const NO_BODY = {};

/** The actions that had no problem with these frames or clips. They have none while their callees exist. */
const soundActionsOn = memoize<object, WeakSet<Action>>(() => new WeakSet());

export function checkScripts(context: CheckContext): Problem[] {
  const { controller, names, document } = context;
  const knowsAllActions = !lacksParent(document);
  const problems: Problem[] = [];
  const sound = soundActionsOn(context.clips ?? context.frames ?? NO_BODY);
  const byId = actionsById(controller);

  for (const action of controller.actions) {
    if (sound.has(action) && referencesOf(action).calls.every((call) => byId.has(call.action)))
      continue;
    const before = problems.length;
    action.scripts.forEach(({ steps }, script) => {
      let hasRawWords = false;
      visitSteps(steps, (step) => (hasRawWords ||= step.kind === 'raw'));
      const previousAtDepth: (Step | undefined)[] = [];

      visitSteps(steps, (step, path) => {
        if (step.kind === 'comment') return;
        const place = { action: action.id, script, path };
        const previous = previousAtDepth[path.length];
        previousAtDepth.length = path.length;
        previousAtDepth[path.length] = step;
        const findings = [
          checkBlocks(step, previous, place, hasRawWords),
          context.clips
            ? checkStepOnModel(step, place, context.clips)
            : checkFrames(step, place, context.frames),
          knowsAllActions ? checkCalls(step, place, context) : null,
        ];
        for (const finding of findings) {
          if (!finding) continue;
          const [code, text, fix, details] = finding;
          const message = `${names.action(action.id)}, script ${script}: ${text}`;
          problems.push(
            problem(code, message.replace(/[^?]$/, '$&.'), { ...place, ...details }, fix),
          );
        }
      });
    });
    if (problems.length === before) sound.add(action);
  }
  return problems;
}

function checkBlocks(
  step: Step,
  previous: Step | undefined,
  place: StepPlace,
  hasRawWords: boolean,
): Finding | null {
  if (step.kind === 'raw') {
    return [
      'unknown-verb',
      `${count(step.words.length, 'word')} from an unknown or incomplete verb on are kept, but not previewed`,
    ];
  }
  // A block's end may be among raw words.
  if (isBlock(step) && step.end === 'missing' && !hasRawWords) {
    return [
      'unbalanced-block',
      'a block is never closed',
      { kind: 'closeBlock', step: place, label: 'Close it at the end' },
    ];
  }
  if (step.kind === 'verb' && blockEndOf(step.verb)) {
    return [
      'unbalanced-block',
      `${step.verb} closes no block`,
      { kind: 'removeStep', step: place, label: 'Remove it' },
    ];
  }
  if (step.kind === 'else' && previous?.kind !== 'chance' && previous?.kind !== 'ask') {
    return ['stray-else', 'an else follows no chance or question, so the preview skips it'];
  }
  return null;
}

function checkCalls(step: Step, place: StepPlace, { controller }: CheckContext): Finding | null {
  const missing = actionOperands(step)
    .flatMap(possibleValues)
    .filter((id) => !findAction(controller, id));
  if (missing.length === 0) return null;
  const text = `it calls action ${listOf([...new Set(missing)])}, which does not exist`;
  return ['missing-action', text, { kind: 'removeStep', step: place, label: 'Remove the call' }];
}

function checkFrames(step: Step, place: StepPlace, frames: FrameIndex | null): Finding | null {
  const bounds = frameBounds(step);
  if (!bounds) return null;
  const [lowest, highest] = bounds;
  if (lowest < 0) return ['frames-out-of-range', `there is no frame ${lowest}`];
  if (!frames) return null;

  const range = writtenRange(step);
  const home = range && animationAt(frames, range[0]);
  const end = home && clamp(range[1], home.first, home.last);
  const fix: Fix | undefined =
    range && end !== null
      ? { kind: 'setFrames', step: place, range: [range[0], end], label: `End at frame ${end}` }
      : undefined;
  if (highest >= frameCount(frames)) {
    return [
      'frames-out-of-range',
      `it shows frame ${highest}, but the last frame is ${frameCount(frames) - 1}`,
      fix,
    ];
  }
  if (!home || end === range[1]) return null;
  const text = `frames ${range[0]} to ${range[1]} run out of animation ${home.animation} (${home.first} to ${home.last}), so the figure will jump`;
  return ['frames-across-animations', text, fix];
}
