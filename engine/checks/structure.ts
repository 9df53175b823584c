import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { groupBy } from '../../runtime/common/collections.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import { hasState } from '../../runtime/controller/model.ts';
import { isLink, routerFor } from '../../runtime/controller/routes.ts';
import { callersOf } from '../controller/references.ts';
import { actionsByPair } from '../controller/route-reasons.ts';
import { LIMITS } from '../limits.ts';
import { problem, type CheckContext, type Fix, type Problem } from './problem.ts';

export function* checkStateNumbers({ controller, names }: CheckContext): Generator<Problem> {
  const known = `the file has ${count(controller.stateCount, 'state')}, numbered from 0`;
  const raiseCount = (state: number): Fix | undefined =>
    state < LIMITS.states
      ? {
          kind: 'setStateCount',
          stateCount: state + 1,
          label: `Raise the state count to ${state + 1}`,
        }
      : undefined;
  for (const role of ['neutral', 'wildcard'] as const) {
    const state = controller[role];
    if (state === null || hasState(controller, state)) continue;
    yield problem(
      'state-out-of-range',
      `The ${role} state is ${state}, but ${known}.`,
      {},
      raiseCount(state),
    );
  }
  for (const { id, from, to } of controller.actions) {
    const state = Math.max(from, to);
    if (hasState(controller, state)) continue;
    const message = `${names.action(id)} uses state ${state}, but ${known}.`;
    yield problem('state-out-of-range', message, { action: id }, raiseCount(state));
  }
}

export function* checkActions({ document, controller, names }: CheckContext): Generator<Problem> {
  for (const [action, copies] of groupBy(document.controller.actions, ({ id }) => id)) {
    if (copies.length === 1) continue;
    const message = `${copies.length} actions have the id ${action}; only the first can be pushed.`;
    const fix: Fix = { kind: 'renumber', action, label: 'Give the second a new id' };
    yield problem('duplicate-id', message, { action }, fix);
  }
  for (const { id: action, scripts } of controller.actions) {
    if (scripts.length === 0) {
      const fix: Fix = { kind: 'addScript', action, label: 'Add an empty script' };
      yield problem('no-script', `${names.action(action)} has no script.`, { action }, fix);
    }
    for (const script of Object.keys(document.labels.actions[action]?.drafts ?? {}).map(Number)) {
      const message = `The text typed for script ${script} of ${names.action(action)} has errors. Its last good version is what plays and is saved.`;
      const fix: Fix = { kind: 'discardDraft', action, script, label: 'Discard the text' };
      yield problem('unfinished-script', message, { action, script }, fix);
    }
  }
}

export function* checkFlags({ controller, names }: CheckContext): Generator<Problem> {
  for (const parallel of actionsByPair(controller).values()) {
    const [first, ...rest] = parallel.filter(
      (action) => action.flagged && isLink(controller, action),
    );
    if (!first || rest.length === 0) continue;
    const ids = listOf([first, ...rest].map((action) => action.id));
    const message = `Actions ${ids} each have the transition flag from ${names.state(first.from)} to ${names.state(first.to)}; routes only ever take ${first.id}.`;
    const fix: Fix = {
      kind: 'makeTransition',
      action: first.id,
      label: `Keep the flag on ${first.id} alone`,
    };
    yield problem('duplicate-flag', message, { action: rest[0]?.id ?? first.id }, fix);
  }
}

/** Only new actions can be judged: the game's code may push any id that its own files have. */
export function* checkNewActions({
  document,
  controller,
  names,
  rule,
}: CheckContext): Generator<Problem> {
  const router = routerFor(controller, rule);
  for (const { id, from, to } of controller.actions) {
    if (!document.labels.actions[id]?.added || router.linkBetween(from, to) === id) continue;
    if (callersOf(controller, id).some((caller) => caller !== id)) continue;
    if (nodesOf(document.behavior).some((node) => node.actions.includes(id))) continue;
    const message = `${names.action(id)} is new, and no script calls it, so the game will never play it.`;
    yield problem('never-pushed', message, { action: id });
  }
}
