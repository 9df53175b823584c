import type { Browser, Page } from 'playwright-core';
import { centreOf, isGraphUsable, longestScriptTask, withEditor } from './browser.ts';
import { report } from './measure.ts';
import { catFile } from './subjects.ts';

const GRAPH = '[data-testid=animation-graph]';

async function measure(page: Page, browser: Browser, goal?: number): Promise<void> {
  async function drag([x, y]: number[], right: number, down: number): Promise<void> {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + right, y + down, { steps: 25 });
    await page.mouse.up();
  }
  async function expectChange(selector: string, act: () => Promise<unknown>): Promise<void> {
    const style = () => page.locator(selector).first().getAttribute('style');
    const before = await style();
    await act();
    if ((await style()) === before) throw new Error(`The gesture did not move ${selector}.`);
  }
  const VIEW = `${GRAPH} .react-flow__viewport`;
  const NODE = `${GRAPH} .react-flow__node:has(.is-lit)`;
  const gestures = {
    async play() {
      const ticks = new Set();
      for (let look = 0; look < 8; look++) {
        ticks.add(await page.getByTestId('clock').textContent());
        await page.waitForTimeout(400);
      }
      if (ticks.size < 3) throw new Error('The cat is not playing.');
    },
    async pan() {
      const { x, y } = await page.locator(GRAPH).boundingBox();
      await expectChange(VIEW, () => drag([x + 8, y + 8], 40, 20));
    },
    async zoom() {
      await page.mouse.move(...(await centreOf(page, NODE)));
      for (const direction of [-1, 1, 1, -1]) {
        await expectChange(VIEW, async () => {
          for (let notch = 0; notch < 8; notch++) await page.mouse.wheel(0, direction * 100);
          await page.waitForTimeout(200);
        });
      }
    },
    drag: () => expectChange(NODE, async () => drag(await centreOf(page, NODE), 60, 40)),
    async scrub() {
      const { x, y, width } = await page.getByTestId('ruler').boundingBox();
      await page.mouse.click(x + 70, y + 8);
      await expectChange('.playhead', () => drag([x + 70, y + 8], Math.min(width, 900) - 120, 0));
      await page.keyboard.press('Space');
    },
  };

  for (const view of ['neighbourhood', 'whole graph']) {
    if (view === 'whole graph') await page.getByText('All', { exact: true }).click();
    await page.waitForTimeout(1000);
    await page.waitForFunction(isGraphUsable);
    await page.waitForTimeout(2000);
    for (const [name, act] of Object.entries(gestures))
      report(`${view}: ${name}`, await longestScriptTask(page, browser, act), goal);
  }
}

console.log('The longest script task on the main thread, while the cat plays');
await withEditor([catFile()], (page, browser) => measure(page, browser, 50));
console.log('The same with ten cats');
await withEditor([catFile(10)], measure);
