import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { SAMPLE } from '../support/creatures.ts';
import { REPOSITORY } from '../support/data.ts';
import { closeFile, countWebGlObjects, openFile } from '../support/opening.ts';
import { withEditor } from './browser.ts';
import { report, reportRatio } from './measure.ts';
import { catFile, scratchFolder } from './subjects.ts';

/** Compiled code and caches keep settling, so this much more still counts as flat. */
const FLAT = 1.15;

/** The page and its workers, after collecting garbage. */
async function megabytesHeld(page: Page, browser: Browser): Promise<number> {
  await page.waitForTimeout(1000);
  const session = await browser.newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  const waiting = new Map();
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message);
    waiting.get(id)?.(result);
  });
  let [bytes, asked] = [0, 0];
  for (const { targetId, type, url } of targetInfos) {
    if (!['page', 'worker'].includes(type) || !url.startsWith('http')) continue;
    const { sessionId } = await session.send('Target.attachToTarget', { targetId });
    const ask = async (method: string) => {
      const id = ++asked;
      const answer = new Promise((resolve) => waiting.set(id, resolve));
      const message = JSON.stringify({ id, method });
      await session.send('Target.sendMessageToTarget', { sessionId, message });
      return answer;
    };
    await ask('HeapProfiler.collectGarbage');
    await ask('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize = 0 } = await ask('Runtime.getHeapUsage');
    bytes += usedSize + backingStorageSize;
  }
  await session.detach();
  return bytes / 2 ** 20;
}

/** In the page: every screen refresh seems to take a quarter of a second. */
function hurryTheClock(): void {
  const request = requestAnimationFrame;
  let [real, seeming] = [0, 0];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (now !== real) [real, seeming] = [now, Math.max(seeming, now) + 250];
      callback(seeming);
    });
}

console.log('Memory of the page and its workers');
await withEditor(
  [SAMPLE],
  async (page, browser) => {
    await page
      .getByLabel('Speed')
      .selectOption({ index: (await page.getByLabel('Speed').locator('option').count()) - 1 });
    const heldAt = async (minutes: number): Promise<number> => {
      await page.waitForFunction(
        (wanted) => parseInt(document.querySelector('[data-testid=clock]').textContent) >= wanted,
        minutes,
        { timeout: 0, polling: 200 },
      );
      await page.keyboard.press('Space');
      const held = await megabytesHeld(page, browser);
      await page.keyboard.press('Space');
      return held;
    };
    await page.getByLabel('Speed').blur();
    const early = await heldAt(10);
    reportRatio('the living mouse after 70 minutes / 10', await heldAt(70), early, FLAT, 'MB');
  },
  (page) => page.addInitScript(hurryTheClock),
);

const samples = scratchFolder();
cpSync(join(REPOSITORY, 'samples'), samples, { recursive: true });
const files = [
  catFile(),
  ...[
    'pup/pup.glb',
    'mouse/mouse.scp',
    'hoglet/models/hoglet.pet.yml',
    'hoglet/models/hoglet.bbmodel',
  ].map((name) => join(samples, name)),
];
await withEditor(
  [files[0]],
  async (page, browser) => {
    async function cycle(count: number): Promise<[number, number]> {
      for (let turn = 0; turn < count; turn++) {
        await closeFile(page);
        await openFile(page, files[turn % files.length]);
      }
      await closeFile(page);
      const held = await megabytesHeld(page, browser);
      const objects = await page.evaluate('window.webGlObjects.size');
      await openFile(page, files[0]);
      return [held, objects];
    }
    const [early, earlyObjects] = await cycle(20);
    const [late, lateObjects] = await cycle(50);
    reportRatio('after 70 files opened and closed / 20', late, early, FLAT, 'MB');
    report('WebGL objects that those 50 left behind', lateObjects - earlyObjects, 0, '');
  },
  (page) => page.addInitScript(countWebGlObjects),
);
