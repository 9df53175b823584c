import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cli, copyOf, openEditor, useBrowser } from './editor.ts';

useBrowser();

it('completes, indents, explains and goes to an action', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  const { page } = editor;
  await editor.selectInOutline('actions', 29);
  await editor.typeScript('loop 2');
  await page.keyboard.press('Enter');
  await page.keyboard.type('play nib');
  await page.getByRole('option', { name: /nibble/ }).click();
  await expect.poll(editor.script).toBe('loop 2\n  play nibble');
  await editor.tab('Timeline');
  await expect.poll(() => editor.track('Calls')).toEqual([2, 42, 40, 40]);

  await page.locator('.cm-line').getByText('nibble').click();
  await page.locator('.cm-line').getByText('loop', { exact: true }).hover();
  await page.getByText('999 never ends').waitFor();
  await page.keyboard.press('F12');
  await page.getByRole('heading', { name: 'Action 40' }).waitFor();
  expect(await page.getByRole('region', { name: 'Called by' }).textContent()).toContain(
    '29 look around',
  );
});

it('keeps a half-typed script and its comments, and never saves it broken', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await editor.selectInOutline('actions', 36);
  await editor.typeScript('# calm\nframes 348..360  # half');
  await editor.selectInOutline('actions', 29);
  await editor.typeScript('play listn');
  expect(await editor.text('script-fault')).toBe(
    'Line 1: No action is named "listn". Did you mean "listen"?',
  );
  await page.locator('.cm-lintRange-error').waitFor();
  await editor.selectInOutline('actions', 1);
  await editor.save();
  expect(
    (await cli(folder, 'trace', 'mouse.scp', '--from', '4', '--push', '29')).played.map(
      (play) => play.action,
    ),
  ).toEqual([29, 16, 17, 42, 11]);
  expect(readFileSync(join(folder, 'mouse.scp'), 'latin1')).not.toContain('calm');

  await page.reload();
  await editor.selectInOutline('actions', 36);
  await expect.poll(editor.script).toBe('# calm\nframes 348..360  # half');
  await editor.selectInOutline('actions', 29);
  await expect.poll(editor.script).toBe('play listn');
  await editor.button('Discard text').click();
  await expect.poll(editor.script).toBe('play listen\nplay look');
});

it('reorders scripts, inserts browsed frames, and works out a chance', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  const { page } = editor;
  await editor.selectInOutline('actions', 4);
  await editor.button('Duplicate script').click();
  await editor.button('Move script later').click();
  await expect.poll(editor.script).toBe('frames 273..293');
  expect(await editor.button('Script 2').getAttribute('aria-pressed')).toBe('true');

  await editor.tab('Frames');
  await editor.field('Scrub all frames').fill('300');
  await editor.button('Start here').click();
  await editor.button('Insert into script').click();
  await expect.poll(editor.script).toBe('frames 273..293\nframes 300..330');
  await page.keyboard.press('Control+z');
  await expect.poll(editor.script).toBe('frames 273..293');

  await editor.field('Search').fill('cue:grab');
  await expect
    .poll(() => page.locator('[data-row]').allTextContents())
    .toEqual([expect.stringContaining('12 pick up food')]);
  await editor.selectInOutline('actions', 43);
  await editor.button('What action 41 calls').click();
  expect(await page.locator('.call-tree .call-tree').textContent()).toContain('40 nibble');
  await editor.pick('Chance of playing', 'nibble');
  await expect.poll(() => editor.text('chance')).toBe('8.3% (about 1 in 12)');
});

it('does not save the valid start of a mistake, and applies a draft once its name exists', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await editor.selectInOutline('actions', 3);
  await editor.field('Script text').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('frames 179..');
  await editor.save();
  const framesOf = async (action) =>
    (await cli(folder, 'trace', 'mouse.scp', '--from', '9', '--push', action)).played.map(
      (play) => play.frames,
    );
  expect(await framesOf('3')).toEqual([[179, 180, 181, 182]]);

  await editor.typeScript('play boom');
  await editor.selectInOutline('actions', 37);
  await editor.enter('Name', 'boom');
  await editor.save();
  expect(await framesOf('3')).toEqual([[], Array(12).fill(0)]);
  await editor.enter('Name', 'bang');
  await page.keyboard.press('Control+z');
  await expect.poll(() => editor.field('Name').inputValue()).toBe('boom');
});
