import { sameItems } from '../../runtime/common/collections.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import {
  findAction,
  shapeOf,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { changedParts, kindOfRouteChange, sameScript, type ControllerDiff } from './diff.ts';
import { callersOf } from './references.ts';

export interface Comparison {
  before: Controller;
  after: Controller;
  rule: Rule;
  names: Names;
}

/** What happened to one action, and what that does to the creature, in sentences. */
export function describeActionChange(id: number, comparison: Comparison): string {
  const [old, now] = [findAction(comparison.before, id), findAction(comparison.after, id)];
  const { names } = comparison;
  const end = (state: number): string =>
    names.hasModel && state === comparison.after.wildcard ? 'any state' : names.state(state);
  const ends = (action: Action): string => `from ${end(action.from)} to ${end(action.to)}`;

  if (!now) {
    const callers = callersOf(comparison.after, id);
    return callers.length > 0
      ? `Removed, but still called by ${listOf(callers.map((caller) => (names.hasModel ? names.action(caller) : caller)))}.`
      : 'Removed.';
  }
  if (!old)
    return `Added, ${ends(now)}${now.flagged && !names.hasModel ? ', with the transition flag' : ''}.`;

  const sentences = {
    ends: () =>
      `Now goes ${ends(now)}; it was ${names.hasModel ? ends(old) : `${old.from} → ${old.to}`}.${describeRepeat(old, now, comparison)}`,
    flag: () =>
      names.hasModel
        ? `Routes ${now.flagged ? 'now' : 'no longer'} take it.`
        : `${now.flagged ? 'Gained' : 'Lost'} the transition flag.`,
    scripts: () => describeScripts(old, now),
    interruption: () => 'It interrupts, or is protected, in another way.',
    fields: () => 'Its dialog or unknown fields changed.',
  };
  return changedParts(old, now)
    .map((part) => sentences[part]())
    .join(' ');
}

/** Behaviors push the same action again and again, so the way from its end to its start matters most. */
function describeRepeat(
  old: Action,
  now: Action,
  { before, after, rule, names }: Comparison,
): string {
  if (shapeOf(after, now) === 'container') return '';
  const again = routerFor(after, rule).route(now.to, now.from);
  const stops = (states: number[]): string =>
    listOf(states.slice(1).map((state) => names.state(state)));
  const hops = (actions: number[]): string => listOf(actions.map((action) => names.action(action)));

  if (!again.found)
    return ` Nothing leads back to ${names.state(now.from)}, so each further push jumps.`;
  if (
    !sameItems(again.actions, routerFor(before, rule).route(old.to, old.from).actions) &&
    again.actions.length > 0
  ) {
    return ` Each push now goes through ${stops(again.states)}: it first plays ${hops(again.actions)}.`;
  }
  const once = routerFor(after, rule).route(old.from, now.from);
  if (!once.found) return ` A push from ${names.state(old.from)} has no route, and jumps.`;
  if (once.actions.length === 0) return '';
  return ` A push from ${names.state(old.from)} now goes through ${stops(once.states)} once: it first plays ${hops(once.actions)}.`;
}

function describeScripts(old: Action, now: Action): string {
  const [was, is] = [old.scripts.length, now.scripts.length];
  if (was !== is) {
    const odds = is > 1 ? ` Each plays one time in ${is}.` : '';
    return `Has ${count(is, 'script')}; it had ${was}.${odds}`;
  }
  const changed = [...now.scripts.keys()].filter(
    (index) => !sameScript(old.scripts[index], now.scripts[index]),
  );
  if (is === 1) return 'Its script changed.';
  return `${changed.length > 1 ? 'Scripts' : 'Script'} ${listOf(changed)} changed.`;
}

export { kindOfRouteChange };

/** "3 routes changed and 1 route vanished". */
export function describeRouteChanges({ routes, unlistedRoutes }: ControllerDiff): string {
  const parts = (['changed', 'appeared', 'vanished'] as const).flatMap((kind) => {
    const listed = routes.filter((route) => kindOfRouteChange(route) === kind).length;
    const amount = listed + (unlistedRoutes?.[kind] ?? 0);
    return amount > 0 ? [`${count(amount, 'route')} ${kind}`] : [];
  });
  return parts.length > 0 ? listOf(parts) : 'No route between states changed';
}

const HEADER_FIELDS = {
  stateCount: 'state count',
  neutral: 'neutral state',
  wildcard: 'wildcard state',
};

export function describeHeaderChanges({ header }: ControllerDiff): string[] {
  return header.map(
    ({ field, before, after }) => `The ${HEADER_FIELDS[field]} is ${after}; it was ${before}.`,
  );
}
