import { bestBy, groupBy } from '../../runtime/common/collections.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import { isOrdinaryState, touchedStates, type Action } from '../../runtime/controller/model.ts';
import { MOST_HOPS, isLink, routerFor } from '../../runtime/controller/routes.ts';
import { liveStates } from '../controller/document.ts';
import { problem, type CheckContext, type Fix, type Problem, type ProblemCode } from './problem.ts';

/** Past this many findings of one kind, they are given as one, so that a big file's list stays short. */
const MOST_LISTED = 3;

interface StateFinding {
  state: number;
  text: string;
  fix?: Fix | undefined;
}

function reachedFrom(
  starts: readonly number[],
  links: readonly Action[],
  near: 'from' | 'to',
): Set<number> {
  const byEnd = groupBy(links, (link) => link[near]);
  const reached = new Set(starts);
  for (const state of reached) {
    for (const link of byEnd.get(state) ?? []) reached.add(near === 'from' ? link.to : link.from);
  }
  return reached;
}

export function* checkReachability(context: CheckContext): Generator<Problem> {
  const { document, controller, names, rule } = context;
  const touched = touchedStates(controller);
  // A slot that no action uses and nobody has named is spare, not a mistake.
  const states = liveStates(document).filter(
    (state) =>
      isOrdinaryState(controller, state) && (touched.has(state) || names.states.nameOf(state)),
  );
  // The state with the most links is the hub, which everything else should be able to reach and leave.
  const hub = bestBy(states, (state) => routerFor(controller, rule).linksFrom(state).length);
  if (hub === undefined) return;

  const links = controller.actions.filter((action) => isLink(controller, action));
  const usable = links.filter((link) => link.flagged || rule === 'any');
  // On a model, an action from any state is a way in, and a terminal state needs no way out.
  const fromAnywhere = context.clips
    ? controller.actions.filter(({ from }) => from === controller.wildcard)
    : [];
  const [starts, ends] = [
    [hub, ...fromAnywhere.map(({ to }) => to)],
    [hub, ...(controller.terminal ?? [])],
  ];
  const [entered, enteredByAny] = [
    reachedFrom(starts, usable, 'from'),
    reachedFrom(starts, links, 'from'),
  ];
  const [left, leftByAny] = [reachedFrom(ends, usable, 'to'), reachedFrom(ends, links, 'to')];
  const home = names.state(hub);
  const unflagged: StateFinding[] = [];
  const unreachable: StateFinding[] = [];
  const deadEnds: StateFinding[] = [];

  const isWellLinked = (state: number): boolean => entered.has(state) && left.has(state);
  const [outOf, into] = [groupBy(links, ({ from }) => from), groupBy(links, ({ to }) => to)];

  for (const state of states.filter((one) => !isWellLinked(one))) {
    const [waysOut, waysIn] = [outOf.get(state) ?? [], into.get(state) ?? []];
    const linkBack = (from: number, to: number): Fix => ({
      kind: 'link',
      from,
      to,
      label: `Add an action ${[from, to].map((end) => (context.clips && names.states.nameOf(end)) || end).join(' → ')}`,
    });
    if (!enteredByAny.has(state)) {
      const text = `no action leads from ${home} to ${names.state(state)}, so the figure jumps into it`;
      unreachable.push({
        state,
        text,
        fix: linkBack(waysOut.find((way) => entered.has(way.to))?.to ?? hub, state),
      });
    }
    if (!leftByAny.has(state)) {
      const text = `no action leads from ${names.state(state)} back to ${home}, so the figure jumps out of it`;
      deadEnds.push({
        state,
        text,
        fix: linkBack(state, waysIn.find((way) => left.has(way.from))?.from ?? hub),
      });
    }
    const lacksWayIn = enteredByAny.has(state) && !entered.has(state);
    if (lacksWayIn || (leftByAny.has(state) && !left.has(state))) {
      const way = lacksWayIn
        ? waysIn.find((link) => entered.has(link.from))
        : waysOut.find((link) => left.has(link.to));
      const text = `every way ${lacksWayIn ? 'into' : 'out of'} ${names.state(state)} lacks the transition flag, so no route uses it`;
      unflagged.push({
        state,
        text,
        fix: way && { kind: 'makeTransition', action: way.id, label: `Flag action ${way.id}` },
      });
    }
  }

  const touchedByNew = new Set(
    controller.actions
      .filter(({ id }) => document.labels.actions[id]?.added)
      .flatMap(({ from, to }) => [from, to]),
  );
  const isUsersOwn = ({ state }: StateFinding): boolean =>
    Boolean(document.labels.states[state]?.name) || touchedByNew.has(state);
  function* report(
    code: ProblemCode,
    findings: StateFinding[],
    summary: string,
  ): Generator<Problem> {
    const others = findings.filter((finding) => !isUsersOwn(finding));
    const grouped = others.length > MOST_LISTED ? others.map(({ state }) => state) : [];
    for (const { state, text, fix } of grouped.length > 0 ? findings.filter(isUsersOwn) : findings)
      yield problem(code, `${text}.`, { states: [state] }, fix);
    if (grouped.length === 0) return;
    yield problem(code, `${count(grouped.length, 'state')} ${summary}: ${listOf(grouped, 30)}.`, {
      states: grouped,
    });
  }
  yield* report('unreachable-state', unreachable, `cannot be reached from ${home} by any action`);
  yield* report('dead-end', deadEnds, `have no way back to ${home}`);
  yield* report(
    'unflagged-only',
    unflagged,
    'can be entered or left only by actions without the transition flag',
  );
}

export function* checkRouteLengths({
  document,
  controller,
  names,
  rule,
}: CheckContext): Generator<Problem> {
  const router = routerFor(controller, rule);
  let total = 0;
  let longest = { from: 0, to: 0, hops: 0 };
  for (const from of liveStates(document)) {
    if (router.linksFrom(from).length === 0) continue;
    const distances = router.search(from).hops;
    for (let to = 0; to < distances.length; to++) {
      const hops = distances[to] ?? 0;
      if (hops > MOST_HOPS) total++;
      if (hops > longest.hops) longest = { from, to, hops };
    }
  }
  if (total === 0) return;
  const { from, to, hops } = longest;
  const message = `${count(total, 'route takes', 'routes take')} more than ${MOST_HOPS} hops, where the game may give up. The longest takes ${hops}, from ${names.state(from)} to ${names.state(to)}.`;
  yield problem('long-route', message, { route: { from, to } });
}
