import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { explainRoute } from '../../../engine/controller/route-reasons.ts';
import { eventsOfKind } from '../../../engine/controller/timeline.ts';
import { RULES, routerFor } from '../../../runtime/controller/routes.ts';
import { NO_NAMES, play } from '../../support/controllers.ts';
import { CAT, documentAt } from '../../support/creatures.ts';
import { REAL_DATA, hasRealData } from '../../support/data.ts';

describe.skipIf(!hasRealData)('the game’s cat', () => {
  it.each(RULES)('has the expected routes under rule %s, line for line', (rule) => {
    const expected = readFileSync(join(REAL_DATA, 'expected', `cat-routes-${rule}.txt`), 'utf8')
      .trim()
      .split(/\r?\n/);
    const lines = routerFor(documentAt(CAT).controller, rule)
      .allRoutes()
      .map(({ from, to, actions }) => [from, to, ...actions].join(' '));
    expect(lines).toHaveLength(rule === 'flagged' ? 44_947 : 47_523);
    expect(lines.find((line, index) => line !== expected[index])).toBeUndefined();
    expect(expected).toHaveLength(lines.length);
  });

  it('has 7,879 routes with a tied alternative', () => {
    const router = routerFor(documentAt(CAT).controller, 'flagged');
    const tied = router
      .allRoutes()
      .filter(({ from, to }) => explainRoute(router, from, to, NO_NAMES).tieCount > 0);
    expect(tied.length).toBe(7879);
  });

  it('plays every script of every action to its end', () => {
    const { controller } = documentAt(CAT);
    const unfinished = controller.actions.flatMap(({ id, to, scripts }) =>
      [...scripts.keys()].flatMap((script) => {
        const timeline = play(controller, 130, [], { pushes: [{ action: id, script }] });
        const ends =
          !timeline.cut &&
          eventsOfKind(timeline, 'missing').length === 0 &&
          eventsOfKind(timeline, 'end').length === timeline.plays.length &&
          (to === controller.wildcard || timeline.state === to);
        return ends ? [] : [`${id}/${script}`];
      }),
    );
    expect(unfinished).toEqual([]);
  });
});
