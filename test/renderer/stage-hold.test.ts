import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { holdStageUntilShown, useStageHold } from '../../renderer/state/stage-hold.ts';

const FRAME = 16;
const endless = new Promise(() => {});

async function isHeldAfter(milliseconds: number) {
  await vi.advanceTimersByTimeAsync(milliseconds);
  return useStageHold.getState().isHeld;
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(callback, FRAME));
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

it('holds the stage until the frame after the work', async () => {
  void holdStageUntilShown(new Promise((resolve) => setTimeout(resolve, 30)));
  expect([await isHeldAfter(30 + FRAME - 1), await isHeldAfter(5)]).toEqual([true, false]);
});

it('lets go in time, however slow the work and however many edits follow', async () => {
  void holdStageUntilShown(endless);
  expect(await isHeldAfter(100)).toBe(true);
  void holdStageUntilShown(endless);
  expect(await isHeldAfter(30)).toBe(false);
});
