import { expect, it } from 'vitest';
import { putAction, reconnectAction } from '../../../engine/controller/edits/actions.ts';
import { adoptAction } from '../../../engine/controller/edits/adopt.ts';
import { addScript } from '../../../engine/controller/edits/scripts.ts';
import { legsOf, playScene, sceneShowingChange } from '../../../engine/controller/scene.ts';
import { playingStepOf } from '../../../engine/controller/timeline.ts';
import { parseController } from '../../../formats/script/parse-controller.ts';
import { encodeText } from '../../../formats/text.ts';
import { NO_CHOICES, NO_RIG } from '../../../runtime/controller/interpreter.ts';

const TEXT = `scp 1
states 4
neutral 3
wildcard 0
action 0 from 0 to 0
  script
    play 3 2
action 1 from 1 to 2 flagged
  script
    frames 0..3
action 2 from 2 to 1 flagged
  script
    frames 3..0
action 3 from 2 to 2
  script
    cue land
    frames 10..13
action 4 from 1 to 1
  script
    loop 999
      frame 0
`;
const document = {
  ...parseController({ name: 'a.scp.txt', bytes: encodeText(TEXT) }),
  parent: null,
};
const { controller } = document;
const scene = (target) => ({ from: 1, target, rule: 'flagged', seed: 1, choices: NO_CHOICES });
const actionsOf = (timeline) => timeline.plays.map((play) => play.action);

it('plays only the hops to a state', () => {
  const timeline = playScene(controller, scene({ state: 2 }), NO_RIG);
  expect(timeline.plays).toMatchObject([{ action: 1, transition: true }]);
  expect(timeline.state).toBe(2);
});

it('expands a container into the routes of its calls, with repeats counted', () => {
  expect(legsOf(playScene(controller, scene({ action: 0 }), NO_RIG))).toMatchObject([
    { action: 0, hops: [], times: 1 },
    { action: 3, hops: [1], times: 2 },
  ]);
});

it('finds the playing step in an action and in its caller', () => {
  const timeline = playScene(controller, scene({ action: 0 }), NO_RIG);
  expect([0, 3, 1].map((action) => playingStepOf(timeline, 0.25, action, 0))).toEqual([
    [0],
    [1],
    null,
  ]);
});

it('cuts an endless preview after ten minutes', () => {
  const { cut, seconds } = playScene(controller, scene({ action: 4 }), NO_RIG);
  expect(cut.reason).toBe('time');
  expect(seconds).toBeCloseTo(600, 0);
});

it('shows moved ends by pushing twice, and a new script by forcing it', () => {
  const moved = reconnectAction(document, 3, { from: 1 }).controller;
  const twice = sceneShowingChange(scene(null), 3, controller, moved);
  expect(actionsOf(playScene(moved, twice, NO_RIG))).toEqual([2, 3, 2, 3]);
  const extended = addScript(document, 3).controller;
  expect(sceneShowingChange(scene(null), 3, controller, extended).choices.scripts).toEqual({
    3: 1,
  });
});

it('adopts an action with the states that it needs', () => {
  const adopted = adoptAction(document, { ...controller.actions[3], to: 6 }).controller;
  expect(adopted.stateCount).toBe(7);
  expect(adopted.actions[3].to).toBe(6);
});

it('drops a breed’s override once it equals the species’ action', () => {
  const breed = { ...document, controller: { ...controller, actions: [] }, parent: document };
  const overridden = putAction(breed, { ...controller.actions[3], to: 1 });
  expect(overridden.controller.actions).toHaveLength(1);
  expect(putAction(overridden, { ...controller.actions[3] }).controller.actions).toEqual([]);
});
