import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Page } from 'playwright-core';
import { SAMPLES_FOLDER } from '../main/install.ts';
import { FRAMES_PER_SECOND } from '../runtime/controller/player.ts';
import { launchBrowser } from './browser.ts';
import { startServer } from './drive.ts';
import { WALKS } from './manual-scenes.ts';
import { boxOf, dragDivider } from './panels.ts';
import { gifOfScreenshots } from './screen-film.ts';
import { pick } from './smoke-steps.ts';

const PICTURES = join(import.meta.dirname, '..', 'docs', 'pictures');
const DRAWING_MILLISECONDS = 3000;
const SETTLING_TRIES = 30;
/** Every frame would make the film twice the size. */
const TICKS_A_SHOT = 2;

async function showLivingMouse(page: Page): Promise<void> {
  await page.locator('.is-active[data-behavior=Locomote]').waitFor();
  await page.locator('.is-active[data-state="2"]').waitFor();
  await page.getByLabel('Scrub the run').fill('104');
  await page.locator('[data-behavior=LookAround]').click();
  await page.locator('.expression .cm-editor').first().waitFor();
  await page.mouse.move(0, 0);
}

/** Steps through a route a tick at a time, so that the film is the same however slow the computer. */
async function filmRoute(page: Page): Promise<Uint8Array> {
  await page.getByRole('button', { name: 'Preview a route' }).click();
  await pick(page, 'From state', '7');
  await pick(page, 'Action to push', '29');
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.locator('[data-track=Push] .block', { hasText: 'look around' }).waitFor();

  await page.setViewportSize({ width: 1200, height: 600 });
  const [graph, stage] = [await boxOf(page, 'Animation graph'), await boxOf(page, 'Stage')];
  await dragDivider(page, [graph.x + graph.width / 2, graph.y], [graph.x + graph.width / 2, 0]);
  await dragDivider(
    page,
    [stage.x + stage.width / 2, stage.bottom],
    [stage.x + stage.width / 2, 599],
  );
  await page.mouse.move(0, 0);
  await page.evaluate(() => (document.activeElement as HTMLElement).blur());
  await page.keyboard.press('Escape');
  await page.keyboard.press('f');
  await page.keyboard.press('Home');

  const { x, y, height } = await boxOf(page, 'Animation graph');
  const clip = { x, y, width: stage.right - x, height };
  const shots: Uint8Array[] = [];
  const [, length = ''] = (await page.getByTestId('clock').innerText()).split('/');
  for (let tick = 0; tick < Math.round(parseFloat(length) * FRAMES_PER_SECOND); tick++) {
    const clock = `${(tick / FRAMES_PER_SECOND).toFixed(2)} /`;
    await page.getByTestId('clock').filter({ hasText: clock }).waitFor();
    if (tick % TICKS_A_SHOT === 0) shots.push(await settledScreenshot(page, clip));
    await page.keyboard.press('ArrowRight');
  }
  return gifOfScreenshots(shots, FRAMES_PER_SECOND / TICKS_A_SHOT);
}

/** The graph and the camera glide to their places. */
async function settledScreenshot(
  page: Page,
  clip?: { x: number; y: number; width: number; height: number },
): Promise<Uint8Array> {
  let earlier: Buffer | undefined;
  for (let tries = 0; tries < SETTLING_TRIES; tries++) {
    const shot = await page.screenshot({ clip, animations: 'disabled' });
    if (earlier?.equals(shot)) return shot;
    earlier = shot;
  }
  throw new Error('The editor never stood still');
}

/** Opens an editor that has never been run before, on copies of these samples. */
async function inNewEditor(
  files: readonly string[],
  viewport: { width: number; height: number },
  work: (page: Page) => Promise<void>,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'segue-'));
  for (const file of files) cpSync(join(SAMPLES_FOLDER, file), join(folder, basename(file)));
  const server = await startServer(
    folder,
    files.map((file) => basename(file)),
  );
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport });
    await page.goto(server.address);
    await page.locator('.tour-offer .icon-button').click();
    await work(page);
  } finally {
    await browser.close();
    await server.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}

await inNewEditor([], { width: 1440, height: 900 }, async (page) => {
  await showLivingMouse(page);
  writeFileSync(join(PICTURES, 'editor.png'), await settledScreenshot(page));
  writeFileSync(join(PICTURES, 'transition.gif'), await filmRoute(page));
});
for (const walk of WALKS)
  await inNewEditor(walk.files, { width: 1280, height: 720 }, (page) =>
    walk.run(page, async (name) => {
      await page.mouse.move(0, 0);
      // These scenes go on moving, so there is no still moment to wait for.
      await page.waitForTimeout(DRAWING_MILLISECONDS);
      await page.screenshot({ path: join(PICTURES, `${name}.png`), animations: 'disabled' });
    }),
  );
