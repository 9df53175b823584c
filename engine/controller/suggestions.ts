import { bestBy, groupBy } from '../../runtime/common/collections.ts';
import {
  isOrdinaryState,
  ordinaryStates,
  shapeOf,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import { referencesOf } from './references.ts';
import type { Scene } from './scene.ts';

/** The state with the most ways out, which for every stock creature is standing. A model may name another. */
export function hubState(controller: Controller): number {
  if (controller.start !== undefined && isOrdinaryState(controller, controller.start))
    return controller.start;
  const router = routerFor(controller, 'flagged');
  const starts = groupBy(controller.actions, (action) => action.from);
  const score = (state: number): number =>
    router.linksFrom(state).length + (starts.has(state) ? 0.5 : 0);
  return bestBy(ordinaryStates(controller), score) ?? 0;
}

/** Something worth watching in a file that has never been opened: a loop two hops from the hub. */
export function suggestScene(controller: Controller): Pick<Scene, 'from' | 'target'> {
  const from = hubState(controller);
  const router = routerFor(controller, 'flagged');
  const distance = (loop: Action): number =>
    Math.min(router.route(from, loop.from).actions.length, 2);
  const loops = groupBy(
    controller.actions.filter((action) => shapeOf(controller, action) === 'loop'),
    distance,
  );
  const farthestFirst = [2, 1, 0].flatMap((hops) => loops.get(hops) ?? []);
  const moves = (loop: Action): boolean =>
    referencesOf(loop).clips.size > 0 ||
    referencesOf(loop).frames.some(([first, last]) => first !== last);
  const runs = (loop: Action): boolean =>
    [...referencesOf(loop).clips].some((clip) => /run|gallop/i.test(clip));
  // Only clips have names to go by, so an SCP's hundreds of other loops are never read.
  const first = farthestFirst.find(moves);
  const rivals = first && referencesOf(first).clips.size > 0 ? loops.get(distance(first)) : [];
  const action = rivals?.find(runs) ?? first;
  return { from, target: action ? { action: action.id } : null };
}

/** The container with the most scripts: one more there changes the creature least. */
export function suggestHost(controller: Controller): Action | undefined {
  return bestBy(
    controller.actions,
    (action) => action.scripts.length + (shapeOf(controller, action) === 'container' ? 100 : 0),
  );
}
