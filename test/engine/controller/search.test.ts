import { expect, it } from 'vitest';
import { ballzRig } from '../../../engine/ballz/pose.ts';
import { calleesOf, callersOf, describeFrames } from '../../../engine/controller/references.ts';
import { searchDocument } from '../../../engine/describe/search.ts';
import { action, container, controllerOf, documentOf, link } from '../../support/controllers.ts';
import { frameSetOf, stick } from '../../support/frames.ts';

const document = documentOf(
  [
    link(0, 1, 2, 'frames 20..10\ncue grabObject'),
    action(1, 2, 2, 'loop 2\n  frame 40\n  sound 3 5..7'),
    container(12, 'play 1\nlookAtUser0'),
  ],
  {
    states: { 2: { name: 'Sitting' } },
    actions: { 0: { name: 'sit down' }, 12: { note: 'rarely seen' } },
  },
);

it.each([
  ['1', [1], [1, 12]],
  ['SIT', [2], [0]],
  ['rarely', [], [12]],
  ['grab', [], [0]],
  ['lookAt', [], [12]],
  ['frame:15', [], [0]],
  ['frame: 21..40', [], [1]],
  ['frame:21', [], []],
  ['frame:45..21', [], [1]],
  ['frame:12–11', [], [0]],
  ['frame:40..', [], [1]],
  ['frame:x', [], []],
  ['cue:2', [], [0]],
  ['sound:6', [], [1]],
  ['verb:playAction2', [], [12]],
  ['verb:play', [], [1, 12]],
  ['calls:1', [], [12]],
  ['to:sitting', [], [0, 1]],
  ['to:sitting from:1', [], [0]],
  ['to:2 down', [], [0]],
  ['(*', [], []],
])('%j finds states %j and actions %j', (query, states, actions) => {
  const found = searchDocument(document, query);
  expect([found.states, found.actions.map(({ id }) => id)]).toEqual([states, actions]);
});

it.each([
  ['frame:1', [1]],
  ['frame:4', []],
  ['frame:5', []],
  ['frame:6', [0]],
  ['frame:9', [0]],
  ['frame:10', []],
])('%j follows steps that run to the edge of their animation', (query, actions) => {
  const five = Array.from({ length: 5 }, () => stick());
  const toEdges = documentOf([
    action(0, 1, 1, 'framesToEnd 6'),
    action(1, 1, 1, 'framesToStart 3'),
  ]);
  const found = searchDocument(toEdges, query, ballzRig(frameSetOf(five, five, five)));
  expect(found.actions.map(({ id }) => id)).toEqual(actions);
});

it('finds everything for an empty query', () => {
  expect(searchDocument(document, ' ').actions).toHaveLength(3);
});

it('finds usages through every kind of call', () => {
  const caller = container(
    0,
    'play 1\nchance 5\n  layerIf 38 2 3 1 0',
    'routeTo 4\nplay 5..6\nplay 1',
  );
  expect(calleesOf(caller)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(callersOf(controllerOf(container(7, 'layer 3 1 0'), caller), 3)).toEqual([0, 7]);
});

it('describes frames as joined runs', () => {
  expect(
    describeFrames([
      [1, 3],
      [4, 6],
      [9, 9],
      [8, 7],
    ]),
  ).toBe('1–6, 9, 8–7');
});
