import { count } from '../../runtime/common/prose.ts';
import { ordinaryStates, type Controller } from '../../runtime/controller/model.ts';
import { Router, isLink } from '../../runtime/controller/routes.ts';
import { inTurns, milliseconds, reportRatio } from './measure.ts';
import { catController } from './subjects.ts';

/** The textbook search over arrays, with no rule for ties. With `lists`, it reads each route back too. */
function plainSearches(controller: Controller, lists: boolean): unknown[] {
  const links = Array.from({ length: controller.stateCount }, () => []);
  for (const action of controller.actions)
    if (action.flagged && isLink(controller, action)) links[action.from].push(action);
  const found = [];
  for (const from of ordinaryStates(controller)) {
    const cameBy = new Array(controller.stateCount).fill(null);
    const queue = [from];
    for (let next = 0; next < queue.length; next++) {
      for (const link of links[queue[next]]) {
        if (link.to === from || cameBy[link.to]) continue;
        cameBy[link.to] = link;
        queue.push(link.to);
      }
    }
    if (!lists) found.push(cameBy);
    for (let next = 1; lists && next < queue.length; next++) {
      const actions = [];
      for (let link = cameBy[queue[next]]; link; link = cameBy[link.from]) actions.push(link.id);
      found.push({ from, to: queue[next], actions: actions.reverse() });
    }
  }
  return found;
}

const cat = catController();
const allRoutes = () => new Router(cat, 'flagged').allRoutes();
const total = allRoutes().length;
if (plainSearches(cat, true).length !== total) throw new Error('The two searches disagree.');

function searches(): unknown[] {
  const router = new Router(cat, 'flagged');
  return ordinaryStates(cat).map((state) => router.search(state));
}

const works = [
  allRoutes,
  () => plainSearches(cat, true),
  searches,
  () => plainSearches(cat, false),
];
const [listed, plainListed, searched, plainSearched] = await inTurns(
  101,
  ...works.map((work) => () => milliseconds(work)),
);
console.log(`All ${count(total, 'route')}, against a plain breadth-first search from each state`);
reportRatio('each listing every route’s hops', listed, plainListed, 3);
reportRatio('the searches alone', searched, plainSearched, 3);
