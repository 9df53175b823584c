import { copyFileSync, cpSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { REAL_DATA, REPOSITORY } from '../../support/data.ts';
import { PUP } from '../../support/gltf.ts';
import { cli, openEditor, openLiving, tempFolder, useBrowser } from '../editor.ts';

useBrowser();

const radio = ({ page }, name) => page.getByRole('radio', { name, exact: true }).click();
const placeOf = async ({ page }, piece) =>
  (await page.locator(`[data-piece=${piece}]`).getAttribute('transform'))
    .match(/-?[\d.e-]+(?=[ )])/g)
    .map(Number);
const logOf = ({ page }) => page.getByRole('region', { name: 'Debugger' }).textContent();

for (const source of [
  join(REPOSITORY, 'samples/hoglet/models/hoglet.bbmodel'),
  join(REAL_DATA, 'bbmodel/tuff_golem.bbmodel'),
])
  it.skipIf(!existsSync(source))(
    `goes from a bare ${basename(source)} to three companions around a moving owner, and to a pet`,
    async () => {
      const folder = tempFolder();
      const path = join(folder, basename(source));
      copyFileSync(source, path);
      const editor = await openEditor(folder, path);
      const { page } = editor;
      await editor.menu('Clips', 'Build Controller from Clips…');
      await editor.field('Behavior').selectOption('companion');
      await page.getByRole('button', { name: /^Add \d/ }).click();
      await radio(editor, 'Play');
      await editor.enter('Creatures', 3);
      await expect.poll(() => page.locator('.other-creatures circle').count()).toBe(2);
      await editor.field('The world').focus();
      await page.keyboard.down('Shift');
      await page.keyboard.down('a');
      await expect
        .poll(async () => (await placeOf(editor, 'owner'))[0], { timeout: 20_000 })
        .toBeLessThan(12.5);
      await editor.press('a', 'Shift');
      await editor.field('Speed').selectOption('16');
      await expect.poll(() => logOf(editor), { timeout: 30_000 }).toMatch(/Look|Potter/);

      await editor.menu('File', 'Export Pet…');
      await editor.button('Export…').click();
      await editor.choosePath(folder);
      await page.getByText(/^Wrote /).waitFor();
      const species = join(folder, 'models', basename(source).replace('bbmodel', 'pet.yml'));
      const { log } = await cli(folder, 'simulate', species, '--ticks', '1500', '--count', '3');
      expect(log.filter(({ type }) => type === 'error')).toEqual([]);
      expect(
        new Set(
          log
            .filter(
              ({ type, name }) => type === 'enter' && name.endsWith(basename(source, '.bbmodel')),
            )
            .map(({ creature }) => creature),
        ).size,
      ).toBe(3);
    },
    120_000,
  );

it('lets a herd be hunted from another tab, and one of it be picked, the world changed and filmed', async () => {
  const folder = tempFolder();
  for (const name of ['wolf.glb', 'pup.glb']) {
    copyFileSync(PUP, join(folder, name));
    await cli(folder, 'build', name, '--behavior', 'animal');
  }
  const editor = await openLiving(folder, 'pup.glb', 'wolf.glb');
  const { page } = editor;
  await editor.button('Close wolf.glb').waitFor();
  await expect.poll(() => editor.text('file-title')).toContain('pup.glb');
  await radio(editor, 'Play');
  await editor.enter('Creatures', 4);
  await editor.button('Other creatures').click();
  await editor.button('Add wolf.glb as a hunter').click();
  await editor.press('Escape');
  await editor.field('Speed').selectOption('16');
  await expect
    .poll(() => logOf(editor), { timeout: 40_000 })
    .toMatch(/Running from (wolf 4|the alarm)/);

  await editor.button('Pause').click();
  await editor.field('Scrub the run').first().fill('0');
  await radio(editor, 'Top');
  // The top view has the world's middle in its own, and 31 units to either edge of its height.
  const box = await editor.field('The world').boundingBox();
  const pixelOf = ([x, y]) => [
    box.x +
      box.width / 2 +
      (x * box.height) / 2.15 / Math.max(31, 40 / (box.width / box.height) + 1),
    box.y + box.height / 2 + (y * box.height) / 2.15 / 31,
  ];
  await page.waitForTimeout(2600);
  await editor.drag(pixelOf([3, 3.6]), pixelOf([-20, 15]));
  await expect.poll(async () => (await placeOf(editor, 'food'))[0]).toBeLessThan(-15);
  await page.mouse.click(...pixelOf([-12.5, 3.2]));
  await expect.poll(() => placeOf(editor, 'creature')).not.toEqual([-11, 2]);

  await editor.button('Save these ten seconds as a GIF').click();
  await editor.choosePath(join(folder, 'herd.gif'));
  await page.getByText('Saved herd.gif.').waitFor({ timeout: 90_000 });
  expect(readFileSync(join(folder, 'herd.gif')).length).toBeGreaterThan(20_000);

  await page.getByTitle('Edit scenario').click();
  await editor.enter('Scenario name', 'hunt');
  await editor.press('Escape');
  await page.keyboard.press('Control+s');
  await page.getByText(/^Saved pup/).waitFor();
  const { log } = await cli(folder, 'simulate', 'pup.glb', '--ticks', '1200', '--scenario', 'hunt');
  expect(log.some(({ creature, name }) => creature === 4 && name === 'hunt')).toBe(true);
}, 180_000);

