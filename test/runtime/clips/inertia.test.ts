import { expect, it } from 'vitest';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { Pose, originOf } from '../../../runtime/clips/pose.ts';
import { Tiny } from '../../support/gltf.ts';
import { character, key, living, poseGap } from '../../support/kettle.ts';

const { set } = await character();
const copyOf = (animator) => new Pose(set.skeleton).copy(animator.pose());
const footAt = (animator) => originOf(animator.pose().worldMatrices()[7]);

function running() {
  const animator = new Animator(set);
  animator.play(key('Run'), { fade: 0 });
  animator.advance(0.325);
  return animator;
}

function velocityOver(animator, seconds = 0.002) {
  const before = footAt(animator);
  animator.advance(seconds);
  return footAt(animator).map((part, axis) => (part - before[axis]) / seconds);
}

it('carries on the pose and its velocity, which a cross-fade breaks', () => {
  const [inertial, plain] = [{ inertial: true }, undefined].map((joining) => {
    const animator = running();
    const [old, pose] = [velocityOver(animator), copyOf(animator)];
    animator.play(key('Sit'), { fade: 0.3 }, { joining });
    expect(poseGap(pose, animator.pose())).toBeLessThan(1e-4);
    return Math.hypot(...velocityOver(animator).map((part, axis) => part - old[axis]));
  });
  expect(inertial).toBeLessThan(plain / 4);
});

it('ends on the new clip, whatever the step size', () => {
  const [coarse, fine] = [1, 23].map((steps) => {
    const animator = running();
    animator.play(key('Hit'), { fade: 0.3 }, { joining: { inertial: true } });
    for (let step = 0; step < steps; step++) animator.advance(0.2 / steps);
    return animator;
  });
  expect(poseGap(coarse.pose(), fine.pose())).toBeLessThan(1e-9);
  fine.advance(0.1);
  expect(poseGap(fine.pose(), clipPose(set, set.find(key('Hit')), 0.3))).toBeLessThan(1e-6);
});

it.each([
  [undefined, undefined],
  [undefined, { inertial: true }],
  [{ inertial: true }, { ease: 'smooth' }],
  [{ inertial: true }, { inertial: true }],
])('starts an interruption of %j by %j from the pose on screen', (first, second) => {
  const animator = running();
  animator.play(key('Sit'), { fade: 0.4 }, { joining: first });
  animator.advance(0.15);
  const shown = copyOf(animator);
  animator.play(key('Attack'), { fade: 0.2 }, { joining: second });
  animator.advance(1e-5);
  expect(poseGap(shown, animator.pose())).toBeLessThan(1e-3);
});

it.each([
  ['in', 0.0625],
  ['smooth', 0.15625],
  [undefined, 0.25],
  ['out', 0.4375],
])('eases a fade by %s', async (ease, share) => {
  const still = (x) => [[0, 'translation', [0, 1], [x, 0, 0, x, 0, 0]]];
  const animator = new Animator(await new Tiny().clip('a', still(0)).clip('b', still(1)).set());
  animator.play('a', { fade: 0 });
  animator.play('b', { fade: 0.4 }, { joining: { ease } });
  animator.advance(0.1);
  expect(animator.pose().nodes[0].translation[0]).toBeCloseTo(share);
});

it('coasts to a stop when a one-shot cuts into a run', async () => {
  const run = living(await character(), [0, 'speed', 2.4], [60, 'die', true]);
  const travelBy = (tick) => run.to(tick).performer.travel[2];
  const [before, during, after, later] = [61, 62, 70, 80].map(travelBy);
  expect(during - before).toBeGreaterThan(0.1);
  expect(later).toBe(after);
});
