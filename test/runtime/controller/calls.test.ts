import { describe, expect, it } from 'vitest';
import { eventsOfKind, framesOf, layersAt } from '../../../engine/controller/timeline.ts';
import {
  NEUTRAL,
  WILDCARD,
  action,
  container,
  controllerOf,
  link,
  play,
  played,
} from '../../support/controllers.ts';

const RING = [
  link(12, 1, 2),
  link(23, 2, 3),
  link(31, 3, 1),
  action(1, 1, 1),
  action(2, 2, 2),
  action(3, 3, 3),
];
const withRing = (...texts: string[]) =>
  controllerOf(...RING, ...texts.map((text, index) => container(50 + index, text)));

describe('a push', () => {
  it('plays its route, then the action, all at depth 0', () => {
    const { plays, state } = play(withRing(), 1, [3]);
    expect(plays.map(({ action, depth, transition }) => [action, depth, transition])).toEqual([
      [12, 0, true],
      [23, 0, true],
      [3, 0, false],
    ]);
    expect(state).toBe(3);
  });

  it('plays at once when there is no route, and reports the jump', () => {
    const timeline = play(withRing(), 5, [2]);
    expect([played(timeline), timeline.state]).toEqual([[2], 2]);
    expect(eventsOfKind(timeline, 'leg')).toMatchObject([
      { from: 5, to: 2, route: { found: false } },
    ]);
  });

  it('leaves the neutral state with no route and no jump', () => {
    const timeline = play(withRing(), NEUTRAL, [2]);
    expect(played(timeline)).toEqual([2]);
    expect(eventsOfKind(timeline, 'leg')[0]?.route.found).toBe(true);
  });

  it('sets no state for a wildcard end', () => {
    const controller = controllerOf(action(0, 4, WILDCARD), action(1, WILDCARD, 6), container(2));
    expect([0, 1, 2].map((id) => play(controller, 3, [id]).state)).toEqual([4, 6, 3]);
  });

  it('runs the script of a hop, calls included', () => {
    const controller = controllerOf(link(0, 1, 2, 'play 1'), action(1, 1, 1), action(2, 2, 2));
    expect(played(play(controller, 1, [2]))).toEqual([0, 1, 2]);
  });
});

describe('a call', () => {
  it('routes from the actual state and returns to its caller', () => {
    const timeline = play(withRing('play 51\nframe 99\nplay 1', 'play 3'), 1, [50]);
    expect(timeline.plays.map(({ action, depth }) => `${action}@${depth}`)).toEqual([
      '50@0',
      '51@1',
      '12@2',
      '23@2',
      '3@2',
      '31@1',
      '1@1',
    ]);
    expect(timeline.mainSpans.map((span) => span.first)).toEqual([12, 23, 3, 99, 31, 1]);
    expect(timeline.plays.map(framesOf)[0]).toEqual([99]);
  });

  it('routes again before each repeat, and plays nothing for a count of 0', () => {
    expect(played(play(withRing('play 12 2\nplay 3 0'), 1, [50]))).toEqual([50, 12, 23, 31, 12]);
  });

  it('can play the route alone', () => {
    const timeline = play(withRing('routeTo 3'), 1, [50]);
    expect([played(timeline), timeline.state]).toEqual([[50, 12, 23], 3]);
  });

  it('reports a missing action and goes on', () => {
    const timeline = play(withRing('play 77\nplay 1'), 1, [50]);
    expect(eventsOfKind(timeline, 'missing')).toMatchObject([
      { action: 77, caller: { action: 50 } },
    ]);
    expect(played(timeline)).toEqual([50, 1]);
  });

  it('draws a fresh script each time, unless it recalls a stored one', () => {
    const varied = action(1, 1, 1, 'frame 1', 'frame 2', 'frame 3');
    const scriptsDrawn = (text: string) =>
      new Set(
        play(controllerOf(container(0, text), varied), 1, [0])
          .plays.slice(1)
          .map((one) => one.script),
      ).size;
    expect(scriptsDrawn('play 1 30')).toBe(3);
    expect(scriptsDrawn('playStore 1\nplayRecall 1 30')).toBe(1);
  });
});

describe('a layer', () => {
  const layered = (text: string) =>
    controllerOf(
      ...RING,
      action(7, 3, 2, 'frames 70..72'),
      action(8, 1, 1, 'frames 80..89'),
      container(50, text),
    );

  it('plays beside the main script, with no route and no change of state', () => {
    const timeline = play(layered('layer 7 2 1\nframes 10..19'), 1, [50]);
    expect(timeline.plays.slice(1)).toMatchObject([
      { action: 7, depth: 1, layer: 1, at: 0 },
      { action: 7, depth: 1, layer: 1, at: 0.15 },
    ]);
    expect(timeline).toMatchObject({ state: 1, seconds: 0.5, mainSpans: [{ at: 0, first: 10 }] });
    expect([0, 0.25, 0.3].map((time) => layersAt(timeline, time).length)).toEqual([1, 1, 0]);
  });

  it('takes the first of two actions, unless the user answers no', () => {
    const controller = layered('layerIf 38 7 8 1 0');
    const choices = { scripts: {}, branches: { '50/0/0': false } };
    expect(played(play(controller, 1, [50]))).toEqual([50, 7]);
    expect(played(play(controller, 1, [50], { choices }))).toEqual([50, 8]);
  });

  it('is taken over by a later action on the same layer', () => {
    const timeline = play(
      layered('layer 8 1 0\nframe 1\nlayer 7 1 0\nlayer 8 1 1\nframes 2..20'),
      1,
      [50],
    );
    expect(layersAt(timeline, 0.05).map(({ play }) => [play.layer, play.action])).toEqual([
      [0, 7],
      [1, 8],
    ]);
  });
});
