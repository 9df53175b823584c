import { getOrCreate, memoize } from '../collections.ts';
import { findAction, type Action, type Controller } from '../controller/model.ts';
import { isBlock, operandBounds, type Step } from '../controller/steps.ts';

type End = 'from' | 'to';

/** The step that shows a script's first or last frame, or calls an action to show it. */
function outermost(steps: readonly Step[], end: End): Step | undefined {
  for (const step of end === 'from' ? steps : steps.toReversed()) {
    const found = isBlock(step) ? outermost(step.body, end) : step;
    if (found && ['frame', 'frames', 'framesTo', 'call', 'route'].includes(found.kind))
      return found;
  }
  return undefined;
}

/** An edit leaves all but one action as they were. */
const outermostSteps = memoize(({ scripts }: Action) => ({
  from: scripts.map(({ steps }) => outermost(steps, 'from')),
  to: scripts.map(({ steps }) => outermost(steps, 'to')),
}));

function framesAtEnd(
  controller: Controller,
  action: Action,
  end: End,
  followsCall = true,
): number[] {
  return outermostSteps(action)[end].flatMap((step) => {
    if (step?.kind === 'frame') return operandBounds(step.frame)[0];
    if (step?.kind === 'frames') return operandBounds(end === 'from' ? step.first : step.last)[0];
    if (step?.kind === 'framesTo' && end === 'from') return operandBounds(step.first)[0];
    if (step?.kind !== 'call' || !followsCall) return [];
    const callee = findAction(controller, operandBounds(step.action)[0]);
    return callee?.[end] === action[end] ? framesAtEnd(controller, callee, end, false) : [];
  });
}

/** A flagged action is made to meet its states' poses. A loop may be a layer, which is not. */
const FLAGGED_VOTES = 4;

/** A state has no frame of its own. This is the one that its actions most often start or end on. */
export const stateFramesOf = memoize((controller: Controller): ReadonlyMap<number, number> => {
  const votes = new Map<number, Map<number, number>>();
  for (const action of controller.actions) {
    for (const end of ['from', 'to'] as const) {
      if (action[end] === controller.wildcard) continue;
      for (const frame of new Set(framesAtEnd(controller, action, end))) {
        const tally = getOrCreate(votes, action[end], () => new Map<number, number>());
        tally.set(frame, (tally.get(frame) ?? 0) + (action.flagged ? FLAGGED_VOTES : 1));
      }
    }
  }
  return new Map(
    [...votes].map(([state, tally]) => {
      const [frame] = [...tally].reduce((best, next) => (next[1] > best[1] ? next : best));
      return [state, frame];
    }),
  );
});
