import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { animationAt } from '../../engine/ballz/frames.ts';
import { checkDocument } from '../../engine/checks/check.ts';
import { reconnectAction } from '../../engine/controller/edits/actions.ts';
import { searchDocument } from '../../engine/describe/search.ts';
import { allStates, findAction, ordinaryStates } from '../../runtime/controller/model.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import { buildMouse } from '../../samples/mouse/source/build.ts';
import { play, played, shown } from '../support/controllers.ts';
import { SAMPLE, documentAt, framesAt } from '../support/creatures.ts';
import { SAMPLE_FOLDER } from '../support/data.ts';

const document = documentAt(SAMPLE);
const { controller, labels } = document;

it('is committed as its script builds it ("npm run samples" mends this)', () => {
  const built = buildMouse();
  expect(
    readdirSync(SAMPLE_FOLDER)
      .filter((name) => name !== 'source')
      .sort(),
  ).toEqual([...built.keys()].sort());
  const stale = [...built].filter(
    ([name, bytes]) => !readFileSync(join(SAMPLE_FOLDER, name)).equals(bytes),
  );
  expect(stale.map(([name]) => name)).toEqual([]);
});

it('has the numbers that the tutorial uses', () => {
  expect(controller).toMatchObject({ stateCount: 11, neutral: 5, wildcard: 0 });
  expect(controller.actions.map(({ id }) => id)).toEqual([...Array(44).keys()]);
  expect(findAction(controller, 43)?.scripts).toHaveLength(6);
  expect(findAction(controller, 42)).toMatchObject({ from: 9, to: 2, flagged: true });
});

it.each(['flagged', 'any'] as const)('looks around from a run under rule %s', (rule) => {
  expect(shown(play(controller, 7, [29], { rule }))).toEqual([2, 15, 16, 17, 42, 11]);
});

it('rises before each run once that starts from dangling', () => {
  expect(played(play(reconnectAction(document, 1, { from: 1 }).controller, 7, [1, 1]))).toEqual([
    2, 5, 1, 2, 5, 1,
  ]);
});

it('has an explosion that nothing plays', () => {
  expect(animationAt(framesAt(SAMPLE), 240)).toMatchObject({ first: 234, last: 254 });
  expect(searchDocument(document, 'frame:234..254').actions).toEqual([]);
});

it('names everything, joins all its states and has no problems', () => {
  expect(allStates(controller).filter((state) => !labels.states[state]?.name)).toEqual([]);
  expect(controller.actions.filter(({ id }) => !labels.actions[id]?.name)).toEqual([]);
  const { length } = ordinaryStates(controller);
  expect(routerFor(controller, 'flagged').allRoutes()).toHaveLength(length * (length - 1));
  expect(checkDocument(document, 'flagged', framesAt(SAMPLE))).toEqual([]);
});
