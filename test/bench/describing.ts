import { describeCreature } from '../../engine/describe/describe.ts';
import { load, loadFrames } from '../../main/cli/load.ts';
import { longestScriptTask, withEditor } from './browser.ts';
import { median, milliseconds, report } from './measure.ts';
import { catFile } from './subjects.ts';

const path = catFile();
const times = [];
for (let round = 0; round < 5; round++) {
  // Read anew, so that nothing is known from the round before.
  const loaded = await load(path);
  const frames = await loadFrames(loaded);
  times.push(await milliseconds(() => describeCreature(loaded.controller, frames, [])));
}
console.log('Describing the cat, and the longest script task in its gallery');
report('every state, action and unused range', median(times), 2000);

await withEditor([path], async (page, browser) => {
  await page.getByRole('radio', { name: 'Gallery' }).click();
  await page.locator('[data-tile] canvas').first().hover();
  await page.waitForTimeout(1000);
  async function scroll(): Promise<void> {
    for (let notch = 0; notch < 120; notch++) {
      await page.mouse.wheel(0, notch % 20 === 0 ? 1500 : 100);
      await page.waitForTimeout(30);
    }
    if ((await page.locator('[data-tile="0"]').count()) > 0) throw new Error('It did not scroll.');
  }
  report('scrolling the gallery', await longestScriptTask(page, browser, scroll), 50);
});
