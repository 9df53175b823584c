import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { framesOf, momentAt, type Timeline } from '../../../engine/controller/timeline.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_CHOICES, NO_RIG } from '../../../runtime/controller/interpreter.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import { Player, ticksIn, type TimedEvent } from '../../../runtime/controller/player.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { action, container, controllerOf, link, play } from '../../support/controllers.ts';

const ticks = (timeline: Timeline) =>
  Array.from(
    { length: ticksIn(timeline.seconds) },
    (_, tick) => momentAt(timeline, tick / 20).frame,
  );

function inTurn(...texts: string[]): Timeline {
  return play(controllerOf(...texts.map((text, id) => container(id, text))), 1, [...texts.keys()]);
}

function playerFor(controller: Controller): Player {
  const router = routerFor(controller, 'flagged');
  return new Player({
    router,
    state: 1,
    random: seededRandom(1),
    rig: NO_RIG,
    choices: NO_CHOICES,
  });
}

describe('a first frame', () => {
  it.each([
    ['is dropped when it repeats the pose', ['frames 1..3', 'frames 3..5'], [1, 2, 3, 4, 5]],
    [
      'is dropped when the next is a step of its own',
      ['frame 3', 'frame 3\ncue 0\nframe 4'],
      [3, 4],
    ],
    ['is dropped going backwards', ['frames 1..3', 'frames 3..1'], [1, 2, 3, 2, 1]],
    ['is dropped on each repeat of a loop', ['loop 2\n  frames 1..2\n  frame 1'], [1, 2, 1, 2, 1]],
    ['is kept when the pose differs', ['frames 1..2', 'frames 7..8'], [1, 2, 7, 8]],
    ['is kept when no other follows', ['frame 3', 'frame 3', 'frame 3'], [3, 3, 3]],
    ['is kept inside a script', ['frames 1..2\nframes 2..3'], [1, 2, 2, 3]],
  ])('%s', (_, texts, expected) => {
    expect(ticks(inTurn(...texts))).toEqual(expected);
  });

  it('is still listed among the frames of its action', () => {
    expect(inTurn('frames 1..3', 'frames 3..5').plays.map(framesOf)).toEqual([
      [1, 2, 3],
      [3, 4, 5],
    ]);
  });

  it('is compared by the rig, not by number', () => {
    const rig = { ...NO_RIG, repeatsPose: () => true };
    expect(ticks(play(controllerOf(container(0, 'frames 1..3')), 1, [0, 0], { rig }))).toEqual([
      1, 2, 3, 2, 3,
    ]);
  });
});

describe('the clock', () => {
  it('gives a tick to a push with no frames', () => {
    expect(inTurn('cue 1', 'nothing', 'frame 1').plays.map(({ at }) => at)).toEqual([0, 0.05, 0.1]);
  });

  it('counts the tick of a last push with no frames', () => {
    expect(inTurn('frames 1..2', 'nothing').seconds).toBeCloseTo(0.15);
    expect(inTurn('nothing', 'nothing').seconds).toBeCloseTo(0.1);
  });

  it('changes the state when a hop ends', () => {
    const timeline = play(
      controllerOf(link(0, 1, 2, 'frames 1..2'), action(1, 2, 2, 'frame 9')),
      1,
      [1],
    );
    expect([0, 0.05, 0.1].map((time) => momentAt(timeline, time).state)).toEqual([1, 1, 2]);
  });

  it('starts a push that comes after a pause at the present', () => {
    const player = playerFor(controllerOf(container(0)));
    player.advance(1);
    player.push({ action: 0 });
    expect(player.advance(0.05).find((event) => event.kind === 'frames')?.at).toBe(1);
  });

  it('plays an endless loop as far as it is asked to', () => {
    const player = playerFor(controllerOf(container(0, 'loop 999\n  frames 1..20')));
    player.push({ action: 0 });
    expect(player.advance(2.5).filter((event) => event.kind === 'frames')).toHaveLength(3);
    expect(player.cut).toBeNull();
  });

  it('gives the same events at any step size', () => {
    const controller = controllerOf(
      link(1, 1, 2, 'frames 1..4'),
      link(2, 2, 1, 'frames 4..1'),
      action(3, 2, 2, 'frame 4', 'frame 4\ncue 3\nframes 5..6', 'nothing'),
      action(4, 1, 1, 'sound 1 2\nframes 1..9\ncue 4'),
      container(0, 'layer 4 2 0\nloop 2..4\n  play 3 2\n  chance 50\n    play 4\nlayer 3 1 1'),
    );
    const eventsAt = (step: number): TimedEvent[] => {
      const player = playerFor(controller);
      for (const id of [0, 3, 3, 0]) player.push({ action: id });
      const events: TimedEvent[] = [];
      for (let time = 0; time < 15; time += step)
        events.push(...structuredClone(player.advance(step)));
      return events;
    };
    const expected = eventsAt(Infinity);
    expect(expected.length).toBeGreaterThan(50);
    fc.assert(
      fc.property(fc.integer({ min: 3, max: 900 }), (milliseconds) => {
        expect(eventsAt(milliseconds / 1000)).toEqual(expected);
      }),
      { seed: 1, numRuns: 15, examples: [[50], [7]] },
    );
  });
});
