import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/data.ts';
import { KETTLE } from '../support/kettle.ts';
import { cli, folderWith, openLiving, useBrowser } from './editor.ts';

useBrowser();

it('exports a page that plays the creature from the keyboard, with no network', async () => {
  const folder = folderWith(KETTLE);
  await cli(folder, 'build', 'kettle.glb');
  const editor = await openLiving(folder, 'kettle.glb');
  await editor.menu('File', 'Export Web Page…');
  await editor.button('Export…').click();
  await editor.choosePath('page');
  await editor.page.getByText(/^Wrote 8 files/).waitFor();
  const context = editor.page.context();
  await editor.page.close();

  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  await page.setViewportSize({ width: 800, height: 500 });
  await page.route('**', (route) => {
    const { host, pathname } = new URL(route.request().url());
    const path = join(folder, 'page', pathname);
    if (host === 'game.test' && existsSync(path)) return route.fulfill({ path });
    faults.push(route.request().url());
    return route.abort();
  });
  await page.goto('http://game.test/index.html');
  const status = () => page.getByRole('status').textContent();
  await expect.poll(status).toBe('Playing Move');
  await page.keyboard.down('Shift');
  await page.keyboard.down('KeyW');
  await expect
    .poll(() => page.evaluate(() => globalThis.creature.object.position.z))
    .toBeGreaterThan(1);
  expect(await page.getByLabel('speed').inputValue()).toBe('2.4');
  await page.keyboard.press('Digit3');
  await expect.poll(status).toBe('Playing Death');

  // The manual's own example, against the same files.
  const manual = readFileSync(join(REPOSITORY, 'docs', 'three.md'), 'utf8');
  const said = page.waitForEvent('console', (message) => message.text() === 'Move');
  await page.addScriptTag({
    type: 'module',
    content: `const scene = new Set();\n${/```js\n(.*?)```/s.exec(manual)[1]}`,
  });
  await said;
  expect(faults).toEqual([]);
});
