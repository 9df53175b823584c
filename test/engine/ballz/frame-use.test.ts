import { describe, expect, it } from 'vitest';
import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import { unusedRanges } from '../../../engine/ballz/unused-frames.ts';
import { action, container, controllerOf, link } from '../../support/controllers.ts';
import { CAT, MOUSE, documentAt, framesAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { frameSetOf, stick } from '../../support/frames.ts';

it('lists the frames that no script shows, an animation at a time', () => {
  const five = Array.from({ length: 5 }, () => stick());
  const steps = [{ kind: 'framesTo', first: 12, edge: 'end' }];
  const controller = controllerOf(action(0, 1, 1, 'frames 3..1', 'frame 99'), {
    ...action(1, 1, 1),
    scripts: [{ steps }],
  });
  expect(unusedRanges(controller, frameSetOf(five, five, five))).toEqual([
    { animation: 0, first: 0, last: 0, isWhole: false },
    { animation: 0, first: 4, last: 4, isWhole: false },
    { animation: 1, first: 5, last: 9, isWhole: true },
    { animation: 2, first: 10, last: 11, isWhole: false },
  ]);
});

it('poses a state by its flagged actions first, and never by a container', () => {
  const controller = controllerOf(
    action(0, 1, 1, 'frames 50..55'),
    link(1, 1, 2, 'frames 10..20'),
    action(2, 2, 3, 'frames 20..30'),
    container(3, 'frame 70'),
    action(4, 4, 4, 'play 3'),
  );
  expect(Object.fromEntries(stateFramesOf(controller))).toEqual({ 1: 10, 2: 20, 3: 30 });
});

describe.skipIf(!hasRealData)('the game’s files', () => {
  it('leave the mouse’s last animation unused', () => {
    expect(unusedRanges(documentAt(MOUSE).controller, framesAt(MOUSE))).toContainEqual({
      animation: 13,
      first: 272,
      last: 278,
      isWhole: true,
    });
  });

  it('give nearly all of the cat’s 227 states a pose', () => {
    expect(stateFramesOf(documentAt(CAT).controller).size).toBe(220);
  });
});
