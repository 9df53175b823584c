import { describe, expect, it } from 'vitest';
import { bodyPlanOf } from '../../../engine/ballz/body-plan.ts';
import { animationAt } from '../../../engine/ballz/frames.ts';
import { ballzRig, poseOf } from '../../../engine/ballz/pose.ts';
import { framesOf } from '../../../engine/controller/timeline.ts';
import { container, controllerOf, play } from '../../support/controllers.ts';
import { CAT, DOG_FRAMES, MOUSE, documentAt, framesAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { frameSetOf, stick } from '../../support/frames.ts';

it('finds the animation of a frame, skipping empty ones', () => {
  const index = { animationEnds: [3, 3, 5] };
  expect([-1, 2, 3, 5].map((frame) => animationAt(index, frame))).toEqual([
    null,
    { animation: 0, first: 0, last: 2 },
    { animation: 2, first: 3, last: 4 },
    null,
  ]);
});

it('adds size changes, never going below nothing', () => {
  const sizeChanges = [
    { ball: 0, change: 5 },
    { ball: 2, change: -30 },
    { ball: 9, change: 1 },
  ];
  expect(poseOf(frameSetOf([{ ...stick(), sizeChanges }]), 0)?.map(({ size }) => size)).toEqual([
    45, 20, 0,
  ]);
});

it('takes a pose that was moved and turned for the same pose', () => {
  const rig = ballzRig(
    frameSetOf([stick(), stick({ x: 70, z: -9, quarters: 0.7 }), stick({ nod: 12 })]),
  );
  expect([1, 2, 3].map((next) => rig.repeatsPose(0, next))).toEqual([true, false, false]);
});

it.each([
  ['framesToEnd 3', [3, 4]],
  ['framesToStart 3', [3, 2]],
  ['framesToEnd 0', [0, 1]],
  ['framesToEnd 9', [9]],
])('runs "%s" to a flagged frame, or to the edge of the animation', (text, expected) => {
  const rig = ballzRig(
    frameSetOf(
      [stick(), stick()],
      [1, 0, 2, 0].map((flags) => stick({ flags })),
    ),
  );
  expect(play(controllerOf(container(0, text)), 1, [0], { rig }).plays.flatMap(framesOf)).toEqual(
    expected,
  );
});

describe.skipIf(!hasRealData)('the game’s creatures', () => {
  it('are glued by the chest, or the mouse by its body', () => {
    expect([CAT, DOG_FRAMES, MOUSE].map((path) => bodyPlanOf(framesAt(path)).glueBall)).toEqual([
      6, 50, 8,
    ]);
  });

  it.each([
    ['cat', CAT, 217, 196],
    ['mouse', MOUSE, 7, 7],
  ])('mostly end a simple loop on its first pose: the %s', (_, path, total, closed) => {
    const { actions, wildcard } = documentAt(path).controller;
    const rig = ballzRig(framesAt(path));
    const loops = actions.flatMap(({ from, to, scripts }) => {
      const [step, another] = scripts[0]?.steps ?? [];
      if (from !== to || from === wildcard || another || step?.kind !== 'frames') return [];
      return typeof step.first === 'number' && typeof step.last === 'number'
        ? [rig.repeatsPose(step.last, step.first)]
        : [];
    });
    expect([loops.length, loops.filter(Boolean).length]).toEqual([total, closed]);
  });
});
