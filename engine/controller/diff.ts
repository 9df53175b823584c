import { ascending, memoize, sameItems } from '../collections.ts';
import { actionsById, allStates, type Action, type Controller } from './model.ts';
import { routerFor, type Rule } from './routes.ts';
import { withoutComments, type Script } from './steps.ts';

export interface RouteChange {
  from: number;
  to: number;
  /** The hops, or null for no route. */
  before: number[] | null;
  after: number[] | null;
}

export interface ControllerDiff {
  actions: { added: number[]; removed: number[]; changed: number[] };
  routes: RouteChange[];
  header: {
    field: 'stateCount' | 'neutral' | 'wildcard';
    before: number | null;
    after: number | null;
  }[];
}

function sortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

const fingerprint = memoize((script: Script) =>
  JSON.stringify(withoutComments(script), sortedKeys),
);

/** True if two scripts do the same, whatever their comments. */
export function sameScript(one: Script | undefined, other: Script | undefined): boolean {
  return one === other || (!!one && !!other && fingerprint(one) === fingerprint(other));
}

export type ActionPart = 'ends' | 'flag' | 'scripts' | 'fields';

export function changedParts(before: Action, after: Action): ActionPart[] {
  if (before === after) return [];
  const fieldsOf = (action: Action): string => JSON.stringify(action.fields ?? {}, sortedKeys);
  const differs: Record<ActionPart, boolean> = {
    ends: before.from !== after.from || before.to !== after.to,
    flag: before.flagged !== after.flagged,
    scripts:
      before.scripts.length !== after.scripts.length ||
      before.scripts.some((script, index) => !sameScript(script, after.scripts[index])),
    fields: fieldsOf(before) !== fieldsOf(after),
  };
  return (Object.keys(differs) as ActionPart[]).filter((part) => differs[part]);
}

export function diffControllers(before: Controller, after: Controller, rule: Rule): ControllerDiff {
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
    routes: diffRoutes(before, after, rule),
    header: (['stateCount', 'neutral', 'wildcard'] as const)
      .filter((field) => before[field] !== after[field])
      .map((field) => ({ field, before: before[field], after: after[field] })),
  };
}

function diffRoutes(before: Controller, after: Controller, rule: Rule): RouteChange[] {
  const [old, now] = [routerFor(before, rule), routerFor(after, rule)];
  const states = allStates(before.stateCount > after.stateCount ? before : after);
  const hasSameLinks = (state: number): boolean =>
    old.linksFrom(state).length === now.linksFrom(state).length &&
    old.linksFrom(state).every((link) => now.linkBetween(state, link.to) === link.action);
  // Most edits touch only scripts, and need no search at all.
  if (states.every(hasSameLinks)) return [];

  return states.flatMap((from) => {
    const changes = new Map<number, RouteChange>();
    for (const { to, actions } of old.routesFrom(from))
      changes.set(to, { from, to, before: actions, after: null });
    for (const { to, actions } of now.routesFrom(from)) {
      const was = changes.get(to)?.before ?? null;
      if (was && sameItems(was, actions)) changes.delete(to);
      else changes.set(to, { from, to, before: was, after: actions });
    }
    return [...changes.values()].sort((one, other) => one.to - other.to);
  });
}

export function isEmptyDiff({ actions, routes, header }: ControllerDiff): boolean {
  return [actions.added, actions.removed, actions.changed, routes, header].every(
    (list) => list.length === 0,
  );
}
