import { getOrCreate, memoize } from '../../runtime/common/collections.ts';
import { findAction, type Action, type Controller } from '../../runtime/controller/model.ts';
import { isBlock, operandBounds, type Step } from '../../runtime/controller/steps.ts';

const ENDS = ['from', 'to'] as const;

type End = (typeof ENDS)[number];

/** The step that shows a script's first or last frame, or calls an action to show it. */
function outermost(steps: readonly Step[], end: End): Step | undefined {
  for (const step of end === 'from' ? steps : steps.toReversed()) {
    const found = isBlock(step) ? outermost(step.body, end) : step;
    if (found && ['frame', 'frames', 'framesTo', 'call', 'route'].includes(found.kind))
      return found;
  }
  return undefined;
}

/** What an action's scripts show at one end: frames of their own, or whatever these actions do. */
type Shown = ({ frame: number } | { callee: number })[];

function shownAt({ scripts }: Action, end: End): Shown {
  return scripts.flatMap(({ steps }): Shown => {
    const step = outermost(steps, end);
    if (step?.kind === 'call') return [{ callee: operandBounds(step.action)[0] }];
    if (step?.kind === 'frame') return [{ frame: operandBounds(step.frame)[0] }];
    if (step?.kind === 'frames')
      return [{ frame: operandBounds(end === 'from' ? step.first : step.last)[0] }];
    return step?.kind === 'framesTo' && end === 'from'
      ? [{ frame: operandBounds(step.first)[0] }]
      : [];
  });
}

/** An edit leaves all but one action as they were. */
const shownAtEnds = memoize((action: Action) => ({
  from: shownAt(action, 'from'),
  to: shownAt(action, 'to'),
}));

function framesAtEnd(controller: Controller, action: Action, end: End): number[] {
  const frames: number[] = [];
  for (const shown of shownAtEnds(action)[end]) {
    if ('frame' in shown) frames.push(shown.frame);
    const callee = 'callee' in shown ? findAction(controller, shown.callee) : undefined;
    if (callee?.[end] !== action[end]) continue;
    for (const inner of shownAtEnds(callee)[end]) if ('frame' in inner) frames.push(inner.frame);
  }
  return frames;
}

/** A flagged action is made to meet its states' poses. A loop may be a layer, which is not. */
const FLAGGED_VOTES = 4;

function electFrames(controller: Controller): ReadonlyMap<number, number> {
  const votes = new Map<number, Map<number, number>>();
  for (const action of controller.actions) {
    for (const end of ENDS) {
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
}

/** A state has no frame of its own. This is the one that its actions most often start or end on. */
export const stateFramesOf = memoize(electFrames);
