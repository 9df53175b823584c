import { actionArgument, stateArgument } from '../../engine/controller/arguments.ts';
import { explainRoute, type RouteReasons } from '../../engine/controller/route-reasons.ts';
import { InputError } from '../../engine/errors.ts';
import { ordinaryStates } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import {
  otherRule,
  routerFor,
  type PairRoute,
  type Rule,
} from '../../runtime/controller/routes.ts';
import { loadController, type ControllerOptions } from './load.ts';
import { JsonList, type Report } from './report.ts';

interface RouteOptions extends ControllerOptions {
  from: string;
  to?: string;
  action?: string;
}

export async function route(path: string, options: RouteOptions): Promise<Report> {
  if (options.to === undefined && options.action === undefined) {
    throw new InputError('route', null, 'give either --to STATE or --action ACTION');
  }
  const loaded = await loadController(path, options);
  const from = stateArgument(loaded, '--from', options.from);
  const to =
    options.action === undefined
      ? stateArgument(loaded, '--to', options.to ?? '')
      : actionArgument(loaded, '--action', options.action).from;
  const reasons = explainRoute(routerFor(loaded.controller, options.rule), from, to, loaded.names);
  return {
    json: { ...reasons.route, ...(reasons.warning && { warning: reasons.warning }) },
    lines: () => describe(reasons, options.rule, loaded.names),
    isFinding: !reasons.route.found,
  };
}

function describe(reasons: RouteReasons, rule: Rule, names: Names): string[] {
  const other = reasons.otherRule;
  return [
    reasons.summary,
    ...reasons.hops.flatMap((hop) => [
      `  ${names.action(hop.action)}: ${names.state(hop.from)} -> ${names.state(hop.to)}`,
      ...hop.parallel.map((rival) => `    not ${names.action(rival.action)}: ${rival.why}`),
    ]),
    ...reasons.ties.map(
      (tie) => `Tied: ${tie.actions.join(', ')} through ${tie.states.join(' -> ')}; ${tie.why}.`,
    ),
    ...(other
      ? [`With --rule ${otherRule(rule)}: ${other.found ? other.actions.join(', ') : 'no route'}.`]
      : []),
    ...(reasons.warning ? [reasons.warning] : []),
  ];
}

/** A large controller has millions of routes, so each is printed as it is found. */
export async function routes(path: string, options: ControllerOptions): Promise<Report> {
  const { controller } = await loadController(path, options);
  const router = routerFor(controller, options.rule);
  function* each<Item>(show: (route: PairRoute) => Item): Generator<Item> {
    for (const from of ordinaryStates(controller)) yield* router.routesFrom(from).map(show);
  }
  return {
    json: new JsonList(each((route) => route)),
    lines: () => each(({ from, to, actions }) => [from, to, ...actions].join(' ')),
  };
}
