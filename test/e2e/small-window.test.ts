import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REAL_DATA, REPOSITORY, hasRealData } from '../support/data.ts';
import { HOGLET } from '../support/plugin-folder.ts';
import { folderWith, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

async function openSmall(folder, file) {
  const editor = await openEditor(folder, file);
  await editor.page.setViewportSize({ width: 1280, height: 720 });
  return editor;
}

/** The texts of those that something else covers, or that have to be scrolled to. */
const outOfSight = (locator) =>
  locator.evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { right, bottom } = element.getBoundingClientRect();
        return !element.contains(document.elementFromPoint(right - 6, bottom - 6));
      })
      .map(({ textContent }) => textContent),
  );

const menusOf = ({ page }) => page.getByRole('menubar').getByRole('menuitem').allTextContents();

it('keeps a breed’s tabs, script and dialog buttons in sight, and offers it nothing about clips', async () => {
  const editor = await openSmall(tempFolder(), join(REPOSITORY, 'samples/dormouse/Dormouse.cat'));
  const { page } = editor;
  await editor.selectInOutline('actions', 21);
  await page.locator('.script-editor .cm-line').first().waitFor();
  await expect
    .poll(() => outOfSight(page.locator('[role=tab], .script-editor .cm-line')))
    .toEqual([]);
  expect(await menusOf(editor)).not.toContain('Clips');
  await page.setViewportSize({ width: 1024, height: 500 });
  await expect.poll(() => outOfSight(page.getByRole('tab'))).toEqual([]);
  await editor.button('Add motion').click();
  await page.getByTestId('motion-outcome').waitFor();
  expect(await outOfSight(page.locator('.modal-buttons button'))).toEqual([]);
});

it('builds a companion whose graph can be read, with a File menu that fits', async () => {
  const editor = await openSmall(
    folderWith(join(HOGLET, 'models/hoglet.bbmodel')),
    'hoglet.bbmodel',
  );
  const { page } = editor;
  expect(await menusOf(editor)).toContain('Clips');
  await editor.button('Build controller…').click();
  await editor.field('Behavior').selectOption('companion');
  await page.getByRole('button', { name: /^Add \d/ }).click();
  await expect
    .poll(async () => (await page.locator('[data-behavior=Stay]').boundingBox()).width)
    .toBeGreaterThan(50);
  await page.getByRole('menuitem', { name: 'File', exact: true }).click();
  const items = page.getByRole('menu').getByRole('menuitem');
  await items.first().waitFor();
  expect(await outOfSight(items)).toEqual([]);
  expect((await items.allTextContents()).join()).not.toMatch(/Frames|Species/);
});

it.skipIf(!hasRealData)(
  'keeps the cat’s states in sight once their guesses have widened them',
  async () => {
    const { page } = await openSmall(tempFolder(), join(REAL_DATA, 'petz/cat/CAT.scp'));
    await page.locator('.state-node .guess').first().waitFor();
    const area = await page.getByTestId('animation-graph').boundingBox();
    const overhang = () =>
      page
        .locator('.state-node')
        .evaluateAll(
          (nodes, { x, width }) =>
            Math.max(
              ...nodes
                .map((node) => node.getBoundingClientRect())
                .flatMap(({ left, right }) => [x - left, right - x - width]),
            ),
          area,
        );
    await expect.poll(overhang).toBeLessThan(0);
  },
);
