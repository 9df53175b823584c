import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebIO } from '@gltf-transform/core';
import { expect, it } from 'vitest';
import { KETTLE, key } from '../../support/kettle.ts';
import { cli, folderWith, openLiving, useBrowser } from '../editor.ts';

useBrowser();

it('takes the kettle through its tutorial, with a corrected role', async () => {
  const folder = folderWith(KETTLE);
  const editor = await openLiving(folder, 'kettle.glb');
  const { page } = editor;
  await editor.button('Build controller…').click();
  await editor.field('Role of Sit').selectOption('other');
  await page.getByRole('button', { name: 'Add 3 states' }).click();
  await page.getByText('Any state').first().waitFor();

  await editor.tab('Blend');
  const { x, y, width, height } = await page.locator('.blend-map').boundingBox();
  await page.mouse.click(x + width / 2, y + height / 5);
  await editor.enter('speed of Run', 3);
  await editor.menu('Edit', /^Undo/);
  await expect.poll(() => editor.field('speed of Run').inputValue()).toBe('2.4');

  await editor.tab('Debugger');
  await expect
    .poll(async () => Number(await editor.field('speed').first().inputValue()))
    .toBeGreaterThan(1);
  await editor.button('Fire die').click();
  await page.locator('.state-node.is-active', { hasText: 'Dead' }).waitFor();
  expect(await page.locator('.workspace').innerText()).not.toMatch(/Armature\||flagged/i);

  await editor.save();
  expect((await cli(folder, 'check', 'kettle.glb')).problems).toEqual([]);
  expect(readFileSync(join(folder, 'kettle.glb')).equals(readFileSync(KETTLE))).toBe(true);
});

/** One clip of the kettle, as a service that gives one a file would name it. */
async function singleClip(name) {
  const io = new WebIO();
  const document = await io.readBinary(readFileSync(KETTLE));
  for (const animation of document.getRoot().listAnimations())
    if (animation.getName() === key(name)) animation.setName('mixamo.com');
    else animation.dispose();
  for (const node of document.getRoot().listNodes())
    node.setName(node.getName() === 'lid' ? 'mixamorig:Hat' : `mixamorig:${node.getName()}`);
  return io.writeBinary(document);
}

it('adds a clip from another file, splits it, reverses a part, and keeps them all', async () => {
  const folder = folderWith(KETTLE);
  writeFileSync(join(folder, 'Toot.glb'), await singleClip('Whistle'));
  const editor = await openLiving(folder, 'kettle.glb');
  const { page } = editor;
  await editor.menu('Clips', 'Add Clips from Other Files…');
  await editor.choosePath('Toot.glb');
  await page.getByText('The model lacks mixamorig:Hat.').waitFor();
  await editor.button('Add 1 clip').click();

  await editor.menu('Clips', 'Split into Clips…');
  await editor.field('Name of part 1').fill('inhale');
  await editor.field('End of part 1').fill('0.5');
  await editor.field('End of part 1').blur();
  await page.getByRole('button', { name: /^Add \d clip/ }).click();
  await editor.menu('Clips', 'Reverse a Copy');
  await editor.enter('Clip name', 'exhale');
  await editor.save();

  const { clips } = await cli(folder, 'inspect', 'kettle.glb');
  expect(clips.slice(10).map(({ name, seconds }) => `${name} ${seconds}`)).toEqual(
    expect.arrayContaining(['Toot 1.5', 'inhale 0.5', 'exhale 0.5']),
  );
});
