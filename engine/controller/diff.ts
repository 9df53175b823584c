import { ascending, canonicalJson, memoize } from '../../runtime/common/collections.ts';
import {
  actionsById,
  allStates,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { withoutComments, type Script } from '../../runtime/controller/steps.ts';

export interface RouteChange {
  from: number;
  to: number;
  /** The hops, or null for no route. */
  before: number[] | null;
  after: number[] | null;
}

export type RouteChangeKind = 'changed' | 'appeared' | 'vanished';

export function kindOfRouteChange({
  before,
  after,
}: Pick<RouteChange, 'before' | 'after'>): RouteChangeKind {
  return !before ? 'appeared' : !after ? 'vanished' : 'changed';
}

export interface ControllerDiff {
  actions: { added: number[]; removed: number[]; changed: number[] };
  routes: RouteChange[];
  /** How many more routes differ, where the list was cut. */
  unlistedRoutes?: Record<RouteChangeKind, number>;
  header: {
    field: 'stateCount' | 'neutral' | 'wildcard';
    before: number | null;
    after: number | null;
  }[];
}

const fingerprint = memoize((script: Script) => canonicalJson(withoutComments(script)));

/** True if two scripts do the same, whatever their comments. */
export function sameScript(one: Script | undefined, other: Script | undefined): boolean {
  return one === other || (!!one && !!other && fingerprint(one) === fingerprint(other));
}

export type ActionPart = 'ends' | 'flag' | 'scripts' | 'fields' | 'interruption';

export function changedParts(before: Action, after: Action): ActionPart[] {
  if (before === after) return [];
  const fieldsOf = (action: Action): string => canonicalJson(action.fields ?? {});
  const differs: Record<ActionPart, boolean> = {
    ends: before.from !== after.from || before.to !== after.to,
    flag: before.flagged !== after.flagged,
    scripts:
      before.scripts.length !== after.scripts.length ||
      before.scripts.some((script, index) => !sameScript(script, after.scripts[index])),
    fields: fieldsOf(before) !== fieldsOf(after),
    interruption:
      !before.interrupts !== !after.interrupts || before.protectedUntil !== after.protectedUntil,
  };
  return (Object.keys(differs) as ActionPart[]).filter((part) => differs[part]);
}

/** One link can change millions of routes in a large graph. Those past `mostRoutes` are only counted. */
export function diffControllers(
  before: Controller,
  after: Controller,
  rule: Rule,
  mostRoutes = Infinity,
): ControllerDiff {
  const [old, now] = [actionsById(before), actionsById(after)];
  const idsOf = (actions: Iterable<Action>, test: (action: Action) => boolean): number[] =>
    [...actions]
      .filter(test)
      .map((action) => action.id)
      .sort(ascending);
  return {
    actions: {
      added: idsOf(now.values(), ({ id }) => !old.has(id)),
      removed: idsOf(old.values(), ({ id }) => !now.has(id)),
      changed: idsOf(
        now.values(),
        (action) => changedParts(old.get(action.id) ?? action, action).length > 0,
      ),
    },
    ...diffRoutes(before, after, rule, mostRoutes),
    header: (['stateCount', 'neutral', 'wildcard'] as const)
      .filter((field) => before[field] !== after[field])
      .map((field) => ({ field, before: before[field], after: after[field] })),
  };
}

/** Most edits touch only scripts, and then no route can differ. */
function hasSameLinks(before: Controller, after: Controller, rule: Rule): boolean {
  const [old, now] = [routerFor(before, rule), routerFor(after, rule)];
  return allStates(before.stateCount > after.stateCount ? before : after).every(
    (state) =>
      old.linksFrom(state).length === now.linksFrom(state).length &&
      old.linksFrom(state).every((link) => now.linkBetween(state, link.to) === link.action),
  );
}

function diffRoutes(
  before: Controller,
  after: Controller,
  rule: Rule,
  most: number,
): Pick<ControllerDiff, 'routes' | 'unlistedRoutes'> {
  const routes: RouteChange[] = [];
  if (hasSameLinks(before, after, rule)) return { routes };
  const [old, now] = [routerFor(before, rule), routerFor(after, rule)];
  const stateCount = Math.max(before.stateCount, after.stateCount);
  let unlistedRoutes: ControllerDiff['unlistedRoutes'];
  for (let from = 0; from < stateCount; from++) {
    if (old.linksFrom(from).length + now.linksFrom(from).length === 0) continue;
    const [oldSearch, newSearch] = [old.search(from), now.search(from)];
    for (let to = 0; to < stateCount; to++) {
      if (old.hasSameHopsTo(to, oldSearch, now, newSearch)) continue;
      const change = {
        from,
        to,
        before: old.hopsTo(to, oldSearch),
        after: now.hopsTo(to, newSearch),
      };
      if (routes.length < most) routes.push(change);
      else
        (unlistedRoutes ??= { changed: 0, appeared: 0, vanished: 0 })[kindOfRouteChange(change)]++;
    }
  }
  return unlistedRoutes ? { routes, unlistedRoutes } : { routes };
}

export function isEmptyDiff({ actions, routes, header }: ControllerDiff): boolean {
  return [actions.added, actions.removed, actions.changed, routes, header].every(
    (list) => list.length === 0,
  );
}
