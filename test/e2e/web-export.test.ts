import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { decode } from 'fast-png';
import { expect, it } from 'vitest';
import { REAL_DATA, REPOSITORY } from '../support/data.ts';
import { KETTLE } from '../support/kettle.ts';
import { cli, copyOf, folderWith, openEditor, openLiving, useBrowser } from './editor.ts';

useBrowser();

async function openExported(context, folder) {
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
  return { page, faults };
}

// The rat's skeleton is scaled, as in most models that have been through FBX. The bee has faulty weights.
for (const source of [
  KETTLE,
  ...['Rat', 'Bee'].map((name) => join(REAL_DATA, `characters/${name}.glb`)),
])
  it.skipIf(!existsSync(source))(
    `frames ${basename(source)} in the middle of its page`,
    async () => {
      const folder = folderWith(source);
      await cli(folder, 'build', basename(source));
      await cli(folder, 'export', 'web', basename(source), '--out', 'page');
      const { page } = await openExported((await openEditor(folder)).page.context(), folder);
      async function paintedShare() {
        const clip = { x: 350, y: 200, width: 100, height: 100 };
        const { data, channels } = decode(await page.screenshot({ clip }));
        return (
          data.filter((value, index) => index % channels === 1 && Math.abs(value - 0x1c) > 12)
            .length / 1e4
        );
      }
      await expect.poll(paintedShare).toBeGreaterThan(0.2);
    },
  );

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

  const { page, faults } = await openExported(context, folder);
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
  const manual = readFileSync(join(REPOSITORY, 'docs', 'engines.md'), 'utf8');
  const said = page.waitForEvent('console', (message) => message.text() === 'Move');
  await page.addScriptTag({
    type: 'module',
    content: `const scene = new Set();\n${/```js\n(.*?)```/s.exec(manual)[1]}`,
  });
  await said;
  expect(faults).toEqual([]);
});

it('lists the Godot addon as one entry, until that is clicked', async () => {
  const folder = folderWith(KETTLE);
  await cli(folder, 'build', 'kettle.glb');
  const editor = await openEditor(folder, 'kettle.glb');
  await editor.menu('File', 'Export Godot Project…');
  const addon = editor.page.getByRole('button', { name: /^addons\/segue\// });
  await expect.poll(() => addon.allTextContents()).toEqual([expect.stringMatching(/\d+ files$/)]);
  await addon.click();
  await editor.button('addons/segue/segue_creature.gd').click();
  expect(await editor.field('File preview').textContent()).toContain('func trigger(');
});

it('remembers the last target, and exports the mouse again on each save', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  const dialog = page.getByRole('dialog');
  await editor.button('Export').click();
  await dialog.getByRole('radio', { name: 'Web Page' }).click();
  await dialog.getByText(/^Balls and lines are solids/).waitFor();
  await dialog.getByLabel('Again on each save').check();
  await editor.button('Export…').click();
  await editor.choosePath('page');
  await page.getByText(/^Wrote 8 files/).waitFor();
  const creature = () => readFileSync(join(folder, 'page', 'mouse.creature.json'), 'utf8');
  expect(creature()).not.toContain('scamper');

  await editor.selectInOutline('actions', 16);
  await editor.enter('Name', 'scamper');
  await editor.save();
  await expect.poll(creature, { timeout: 20_000 }).toContain('scamper');
  await editor.button('Export').click();
  await page.getByRole('dialog', { name: 'Export Web Page' }).waitFor();
  expect(await dialog.getByLabel('Again on each save').isChecked()).toBe(true);
  await editor.press('Escape');

  appendFileSync(join(folder, 'page', 'main.js'), '// My own.\n');
  await editor.enter('Name', 'scurry');
  await editor.press('Control+s');
  await page.getByText(/^Saved, but Web Page was not exported again. main.js/).waitFor();
  expect(creature()).toContain('scamper');
});
