import { expect, it } from 'vitest';
import { measuringRig } from '../../../engine/ballz/mismatch.ts';
import { JoinFinder } from '../../../engine/controller/joins.ts';
import { action, controllerOf, play } from '../../support/controllers.ts';
import { frameSetOf, stick } from '../../support/frames.ts';

/** From nose to tail. */
const SIZE = 195;
const rig = measuringRig(
  frameSetOf([
    stick(),
    stick({ z: -10 }),
    stick({ x: 300, quarters: 1 }),
    stick({ nod: 10 }),
    stick({ nod: 78 }),
    stick({ nod: 156 }),
  ]),
);

function joinInto(script: string) {
  const [first, second] = [action(0, 1, 2, 'frames 0..1'), action(1, 2, 3, script)];
  return new JoinFinder(controllerOf(first, second), 'flagged', rig).between(first, second);
}

it('does not count the travel and the turn that gluing takes out', () => {
  expect(joinInto('frame 2').mismatch).toBeCloseTo(0);
});

it('measures the farthest ball against the creature’s size', () => {
  expect(joinInto('frame 3')).toMatchObject({ mismatch: expect.closeTo(10 / SIZE), isPop: false });
  expect(joinInto('frame 4')).toMatchObject({ mismatch: expect.closeTo(78 / SIZE), isPop: true });
});

it('sees no pop in a jump like those of the motion that follows', () => {
  expect(joinInto('frames 4..5')).toMatchObject({
    mismatch: expect.closeTo(78 / SIZE),
    isPop: false,
  });
});

it('finds no join inside a script, or with a missing frame', () => {
  const controller = controllerOf(action(0, 1, 2, 'frame 0\nframe 4'));
  const timeline = play(controller, 1, [0], { rig });
  expect(new JoinFinder(controller, 'flagged', rig).along(timeline)).toEqual([]);
  expect(joinInto('frame 99')).toBeNull();
});
