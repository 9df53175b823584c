import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../../scripts/browser.ts';
import { startServer } from '../../scripts/drive.ts';
import { scratchFolder } from './subjects.ts';

export const WINDOW = { viewport: { width: 1440, height: 900 } };

/** In the page. The graph is usable once its states are placed and the route is lit. */
export function isGraphUsable(): boolean {
  return (
    document.querySelector('.state-node.is-lit') !== null &&
    !document.querySelector('.graph-hint')?.textContent?.includes('Laying out')
  );
}

export async function withEditor<Result>(
  files: string[],
  use: (page: Page, browser: Browser) => Promise<Result>,
  prepare?: (page: Page) => Promise<unknown>,
): Promise<Result> {
  const [server, browser] = [await startServer(scratchFolder(), files), await launchBrowser()];
  try {
    const page = await browser.newPage(WINDOW);
    page.setDefaultTimeout(120_000);
    await prepare?.(page);
    await page.goto(server.address);
    await page.locator('.workspace').waitFor();
    return await use(page, browser);
  } finally {
    await browser.close();
    await server.kill();
  }
}

export async function centreOf(page: Page, selector: string): Promise<[number, number]> {
  const { x, y, width, height } = await page.locator(selector).first().boundingBox();
  return [x + width / 2, y + height / 2];
}

const SCRIPT_EVENTS = /^(FunctionCall|RunMicrotasks|EventDispatch|TimerFire|FireAnimationFrame)$/;

/** The most milliseconds of script in one task of the page's main thread, with any layout that it forces. */
export async function longestScriptTask(
  page: Page,
  browser: Browser,
  act: () => Promise<unknown>,
): Promise<number> {
  const categories = ['devtools.timeline', 'disabled-by-default-devtools.timeline', 'v8.execute'];
  await browser.startTracing(page, { categories });
  await act();
  await page.waitForTimeout(500);
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString());
  const mainThreads = new Set(
    traceEvents
      .filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain')
      .map(({ pid, tid }) => `${pid} ${tid}`),
  );
  const events = traceEvents
    .filter(({ ph, pid, tid }) => ph === 'X' && mainThreads.has(`${pid} ${tid}`))
    .sort((one, other) => one.ts - other.ts || other.dur - one.dur);
  let [longest, inTask, countedUntil] = [0, 0, 0];
  for (const { name, ts, dur, tdur } of events) {
    if (ts < countedUntil) continue;
    if (name === 'RunTask') inTask = 0;
    if (!SCRIPT_EVENTS.test(name)) continue;
    countedUntil = ts + dur;
    // The thread's own time: without a graphics card, drawing takes the cores from it.
    inTask += (tdur ?? dur) / 1000;
    longest = Math.max(longest, inTask);
  }
  if (longest === 0) throw new Error('The trace holds no script.');
  return longest;
}
