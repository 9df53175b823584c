import { memoize } from '../../runtime/common/collections.ts';
import { findAction, type Action, type Controller } from '../../runtime/controller/model.ts';
import { referencesOf, type Call } from '../controller/references.ts';
import { problem, type CheckContext, type Problem } from './problem.ts';

interface Visit {
  id: number;
  calls: readonly Call[];
  next: number;
  reported: Set<number>;
}

const playedCallsOf = memoize((action: Action) =>
  referencesOf(action).calls.filter((call) => call.how !== 'route'),
);

function playedCalls(controller: Controller, id: number): readonly Call[] {
  const action = findAction(controller, id);
  return action ? playedCallsOf(action) : [];
}

/** A depth-first search with its own stack, as a chain of calls can be longer than the engine's. */
export function* checkCallCycles({ controller, names }: CheckContext): Generator<Problem> {
  const seen = new Set<number>();
  function visit(id: number): Visit {
    seen.add(id);
    return { id, calls: playedCalls(controller, id), next: 0, reported: new Set() };
  }
  for (const { id: root } of controller.actions) {
    if (seen.has(root) || playedCalls(controller, root).length === 0) continue;
    const stack = [visit(root)];
    const depthOf = new Map([[root, 0]]);

    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const call = top.calls[top.next++];
      if (!call) {
        depthOf.delete(top.id);
        stack.pop();
      } else if (!seen.has(call.action)) {
        depthOf.set(call.action, stack.length);
        stack.push(visit(call.action));
      } else if (depthOf.has(call.action) && !top.reported.has(call.action)) {
        top.reported.add(call.action);
        const ring = [...stack.slice(depthOf.get(call.action)).map(({ id }) => id), call.action];
        const shown = ring.length > 10 ? [...ring.slice(0, 8), '…', call.action] : ring;
        const message = `${names.action(call.action)} ends up calling itself: ${shown.join(' → ')}.`;
        yield problem('call-cycle', message, {
          action: top.id,
          script: call.script,
          path: call.path,
        });
      }
    }
  }
}
