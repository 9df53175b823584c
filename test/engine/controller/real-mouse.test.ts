import { describe, expect, it } from 'vitest';
import { reconnectAction } from '../../../engine/controller/edits/actions.ts';
import { RULES, routerFor } from '../../../runtime/controller/routes.ts';
import { play, played, shown } from '../../support/controllers.ts';
import { MOUSE, documentAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';

describe.skipIf(!hasRealData).each(RULES)('the game’s mouse under rule %s', (rule) => {
  const sitUp = rule === 'flagged' ? 12 : 42;

  it('routes to an action', () => {
    const { controller } = documentAt(MOUSE);
    expect(played(play(controller, 7, [16], { rule }))).toEqual([2, 15, 16]);
    expect(played(play(controller, 4, [11], { rule }))).toEqual([17, sitUp, 11]);
  });

  it('routes out of the hole', () => {
    expect(routerFor(documentAt(MOUSE).controller, rule).route(3, 2).actions).toEqual([
      23,
      25,
      2,
      sitUp,
    ]);
  });

  it('routes each call of a container', () => {
    const timeline = play(documentAt(MOUSE).controller, 7, [29], { rule });
    expect([...new Set(shown(timeline))].slice(0, 6)).toEqual([2, 15, 16, 17, sitUp, 11]);
  });

  it.each([
    [1, 7, [2, 5, 1, 2, 5, 1]],
    [7, 1, [1, 6, 3, 1]],
    [1, 1, [2, 5, 1, 1]],
  ])('plays action 1 twice after making it %i → %i', (from, to, expected) => {
    const { controller } = reconnectAction(documentAt(MOUSE), 1, { from, to });
    expect(played(play(controller, 7, [1, 1], { rule }))).toEqual(expected);
  });
});
