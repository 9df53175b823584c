import { hubState } from '../../engine/controller/suggestions.ts';
import { seededRandom } from '../../runtime/common/random.ts';
import type { Action, Controller } from '../../runtime/controller/model.ts';
import { mapSteps, type Operand, type Step } from '../../runtime/controller/steps.ts';
import { script } from './controllers.ts';

const CAT = { states: 227, actions: 1682, containers: 447, hubs: 12 };

/** As many states, actions and steps as the game's cat, in spokes around a few hubs like its own. */
export function catSized(): Controller {
  const random = seededRandom(1);
  const below = (limit: number): number => Math.floor(random() * limit);
  const actions: Action[] = [];
  const add = (from: number, to: number, flagged: boolean, ...texts: string[]): number =>
    actions.push({
      id: actions.length,
      from,
      to,
      flagged,
      scripts: texts.map((one) => script(one)),
    });
  const frames = (): string => {
    const first = below(20);
    return `frames ${first}..${first + 3}\ncue stepHandL\nloop 2\n  frame ${first + 3}\nlookForward`;
  };

  for (let state = 2; state < CAT.states - 1; state++) {
    const hub = state <= CAT.hubs ? 1 : 1 + below(Math.min(state - 1, CAT.hubs * 2));
    add(hub, state, true, frames());
    add(state, hub, true, frames());
  }
  while (actions.length < CAT.actions - CAT.containers) {
    const from = 1 + below(CAT.states - 2);
    add(from, below(3) === 0 ? 1 + below(CAT.hubs) : from, false, frames());
  }
  const callable = actions.length;
  const calls = (): string => [0, 1, 2].map(() => `play ${below(callable)}`).join('\n');
  while (actions.length < CAT.actions) add(0, 0, false, calls(), calls(), calls(), calls());
  return { stateCount: CAT.states, neutral: CAT.states - 1, wildcard: 0, actions };
}

/** Several copies as one controller. Each copy's hub is linked with the first's, in place of two of its loops. */
export function multiplied(controller: Controller, times: number): Controller {
  const { stateCount, neutral, wildcard, actions } = controller;
  const idCount = Math.max(...actions.map(({ id }) => id)) + 1;
  const hub = hubState(controller);
  const [wayIn, wayOut] = actions.filter(({ from, to }) => from === hub && to === hub).slice(-2);

  function copyOf(action: Action, copy: number): Action {
    const state = (one: number): number =>
      one === neutral || one === wildcard ? one : one + copy * stateCount;
    const id = (one: Operand): Operand =>
      typeof one === 'number' ? one + copy * idCount : { between: one.between.map(id) };
    const renumber = (step: Step): Step => ({
      ...step,
      ...('action' in step && { action: id(step.action) }),
      ...('otherwise' in step && { otherwise: id(step.otherwise) }),
    });
    return {
      ...action,
      id: id(action.id),
      from: state(action.from),
      to: state(action.to),
      scripts: action.scripts.map((one) => ({ ...one, steps: mapSteps(one.steps, renumber) })),
      ...(copy > 0 && action === wayIn && { from: hub, flagged: true }),
      ...(copy > 0 && action === wayOut && { to: hub, flagged: true }),
    };
  }
  return {
    ...controller,
    stateCount: stateCount * times,
    actions: Array.from({ length: times }).flatMap((_, copy) =>
      actions.map((action) => copyOf(action, copy)),
    ),
  };
}
