import { findAction, type Controller } from '../model.ts';
import { referencesOf, type Call } from '../references.ts';
import { problem, type CheckContext, type Problem } from './problem.ts';

function playedCalls(controller: Controller, id: number): Iterator<Call, undefined> {
  const action = findAction(controller, id);
  return (action ? referencesOf(action).calls : []).filter((call) => call.how !== 'route').values();
}

/** A depth-first search with its own stack, as a chain of calls can be longer than the engine's. */
export function* checkCallCycles({ controller, names }: CheckContext): Generator<Problem> {
  const seen = new Set<number>();
  for (const { id: root } of controller.actions) {
    if (seen.has(root)) continue;
    seen.add(root);
    const stack = [{ id: root, calls: playedCalls(controller, root), reported: new Set<number>() }];
    const depthOf = new Map([[root, 0]]);

    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const call = top.calls.next().value;
      if (!call) {
        depthOf.delete(top.id);
        stack.pop();
      } else if (!seen.has(call.action)) {
        seen.add(call.action);
        depthOf.set(call.action, stack.length);
        stack.push({
          id: call.action,
          calls: playedCalls(controller, call.action),
          reported: new Set(),
        });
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
