import { join } from 'node:path';
import { expect, it } from 'vitest';
import { USUAL_VIEWPOINT } from '../../../engine/ballz/camera.ts';
import { portrait } from '../../../engine/ballz/film.ts';
import { placeTimeline } from '../../../engine/ballz/glue.ts';
import { plainLookOf } from '../../../engine/ballz/look/plain.ts';
import { viewOfPerformance } from '../../../engine/ballz/view.ts';
import { load, loadFrames } from '../../../main/cli/load.ts';
import { action, controllerOf, play } from '../../support/controllers.ts';
import { SAMPLE_FOLDER } from '../../support/data.ts';

it('covers more of the eyes as their fudgers rise, and all of them at 100', async () => {
  const frames = await loadFrames(await load(join(SAMPLE_FOLDER, 'mouse.scp')));
  const plain = plainLookOf(frames);
  // The mouse's own eyes have no irises, and so no lids. Its head stands in for one.
  const pet = { frames, look: { ...plain, lidColour: 200, eyes: [{ eye: 9, iris: 0 }] } };
  function pixelsAfter(fudge) {
    const timeline = play(
      controllerOf(action(0, 1, 1, `${fudge}\nframe ${frames.standingFrame}`)),
      1,
      [0],
    );
    const view = viewOfPerformance(
      { timeline, placements: placeTimeline(timeline, frames) },
      frames,
      0,
    );
    const { pixels } = portrait(pet, view, { ...USUAL_VIEWPOINT, width: 600, height: 600 });
    return pixels.filter((pixel) => pixel === 200).length;
  }
  const [open, half, shut, alias] = [
    'bothEyelidHeights 0',
    'bothEyelidHeights 50',
    'bothEyelidHeights 100',
    'bothEyelidTilts 100',
  ].map((value) => pixelsAfter(`setFudgerNow ${value}`));
  expect([open, alias]).toEqual([0, shut]);
  expect(half / shut).toBeCloseTo(0.5, 0);
  expect(half).toBeGreaterThan(20);
});
