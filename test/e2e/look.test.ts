import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, it } from 'vitest';
import { copyOf, openEditor, useBrowser } from './editor.ts';

useBrowser();

async function openPaused(folder: string) {
  const editor = await openEditor(folder, join(folder, 'mouse.scp'));
  await editor.button('Look').waitFor();
  await expect.poll(() => editor.track('Push')).toEqual([29]);
  await editor.menu('Preview', /^Go to Start/);
  if (await editor.page.getByRole('button', { name: /^Pause/ }).isVisible())
    await editor.menu('Preview', /^Pause/);
  return editor;
}

it('switches between looks, and remembers the choice without editing the file', async () => {
  const editor = await openPaused(copyOf());
  const { page } = editor;
  await editor.button('Look').click();
  await page.getByText('mouse.lnz').waitFor();
  const seen = [await editor.picture()];
  for (const change of [
    () => editor.field('Variation').selectOption('2'),
    () => page.getByRole('radio', { name: 'Young' }).click(),
    () => page.getByRole('radio', { name: 'Plain balls' }).click(),
  ]) {
    const stored = page.waitForResponse('**/store/setting');
    await change();
    await stored;
    await expect.poll(async () => seen.includes(await editor.picture())).toBe(false);
    seen.push(await editor.picture());
  }
  expect(await page.title()).not.toContain('•');

  await page.reload();
  await editor.button('Look').click();
  await page.getByRole('radio', { name: 'Plain balls', checked: true }).waitFor();
  await page.getByText('mousepup.lnz').waitFor();
});

it('opens beside a broken LNZ, takes another, and follows edits to it', async () => {
  const folder = copyOf();
  const other = join(folder, 'other.lnz');
  writeFileSync(other, readFileSync(join(folder, 'mouse.lnz')));
  writeFileSync(join(folder, 'mouse.lnz'), '[Species]\n2\n');
  const editor = await openPaused(folder);
  const { page } = editor;
  await expect.poll(editor.creaturePixels).toBeGreaterThan(500);
  await editor.button('Look').click();
  await page.getByText("mouse.lnz: line 2: this is a dog, but the frames are a mouse's").waitFor();

  await editor.button('Choose LNZ…').click();
  await editor.choosePath(other);
  await page.getByText('1 LNZ fault').waitFor({ state: 'hidden' });
  appendFileSync(other, '[Omissions]\n99\n');
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await page.getByText('1 LNZ fault').click();
  await page.getByText(/^other.lnz: line \d+: there is no ball 99/).waitFor();
});

it('saves the frame as a PNG and the route as a GIF', async () => {
  const folder = copyOf();
  const editor = await openPaused(folder);
  for (const [button, name] of [
    ['Save Frame as PNG…', 'frame.png'],
    ['Save Route as GIF…', 'route.gif'],
  ]) {
    await editor.button(button).click();
    await editor.choosePath(join(folder, name));
    await editor.page.getByText(`Saved ${name}.`).waitFor();
  }
  const { width, data } = decode(readFileSync(join(folder, 'frame.png')));
  expect([width, data[3], data[(400 * 800 + 400) * 4 + 3]]).toEqual([800, 0, 255]);
  expect(new GifReader(readFileSync(join(folder, 'route.gif'))).numFrames()).toBeGreaterThan(20);
});
