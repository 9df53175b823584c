import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REAL_DATA, SAMPLE_FOLDER, hasRealData } from '../../support/data.ts';
import { cli, copyOf, openLiving, tempFolder, useBrowser } from '../editor.ts';

useBrowser();

/** From the open Add motion dialog to the saved file. */
async function explode(editor, folder, original) {
  await expect.poll(() => editor.text('motion-outcome')).toContain('14.3% (about 1 in 7)');
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Add motion' }).click();
  await expect.poll(async () => (await editor.track('Calls')).slice(-2)).toEqual([44, 46]);
  await editor.page.locator('.state-node.is-active[data-state="11"]').waitFor();
  await editor.saveAs('boom.scp');

  const { played } = await cli(
    folder,
    'trace',
    'boom.scp',
    '--from',
    '7',
    '--push',
    '43,1',
    '--script',
    '6',
  );
  expect(played.map((play) => play.action)).toEqual([43, 2, 44, 46, 45, 3, 1]);
  expect([played[2].frames[0], played[4].frames.at(-1)]).toEqual([234, 254]);
  expect(await cli(folder, 'inspect', 'boom.scp')).toMatchObject({ states: 12, actions: 47 });
  expect((await cli(folder, 'diff', original, 'boom.scp')).actions).toEqual({
    added: [44, 45, 46],
    removed: [],
    changed: [43],
  });
}

it('makes the mouse of the first launch explode, as in the tutorial', async () => {
  const [folder, original] = [tempFolder(), join(SAMPLE_FOLDER, 'mouse.scp')];
  const editor = await openLiving(folder);
  await expect.poll(editor.creaturePixels).toBeGreaterThan(0);
  await editor.button('Add motion').click();
  await explode(editor, folder, original);

  await editor.button('Delete script').click();
  await editor.save();
  expect((await cli(folder, 'diff', original, 'boom.scp')).actions.changed).toEqual([]);
});

it.skipIf(!hasRealData)('makes the game’s mouse explode', async () => {
  const folder = copyOf(join(REAL_DATA, 'petz/mouse'));
  const editor = await openLiving(folder, 'MOUSE.scp');
  await expect.poll(editor.creaturePixels).toBeGreaterThan(0);
  await editor.button('Add motion').click();
  await editor.enter('Frames: first', 234);
  await editor.enter('Frames: last', 254);
  await editor.pick('Hang from', 9);
  await editor.pick('Host action', 43);
  await explode(editor, folder, 'MOUSE.scp');
});
