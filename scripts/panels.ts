import type { Page } from 'playwright-core';

/** Dragging a divider to the edge of the window shuts the panel beyond it. */
export async function dragDivider(
  page: Page,
  from: [number, number],
  to: [number, number],
): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

export async function boxOf(page: Page, panel: string): Promise<DOMRectReadOnly> {
  return page
    .getByRole('region', { name: panel, exact: true })
    .evaluate((element) => element.getBoundingClientRect().toJSON() as DOMRectReadOnly);
}
