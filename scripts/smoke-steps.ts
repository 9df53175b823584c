import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';

export async function pick(page: Page, label: string, typed: string): Promise<void> {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  const search = page.getByPlaceholder('Number or name');
  await search.fill(typed);
  await search.press('Enter');
  await search.waitFor({ state: 'hidden' });
}

/**
 * Takes an editor's first launch from the sample mouse to a route that plays.
 * The same steps serve the packaged app in Electron and its files in a browser.
 */
export async function previewSampleRoute(page: Page): Promise<void> {
  await page.getByTestId('file-title').getByText('mouse').waitFor();
  await page.getByRole('button', { name: 'Preview a route', exact: true }).click();
  await pick(page, 'From state', '3');
  await pick(page, 'Action to push', 'listen');

  await page.getByRole('tab', { name: 'Route' }).click();
  await page.locator('[data-hop="15"]').waitFor();
  const hops = await page
    .locator('[data-hop]')
    .evaluateAll((cards) => cards.map((card) => card.getAttribute('data-hop')));
  assert.deepEqual(hops, ['23', '25', '2', '15']);

  await page.getByRole('button', { name: 'Play from the start' }).click();
  await page.locator('.state-node.is-active[data-state="4"]').waitFor({ state: 'attached' });
  await page.waitForFunction(() => {
    const canvas = document.querySelector<HTMLCanvasElement>('canvas[aria-label="The creature"]');
    const pixels = canvas?.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height).data;
    // Only the creature's balls are solidly painted.
    return pixels?.some((value, index) => index % 4 === 3 && value === 255);
  });
}
