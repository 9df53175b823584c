import { expect, it } from 'vitest';
import { pops, rankAnchors, suggestMotion } from '../../../engine/ballz/anchors.ts';
import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import { controllerOf, link } from '../../support/controllers.ts';
import { CAT, SAMPLE, documentAt, framesAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { frameSetOf, stick } from '../../support/frames.ts';

const [mouse, frames] = [documentAt(SAMPLE), framesAt(SAMPLE)];
const sitting = stateFramesOf(mouse.controller).get(2);

it.each([
  [9, [234, 254]],
  [2, [sitting, sitting]],
])('hangs a motion from state %i, whose pose it has', (state, range) => {
  const ranked = rankAnchors(mouse.controller, frames, range);
  expect(ranked[0]).toMatchObject({ state, enters: 0 });
  expect(ranked.at(-1).enters).toBeGreaterThan(0.15);
});

it('suggests unplayed frames that fit a state, then played ones, before any that pop', () => {
  const controller = controllerOf(link(0, 1, 1, 'frames 0..3'));
  const animation = (nod) => Array.from({ length: 4 }, () => stick({ nod }));
  const [level, raised] = [animation(0), animation(200)];
  expect(suggestMotion(controller, frameSetOf(level, raised, level))).toEqual([8, 11]);
  expect(suggestMotion(controller, frameSetOf(level, ...Array(50).fill(raised)))).toEqual([0, 3]);
  expect(suggestMotion(controllerOf(), frameSetOf(raised, level))).toEqual([0, 3]);
});

it.skipIf(!hasRealData)('suggests frames that do not pop on the game’s cat', () => {
  const [{ controller }, own] = [documentAt(CAT), framesAt(CAT)];
  expect(pops(rankAnchors(controller, own, suggestMotion(controller, own))[0])).toBe(false);
});
