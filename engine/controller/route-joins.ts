import type { Rig } from '../../runtime/controller/interpreter.ts';
import { isTerminal, type Controller } from '../../runtime/controller/model.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { JoinFinder, type ActionJoin } from './joins.ts';

/** For each pair of some states, the worst join on the route from one to the other. Null where there is no route, or no join. */
export function joinsOfRoutes(
  controller: Controller,
  rule: Rule,
  rig: Rig,
  states: readonly number[],
): (ActionJoin | null)[][] {
  const [finder, router] = [new JoinFinder(controller, rule, rig), routerFor(controller, rule)];
  return states.map((from) =>
    states.map((to) => {
      if (from === to || isTerminal(controller, from)) return null;
      const route = router.route(from, to);
      const direct = controller.actions.find(
        (action) => action.from === controller.wildcard && action.to === to,
      );
      const hops = route.found ? route.actions : direct && [direct.id];
      return (hops && finder.worstOn(from, hops, to)) ?? null;
    }),
  );
}
