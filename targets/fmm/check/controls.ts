import type { FunctionDeclaration, Node } from 'luaparse';
import type { Problem } from '../../../engine/checks/problem.ts';
import type { Control } from '../simulation/module.ts';
import type { Call, Script } from '../source/script.ts';
import { definitionOf, problemAt, type Subject } from './subject.ts';

const NEEDS = new Map<string | null, readonly Control[]>([
  ['c.pet.steer_to', ['move', 'look']],
  ['c.pet.stop', ['move']],
  ['c.actuator.move_to', ['move']],
  ['c.actuator.stop_moving', ['move']],
  ['c.actuator.look_at', ['look']],
  ['c.actuator.steer_flight', ['move', 'look']],
  ['c.actuator.jump', ['jump']],
  ['c.actuator.set_target', ['target']],
  ['c.actuator.clear_target', ['target']],
  ['c.actuator.attack', ['attack']],
  ['c.actuator.stop_all', []],
  ['c.actions.request', ['action']],
]);

const WITHOUT_CONTROLS: Readonly<Record<string, string>> = {
  can_start: 'can_start',
  can_continue: 'can_continue',
  sense: 'a sensor',
};

function isConditional({ scopes }: Script, call: Node, holder: FunctionDeclaration): boolean {
  let statement = call;
  for (let up = scopes.parents.get(call); up && up !== holder; up = scopes.parents.get(up)) {
    if (up.type === 'LogicalExpression' || 'body' in up) return true;
    statement = up;
  }
  const place = holder.body.findIndex((one) => one === statement);
  return holder.body.slice(0, place).some(({ type }) => type === 'IfStatement');
}

/** The calls that a callback makes, itself or through helpers. */
function callsFrom(script: Script, callback: FunctionDeclaration): Call[] {
  const reached = new Set([callback]);
  const calls = [];
  for (const holder of reached)
    for (const call of script.callsIn(holder)) {
      // A helper's further arguments may switch the call off for this caller.
      const hasSwitch = holder !== callback && holder.parameters.length > 1;
      if (hasSwitch && isConditional(script, call.node, holder)) continue;
      const helper = script.functionAt(call.callee);
      if (helper) reached.add(helper);
      calls.push(call);
    }
  return calls;
}

/** Movement from a callback that holds no controls, or not the right ones. */
export function checkControls(subject: Subject): Problem[] {
  const { script, source, module } = subject;
  return script.definitions.flatMap((definition) => {
    const behaviors = module?.behaviors.filter((one) => definitionOf(subject, one) === definition);
    return [...definition.callbacks].flatMap(([name, callback]) =>
      callsFrom(script, callback).flatMap(({ node, path }) => {
        const needed = NEEDS.get(path);
        if (!path || !needed) return [];
        const method = path.replace(/\.(\w+)$/, ':$1');
        const place = WITHOUT_CONTROLS[name];
        // One definition in a function can make several behaviors, of which only some get to the call.
        const missing = needed
          .filter(
            (control) =>
              behaviors?.length && !behaviors.some(({ controls }) => controls.includes(control)),
          )
          .map((control) => `ai.controls.${control}`);
        if (!place && missing.length === 0) return [];
        const message = place
          ? `${method} fails in ${place}. Call it from a behavior’s start, tick or stop.`
          : `${method} fails without its controls. Add ${missing.join(' and ')} to the controls of ${behaviors?.[0]?.id}.`;
        return problemAt(source, node, 'callback-failed', message);
      }),
    );
  });
}
