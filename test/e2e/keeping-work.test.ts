import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/data.ts';
import { copyOf, folderWith, openEditor, openLiving, useBrowser } from './editor.ts';

useBrowser();

const PUP = join(REPOSITORY, 'samples/pup');
const jsonAt = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

it('keeps what is being typed through a reload of the model, and hands it to an export', async () => {
  const folder = folderWith(join(PUP, 'pup.glb'), join(PUP, 'pup_clips.json'));
  const editor = await openEditor(folder, 'pup.glb');
  const { page } = editor;
  const model = await new NodeIO().read(join(PUP, 'pup.glb'));
  async function exportRenaming(from, to) {
    const clips = model.getRoot().listAnimations();
    clips.find((clip) => clip.getName() === from).setName(to);
    await new NodeIO().write(join(folder, 'pup.glb'), model);
    await page.locator(`[data-clip="${to}"]`).waitFor();
  }
  await page.getByRole('radio', { name: 'Clips', exact: true }).click();
  await page.locator('[data-clip="eat"]').click();
  await editor.press('Home');

  await editor.field('Event name').fill('big d');
  await editor.press('ArrowLeft');
  await exportRenaming('sit', 'seated');
  expect(await editor.button('Undo Rename event').count()).toBe(1);
  await page.keyboard.type('we');
  expect(await editor.field('Event name').inputValue()).toBe('big wed');

  // The field goes with its clip. As shortcuts, these letters would add an event and leave the clips.
  await exportRenaming('eat', 'feed');
  await page.keyboard.type('ew');
  await page.locator('[data-clip="sleep"]').click();
  await editor.press('Home');
  await editor.field('Event name').fill('dream');
  await editor.press('Control+e');
  await editor.button('Export…').and(page.locator(':focus')).press('Enter');
  await editor.button('Choose').click();
  await page.getByText(/^Wrote |say this already/).waitFor();
  const { eat, sleep, idle } = jsonAt(folder, 'pup_clips.json').clips;
  expect([eat.events, sleep.events, idle.events]).toEqual([
    { 'big wed': 0.65 },
    { dream: 1.5 },
    undefined,
  ]);
});

it('keeps a scenario beside the one that it began as, and asks before closing on unkept changes', async () => {
  const folder = copyOf();
  const editor = await openLiving(folder, 'mouse.scp');
  const names = () => jsonAt(folder, 'mouse.segue.json').behavior.scenarios.map(({ name }) => name);
  const before = names();
  await editor.field('Scenario').selectOption({ index: 1 });
  await editor.button('Night').click();
  await editor.page.getByTitle('Edit scenario').click();
  await editor.field('Scenario name').fill('At night');
  await editor.button('Keep in project').click();
  await editor.press('Escape');
  await editor.save();
  expect(names()).toEqual([...before, 'At night']);

  await editor.button('Rain').click();
  await editor.menu('File', 'Close');
  await editor.button('Cancel').click();
  await editor.menu('File', 'Close');
  await editor.enter('Keep as', 'Wet night');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await editor.page.locator('.welcome').waitFor();
  expect(names()).toEqual([...before, 'At night', 'Wet night']);
});

it('compares a project since it was saved, in History and on disk', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'scavenger.segue.json');
  const rows = () => editor.page.locator('[data-change]').allTextContents();
  await editor.selectInOutline('states', 7);
  await editor.enter('Name', 'dashing');
  await editor.tab('Changes');
  await editor.page.getByRole('radio', { name: 'Since saved' }).click();
  const renamed = ['State 7: Its name is "dashing" (was "running").'];
  await expect.poll(rows).toEqual(renamed);

  await editor.selectInOutline('actions', 10);
  await editor.press('Delete');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect.poll(rows).toContain('Action 10: Its name, "hop", was removed.');
  await editor.button('Revert').click();
  await expect.poll(rows).toEqual(renamed);

  await editor.save();
  await expect.poll(rows).toEqual([]);
  await editor.tab('History');
  await editor.page
    .locator('[data-version$=json]')
    .getByRole('button', { name: 'Compare' })
    .click();
  await expect.poll(rows).toEqual(renamed);

  const path = join(folder, 'scavenger.segue.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"dashing"', '"racing"'));
  await editor.page.locator('.banner').getByRole('button', { name: 'Compare' }).click();
  await expect.poll(rows).toEqual(['State 7: Its name is "dashing" (was "racing").']);
});
