import { describe, expect, it } from 'vitest';
import { likelyFeet } from '../../../engine/clips/feet.ts';
import { suggestFootsteps } from '../../../engine/clips/footsteps.ts';
import { frameRateOf, snapToFrame } from '../../../engine/clips/frames.ts';
import { Tiny, hasRealModels, pupSet, realSet } from '../../support/gltf.ts';

const stepsIn = (set, key) => suggestFootsteps(set, set.find(key), likelyFeet(set.skeleton));

/** One foot, keyed 24 times a second. */
async function stepFrames(heights, aheads = [], entity = {}) {
  const times = heights.map((_, frame) => frame / 24);
  const places = heights.map((height, frame) => [0, height, aheads[frame] ?? 0]);
  const tiny = new Tiny().mesh().clip('walk', [[0, 'translation', times, places]]);
  const set = await tiny.set({ walk: { loop: true } }, { entity });
  return suggestFootsteps(set, set.clips[0], [0]).map(({ time }) => Math.round(time * 24));
}

it('finds the pup’s steps where its sidecar has them', async () => {
  const set = await pupSet();
  for (const key of ['walk', 'run'])
    expect(stepsIn(set, key)).toEqual(
      set.find(key).events.map(({ name, time }) => ({ name, time })),
    );
  expect(stepsIn(set, 'idle')).toEqual([]);
});

it('finds a step on the wrap of a loop once', async () => {
  expect(await stepFrames([0, 0, 0, 1, 1, 0])).toEqual([0]);
});

it('takes the landing, not the toes sinking as they push off', async () => {
  expect(await stepFrames([0, -0.5, 0.5, 1, 0.5, 0, 0, 0])).toEqual([5]);
});

it('passes over a foot that brushes the ground on its way forwards', async () => {
  const heights = [1, 0, 0, 1, 0, 0, 1];
  const aheads = [1, 1, 0, 0, 0, 1, 1];
  expect(await stepFrames(heights, aheads)).toEqual([1]);
  expect(await stepFrames(heights, aheads, { yaw_offset: 180 })).toEqual([4]);
});

it.each([20, 24, 25, 30, 60])('finds a frame rate of %i', async (rate) => {
  const times = Array.from({ length: 50 }, (_, frame) => frame / rate);
  const tiny = new Tiny().clip('a', [[0, 'scale', times, times.map(() => [1, 1, 1])]]);
  expect(frameRateOf((await tiny.read()).skeleton)).toBe(rate);
});

it('snaps to a frame, or to the very end', async () => {
  const [clip] = (await new Tiny().slide('a', 1.03).set()).clips;
  const snapped = [-1, 0.26, 1.01, 1.02, 9].map((time) => snapToFrame(time, clip, 24));
  expect(snapped).toEqual([0, 0.25, 1, 1.03, 1.03]);
});

describe.skipIf(!hasRealModels)('on real models', () => {
  it.each([
    ['Fox.glb', 'Walk', 24, 'left left_hand right right_hand'],
    ['QuaterniusWolf.glb', 'AnimalArmature|Walk', 24, 'ff_left ff_right ffb_left ffb_right'],
    ['Mesh2Motion_fox.glb', 'Walk', 30, 'back_left back_right front_left front_right'],
    ['Mesh2Motion_kaiju.glb', 'Walk RM', 30, 'back_left back_right'],
    ['RobotExpressive.glb', 'Running', 24, 'left right'],
    ['DracoAstronaut.glb', 'Run', 30, 'left right'],
  ])('finds one step for each foot of %s', async (name, key, rate, feet) => {
    const set = await realSet(name, { [key]: { loop: true } });
    const names = stepsIn(set, key).map((step) => step.name.replace('step_', ''));
    expect(names.sort().join(' ')).toBe(feet);
    expect(frameRateOf(set.skeleton)).toBe(rate);
  });

  it('takes the limbs of a model made of boxes', async () => {
    const { skeleton } = await realSet('BlockbenchFrog.gltf');
    const names = likelyFeet(skeleton).map((foot) => skeleton.nodes[foot].name);
    expect(names).toEqual(['leftleg', 'rightleg', 'leftarm', 'rightarm']);
  });
});
