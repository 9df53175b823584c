import type { Names } from '../../engine/controller/names.ts';
import { explainRoute, type RouteReasons } from '../../engine/controller/route-reasons.ts';
import { otherRule, routerFor, type Rule } from '../../engine/controller/routes.ts';
import { InputError } from '../../engine/errors.ts';
import { actionArgument, loadController, stateArgument, type ControllerOptions } from './load.ts';
import type { Report } from './report.ts';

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

export async function routes(path: string, options: ControllerOptions): Promise<Report> {
  const all = routerFor((await loadController(path, options)).controller, options.rule).allRoutes();
  return {
    json: all,
    lines: () => all.map(({ from, to, actions }) => [from, to, ...actions].join(' ')),
  };
}
