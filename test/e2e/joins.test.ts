import { readFileSync, readdirSync } from 'node:fs';
import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, it } from 'vitest';
import { KETTLE } from '../support/kettle.ts';
import { cli, copyOf, folderWith, openEditor, useBrowser } from './editor.ts';

useBrowser();

async function builtKettle() {
  const folder = folderWith(KETTLE);
  await cli(folder, 'build', 'kettle.glb');
  return { folder, editor: await openEditor(folder, 'kettle.glb') };
}

it('opens a join from the table of routes, edits it by hand, and mends it', async () => {
  const { editor } = await builtKettle();
  const { page } = editor;
  await editor.tab('Join');
  await page.getByRole('button', { name: /^Sit to Move:/ }).click();
  await page.getByRole('img', { name: 'The join: Plain fade' }).waitFor();
  await expect.poll(editor.script).toBe('crossfade 0.2 inertial match');

  const grip = await editor.centreOf(page.locator('[data-grip=fade] rect'));
  await editor.drag(grip, [grip[0] - 150, grip[1]]);
  await expect.poll(editor.script).toBe('crossfade 0 inertial match');
  await expect.poll(() => editor.text('join-verdict')).toContain('it pops');
  await page.getByRole('img', { name: 'The join: Before' }).waitFor();
  await editor.menu('Edit', /^Undo/);
  await expect.poll(editor.script).toBe('crossfade 0.2 inertial match');

  await page.locator('.heat-cells canvas').click();
  await expect.poll(editor.script).toMatch(/^crossfade 0.2 start [\d.]+ inertial exit 0\.[78]/);
  await editor.field('Kind of blend').selectOption('linear');
  await editor.enter('Seconds of blending', 0);
  await editor.button('Mend all').click();
  await page.getByText(/^Mended 1 step\. Before: 2 pops.* After: 0 pops/).waitFor();
  await editor.menu('Edit', 'Undo Mend all');
  await expect.poll(editor.script).toMatch(/^crossfade 0 start/);
});

it('saves a model’s frame, its route and its take', async () => {
  const { editor, folder } = await builtKettle();
  const { page } = editor;
  await editor.selectInOutline('actions', 5);
  await expect.poll(editor.creaturePixels).toBeGreaterThan(500);
  for (const [item, name] of [
    ['Save Frame as PNG…', 'a.png'],
    ['Save Route as GIF…', 'a.gif'],
  ]) {
    await editor.menu('Preview', item);
    await editor.choosePath(name);
    await page.getByText(`Saved ${name}.`).waitFor();
  }
  const { data, width } = decode(readFileSync(`${folder}/a.png`));
  expect([width, data[3], data.some((value, index) => index % 4 === 3 && value === 255)]).toEqual([
    800,
    0,
    true,
  ]);
  const gif = new GifReader(readFileSync(`${folder}/a.gif`));
  const frameOf = (frame) => {
    const pixels = new Uint8Array(400 * 400 * 4);
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    return Buffer.from(pixels);
  };
  expect(frameOf(0).equals(frameOf(24))).toBe(false);

  await editor.menu('Preview', 'Save Route as GIF…');
  await editor.choosePath('b.gif');
  await page.getByRole('status').getByRole('button', { name: 'Cancel' }).dispatchEvent('click');
  await page.getByText(/^Drawing/).waitFor({ state: 'hidden' });
  await editor.menu('File', 'Export Take…');
  await editor.button('Export…').click();
  await editor.choosePath('');
  await page.getByText(/^Wrote 1 file/).waitFor();
  expect(
    readdirSync(folder)
      .filter((name) => /gif|take/.test(name))
      .sort(),
  ).toEqual(['a.gif', 'kettle_take.glb']);
});

it('bridges a pop of the mouse with frames that it has', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  const { page } = editor;
  await editor.button('Add motion').click();
  await editor.pick('Hang from', 2);
  await page
    .getByRole('dialog')
    .getByText(/^pops: in 25%/)
    .waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Add motion' }).click();
  await editor.selectInOutline('actions', 44);
  await editor.tab('Join');
  await expect.poll(() => editor.text('join-verdict')).toContain('it pops');
  await page
    .getByRole('button', { name: /^Play frames/ })
    .first()
    .click();
  await expect.poll(editor.script).toMatch(/^frames \d+\.\.\d+\nglue\n/);
  await expect.poll(() => editor.text('join-verdict')).not.toContain('it pops');
});
