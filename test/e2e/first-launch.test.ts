import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SAMPLE_FOLDER } from '../support/data.ts';
import { openLiving, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const boxOf = ({ page }, panel) =>
  page.getByRole('region', { name: panel, exact: true }).boundingBox();

it('plays the mouse and offers the tour once, and remembers the copy, theme and panels', async () => {
  const folder = tempFolder();
  const first = await openLiving(folder);
  const { page } = first;
  await page.locator('.is-active[data-behavior=Explore]').waitFor();
  await page.locator('.edge.is-lit[data-edge="9>4"]').waitFor();

  const tour = page.getByRole('dialog', { name: 'Tour' });
  const ring = () => page.locator('.tour-ring').boundingBox();
  await first.button('1-minute tour').click();
  await tour.getByText('Behavior decides what').waitFor();
  expect(await ring()).toEqual(await boxOf(first, 'Behavior graph'));
  await first.press('Enter', 'ArrowRight');
  await page.locator('.selected [data-behavior=LookAround]').waitFor();
  await first.press('ArrowRight');
  await expect.poll(() => first.track('Calls')).toEqual([2, 15, 16, 17, 42, 11]);
  await expect.poll(ring).toEqual(await boxOf(first, 'Dock'));
  await page.locator('.state-node.is-active[data-state="2"]').waitFor();
  await first.press('ArrowRight', 'Enter');
  await tour.waitFor({ state: 'hidden' });
  expect(await first.text('file-title')).toBe('mouse.scpcopy');

  const { width } = await boxOf(first, 'Outline');
  await page.getByRole('separator', { name: 'Resize the graphs' }).press('ArrowRight');
  await expect.poll(async () => (await boxOf(first, 'Outline')).width).toBeGreaterThan(width + 20);
  const widened = await boxOf(first, 'Outline');
  await first.menu('View', 'Light Theme');
  await first.button('Save').click();
  await first.choosePath('mine');
  await page.getByText('Saved mine.scp and mine.segue.json.').waitFor();
  const sample = readFileSync(join(SAMPLE_FOLDER, 'mouse.scp'));
  expect(readFileSync(join(folder, 'mine.scp')).equals(sample)).toBe(true);
  expect(readdirSync(join(folder, 'mine-files'))).toContain('mouse.bhd');
  await page.close();

  const second = await openLiving(folder);
  expect(await second.page.locator('html').getAttribute('data-theme')).toBe('light');
  expect(await second.button('1-minute tour').count()).toBe(0);
  await second.page.getByRole('button', { name: /^mine\.scp/ }).click();
  await expect.poll(second.creaturePixels).toBeGreaterThan(2000);
  expect((await boxOf(second, 'Outline')).width).toBeCloseTo(widened.width, 0);

  await second.menu('Help', 'Take the Tour');
  await second.page.getByText('Behavior decides what').waitFor();
  expect(await second.text('file-title')).toBe('mouse.scpcopy');
  await second.press('Escape');
  await second.page.getByText('Behavior decides what').waitFor({ state: 'hidden' });
});
