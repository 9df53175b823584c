import { cpSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { REAL_DATA, hasRealData } from '../../support/data.ts';
import { HOGLET } from '../../support/plugin-folder.ts';
import { cli, folderWith, openLiving, tempFolder, useBrowser } from '../editor.ts';

useBrowser();

const HOGLET_MODEL = join(HOGLET, 'models', 'hoglet.bbmodel');
const MODELS = [
  { path: HOGLET_MODEL, isPresent: true },
  { path: join(REAL_DATA, 'bbmodel', 'gem_golem.bbmodel'), isPresent: hasRealData },
];

async function exportInto(editor, out) {
  await editor.page.getByText('Then run /fmm reload.').waitFor();
  await editor.button('Export…').click();
  await editor.choosePath(out);
  await editor.page.getByText(/^Wrote /).waitFor();
}

for (const { path, isPresent } of MODELS) {
  const name = basename(path, '.bbmodel');
  it.skipIf(!isPresent)(`gives ${name} a behavior, runs it, and exports a pet`, async () => {
    const [folder, plugin] = [folderWith(path), tempFolder()];
    const editor = await openLiving(folder, basename(path));
    const { page } = editor;
    await editor.menu('Behavior', 'New State Machine');
    await page.getByText(/the controller comes first/).waitFor();
    await page.getByRole('button', { name: /^Add \d+ states/ }).click();
    await page.locator('.is-active[data-behavior=Roam]').waitFor();
    await page.locator('.state-node.is-active', { hasText: /walk|Move/ }).waitFor();
    await editor.button('Pause').click();
    expect(await editor.creaturePixels()).toBeGreaterThan(500);

    await editor.button('Export').click();
    await exportInto(editor, plugin);
    cpSync(path, join(plugin, 'models', basename(path)));
    const { problems } = await cli(plugin, 'check', '.');
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    const { log } = await cli(plugin, 'simulate', `models/${name}.pet.yml`, '--ticks', '600');
    const own = log.findIndex((entry) => entry.type === 'enter' && entry.name.endsWith(name));
    expect(own).toBeGreaterThanOrEqual(0);
    expect(log.slice(own)).toContainEqual(
      expect.objectContaining({ type: 'animation', name: 'walk' }),
    );
  });
}

it('makes a pet with no graph and no Lua', async () => {
  const [folder, out] = [tempFolder(), tempFolder()];
  cpSync(HOGLET_MODEL, join(folder, 'Spiky One.bbmodel'));
  const editor = await openLiving(folder, 'Spiky One.bbmodel');
  await editor.button('Make a pet…').click();
  await editor.page.getByRole('dialog').getByLabel('Name').fill('Rocky');
  await editor.field('Locomotion').selectOption('FLYING');
  await editor.button('Create').click();
  await editor.field('Run night_glow').check();
  await editor.button('Night').click();
  await editor.page.getByText('light 15', { exact: true }).first().waitFor();
  await editor.button('Export').click();
  await exportInto(editor, out);
  expect(readdirSync(out)).toEqual(['models']);
  expect(await cli(out, 'inspect', 'models/rocky.pet.yml')).toMatchObject({
    model: 'spiky_one',
    locomotion: 'FLYING',
    modules: expect.arrayContaining([expect.objectContaining({ name: 'night_glow' })]),
  });
});

it('exports an animal as a pet', async () => {
  const folder = folderWith(HOGLET_MODEL);
  await cli(folder, 'build', 'hoglet.bbmodel', '--behavior', 'animal');
  const editor = await openLiving(folder, 'hoglet.bbmodel');
  await editor.menu('File', 'Export Pet…');
  await exportInto(editor, 'plugin');
  expect(readdirSync(join(folder, 'plugin', 'pet_behaviors'))).toEqual(['hoglet.lua']);
});
