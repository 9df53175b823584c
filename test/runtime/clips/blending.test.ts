import { describe, expect, it } from 'vitest';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { blendWeights } from '../../../runtime/clips/blend.ts';
import { blendOf } from '../../../runtime/controller/playable.ts';
import { KETTLE, character, key, poseGap } from '../../support/kettle.ts';

const { set, document } = await character(KETTLE, {
  [key('Walk')]: { loop: true, events: { left: 0.05, right: 0.55 } },
  [key('Run')]: { loop: true, events: { right: 0.04, left: 0.29 } },
});
const blend = blendOf(document.controller.actions[0].scripts[0].steps[0]);

function moving(inputs) {
  const animator = new Animator(set);
  animator.setInputs(inputs);
  animator.play(key('Idle'), { loop: true, fade: 0, root_motion: true }, { blend });
  return animator;
}
const blendingOf = (animator) => animator.save().layers[0].at(-1).playback.blending;

describe('weights', () => {
  const line = [0, 1, 3].map((at) => ({ at: [at] }));

  it.each([
    [-1, [1, 0, 0]],
    [0.25, [0.75, 0.25, 0]],
    [2, [0, 0.5, 0.5]],
    [9, [0, 0, 1]],
  ])('along a line, at %s', (at, weights) => {
    expect(blendWeights(line, [at])).toEqual(weights);
  });

  it('give a clip all the weight at its own place on a plane', () => {
    blend.points.forEach(({ at }, index) => expect(blendWeights(blend.points, at)[index]).toBe(1));
  });
});

it.each([
  [0.8, 'Walk'],
  [0, 'Idle'],
])('at a speed of %s is the clip %s itself', (speed, name) => {
  const animator = moving({ speed });
  animator.advance(0.3);
  expect(poseGap(animator.pose(), clipPose(set, set.find(key(name)), 0.3))).toBeLessThan(1e-4);
});

it.each([0.3, 0.8, 1.6, 2.4, 3])('travels at the speed %s that it is given', (speed) => {
  const animator = moving({ speed });
  animator.advance(2);
  expect(animator.rootMotion[2]).toBeCloseTo(2 * speed, 3);
});

it('strafes to the right, which is -X', () => {
  const animator = moving({ strafe: 0.5 });
  animator.advance(1);
  expect(animator.rootMotion[0]).toBeCloseTo(-0.5);
  expect(animator.clipOn(0)).toBe(key('Strafe_Right'));
});

it('damps its input', () => {
  const animator = moving({ speed: 0 });
  animator.setInputs({ speed: 2 });
  const after = (seconds) => (animator.advance(seconds), blendingOf(animator).place[1]);
  expect(after(0.05)).toBeLessThan(0.4);
  expect(after(0.25)).toBeGreaterThan(1.8);
  expect(after(2)).toBe(2);
});

it('fires each footfall once, in turn, while the lead goes to and fro', () => {
  const animator = moving({ speed: 0.8 });
  const fired = [];
  for (let step = 0; step < 600; step++) {
    animator.setInputs({ speed: 1.6 + 0.7 * Math.sin(step / 7) });
    fired.push(...animator.advance(1 / 30));
  }
  expect(new Set(fired.map(({ clip }) => clip)).size).toBe(2);
  expect(Math.abs(fired.length - 2 * blendingOf(animator).cycle)).toBeLessThanOrEqual(1);
  expect(fired.filter(({ name }, index) => name === fired[index - 1]?.name)).toEqual([]);
});

it('gives the same pose and events at any step size', () => {
  const [coarse, fine] = [1, 37].map((steps) => {
    const animator = moving({ speed: 0.5 });
    animator.setInputs({ speed: 2, strafe: 0.2 });
    const fired = Array.from({ length: steps }, () => animator.advance(1.3 / steps));
    return { pose: animator.pose(), names: fired.flat().map(({ name }) => name) };
  });
  expect(poseGap(coarse.pose, fine.pose)).toBeLessThan(1e-6);
  expect(coarse.names).toEqual(fine.names);
  expect(fine.names.length).toBeGreaterThan(2);
});

it('lets variables drive a loop’s speed and a layer’s weight', () => {
  const animator = new Animator(set);
  animator.setInputs({ haste: 2, tired: 0.25 });
  animator.play(
    key('Walk'),
    { layer: 1, fade: 0 },
    { drives: { speed: 'haste', weight: 'tired' } },
  );
  expect(animator.layerState(1)).toMatchObject({ speed: 2, weight: 0.25 });
  animator.setInputs({ haste: 0.5, tired: 7 });
  animator.advance(0.5);
  expect(animator.layerState(1)).toMatchObject({ time: 0.25, weight: 1 });
});