it('drives a character with a gamepad, and fires its triggers', async () => {
  const folder = tempFolder();
  copyFileSync(join(REPOSITORY, 'samples/kettle/kettle.glb'), join(folder, 'kettle.glb'));
  await cli(folder, 'build', 'kettle.glb');
  const editor = await openLiving(folder, 'kettle.glb');
  await radio(editor, 'Play');
  await radio(editor, 'Top');
  await editor.page.evaluate(() => (navigator.getGamepads = () => [{ axes: [1, 0], buttons: [] }]));
  await expect
    .poll(async () => (await placeOf(editor, 'creature'))[0], { timeout: 20_000 })
    .toBeGreaterThan(-9);
  await editor.field('The world').press('3');
  await expect.poll(() => logOf(editor)).toContain('Dead');

  // Driving on from before the death leaves it behind.
  await editor.page.evaluate(() => (navigator.getGamepads = () => []));
  await editor.button('Pause').click();
  await editor.field('Scrub the run').first().fill('0');
  await editor.field('The world').press('w');
  await editor.menu('Behavior', /^Skip a Minute/);
  await expect.poll(() => editor.text('clock')).toMatch(/^1:/);
  expect(await logOf(editor)).not.toContain('Dead');
});

it('renames a module and deletes it, on disk too, and brings it back on undo', async () => {
  const folder = tempFolder();
  cpSync(join(REPOSITORY, 'samples/hoglet'), folder, { recursive: true });
  const editor = await openLiving(folder, 'models/hoglet.pet.yml');
  const onDisk = () => [
    readdirSync(join(folder, 'pet_behaviors')),
    /forage|rummage/.exec(
      readFileSync(join(folder, 'models/hoglet.pet.yml'), 'utf8').replace(/#.*/g, ''),
    )?.[0],
  ];
  await editor.page.locator('[data-module="forage"] button').click();
  await editor.menu('Pet', 'Rename Module…');
  await editor.page.getByRole('dialog').getByLabel('Name').fill('rummage');
  await editor.press('Enter');
  await editor.save();
  expect(onDisk()).toEqual([['rummage.lua'], 'rummage']);
  await editor.menu('Pet', 'Delete Module');
  await editor.save();
  expect(onDisk()).toEqual([[], undefined]);
  await editor.menu('Edit', 'Undo Delete module');
  await editor.save();
  expect(onDisk()).toEqual([['rummage.lua'], 'rummage']);
  expect((await cli(folder, 'history', 'pet_behaviors/forage.lua')).versions).toHaveLength(1);
  await editor.menu('Edit', 'Undo Rename module');
  await editor.save();
  expect(onDisk()).toEqual([['forage.lua'], 'forage']);

  copyFileSync(join(folder, 'models/hoglet.pet.yml'), join(folder, 'models/other.pet.yml'));
  await editor.page.locator('[data-module="forage"] button').click();
  await editor.menu('Pet', 'Delete Module');
  await editor.press('Control+s');
  await editor.page.getByText(/still listed by other.pet.yml/).waitFor();
  expect(onDisk()).toEqual([['forage.lua'], undefined]);
});
