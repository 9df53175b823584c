import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SAMPLE_FOLDER } from '../support/data.ts';
import { cli, copyOf, openEditor, useBrowser } from './editor.ts';

useBrowser();

const SAMPLE = join(SAMPLE_FOLDER, 'mouse.scp');

it('builds the explosion by hand, and undoes it to the same bytes', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await editor.button('Add State').click();
  await editor.enter('Name', 'exploding');
  await expect.poll(() => editor.node(11).textContent()).toBe('11 exploding');

  for (const [from, to, frames] of [
    [9, 11, '234..241'],
    [11, 9, '247..254'],
    [11, 11, '241..247'],
  ]) {
    await editor.connect(from, to);
    await page.locator('.cm-placeholder').waitFor();
    if (from !== to) expect(await editor.field('Transition flag').isChecked()).toBe(true);
    await editor.typeScript(`frames ${frames}`);
  }
  await editor.tab('Problems');
  await page.locator('[data-problem=never-pushed]').waitFor();
  await editor.selectInOutline('actions', 43);
  await editor.button('Add script').click();
  await editor.typeScript('playAction2 46 1');
  await page.getByText('No problems.').waitFor();
  await editor.save();
  const { played } = await cli(
    folder,
    'trace',
    'mouse.scp',
    '--from',
    'running',
    '--push',
    '43,1',
    '--script',
    '6',
  );
  expect(played.map((play) => play.action)).toEqual([43, 2, 44, 46, 45, 3, 1]);

  const undo = page.getByRole('button', { name: /^Undo/ });
  while (await undo.isEnabled()) await undo.click();
  expect(await editor.node(11).count()).toBe(0);
  await editor.save();
  expect(readFileSync(join(folder, 'mouse.scp')).equals(readFileSync(SAMPLE))).toBe(true);
  await page.keyboard.press('Control+Shift+z');
  await editor.node(11).waitFor();
});

it('reconnects, moves, renames and deletes in the graph', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await editor.connect(9, 7);
  expect(await editor.field('Transition flag').isChecked()).toBe(false);
  await editor.drag(
    await editor.centreOf(page.locator('.edge-grip[data-end=from]')),
    await editor.centreOf(editor.node(10)),
  );
  await expect.poll(() => editor.field('Starts in').textContent()).toBe('10 walking');
  expect(await editor.field('Transition flag').isChecked()).toBe(true);

  await page.locator('[data-edge-label="7>9"]').click();
  await editor.enter('Frame range 1: last', 192);
  await expect.poll(editor.script).toBe('cue scuff\nframes 190..192');
  await editor.enter('Name', 'run');
  await page.getByText('"run" is already the name of action 1.').waitFor();
  await editor.enter('Name', 'brake <b>"hard"</b>');

  const [x, y] = await editor.centreOf(editor.node(4));
  await editor.drag([x, y], [x + 5, y + 45]);
  await editor.node(8).click();
  await page.keyboard.press('Delete');
  await page.getByText(/The game’s code may push action 7, 8 and 9/).waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await editor.node(8).waitFor({ state: 'detached' });
  await editor.save();

  const project = JSON.parse(readFileSync(join(folder, 'mouse.segue.json'), 'utf8'));
  expect(project.actions[2].name).toBe('brake <b>"hard"</b>');
  expect(project.states[4].position[1]).toBeGreaterThan(20);
  expect(project.states[8]).toEqual({ deleted: true });
  expect((await cli(folder, 'inspect', 'mouse.scp')).states).toBe(11);
  expect((await cli(folder, 'diff', SAMPLE, 'mouse.scp')).actions).toEqual({
    added: [44],
    removed: [7, 8, 9],
    changed: [2],
  });

  await editor.tab('Problems');
  await page.locator('[data-problem=missing-action]').first().getByRole('button').first().click();
  await expect.poll(() => page.evaluate(() => getSelection().toString())).toBe('play 7');
  const problems = await page.locator('[data-problem]').count();
  await editor.button('Remove the call').first().click();
  await expect.poll(() => page.locator('[data-problem]').count()).toBe(problems - 1);
});

it('copies states and actions into another file, under new ids', async () => {
  const folder = copyOf();
  await cli(folder, 'convert', 'mouse.scp', 'other.scp.txt');
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await editor.node(6).hover();
  const [first, last] = [await editor.node(6).boundingBox(), await editor.node(3).boundingBox()];
  await page.keyboard.down('Shift');
  await editor.drag(
    [first.x - 6, first.y - 6],
    [last.x + last.width + 6, last.y + last.height + 6],
  );
  await page.keyboard.up('Shift');
  await page.getByRole('heading', { name: '2 states', exact: true }).waitFor();
  await page.locator('[data-row="actions 22"]').click({ modifiers: ['Control'] });
  await page.keyboard.press('Control+c');
  await page.getByText('Copied 2 states and 5 actions.').waitFor();

  await editor.open(join(folder, 'other.scp.txt'));
  await page.keyboard.press('Control+v');
  await editor.node(12).waitFor();
  await editor.save();
  const text = readFileSync(join(folder, 'other.scp.txt'), 'utf8');
  expect(text).toContain(
    'action 44 "peek out 2" from any to any\n  script\n    play "peek 2" 1..2',
  );
  expect(text).toContain('action 45 "emerge 2" from "in hole 2" to "peeking 2" flagged');
});

it('edits a breed over its species and saves only the breed', async () => {
  const folder = copyOf();
  const breed =
    'scp 1\nstates 11\nneutral 5\nwildcard 0\naction 16 from 4 to 4\n  script\n    frames 97..99\naction 50 from 0 to 0\n  script\n    play 11\n';
  writeFileSync(join(folder, 'breed.scp.txt'), breed);
  await cli(folder, 'convert', 'breed.scp.txt', 'breed.scp');
  const editor = await openEditor(folder, 'breed.scp');
  const { page } = editor;
  await editor.button('Choose species…').click();
  await editor.choosePath('mouse.scp');
  await expect
    .poll(() => page.locator('[data-row="actions 16"]').textContent())
    .toContain('listenoverridden');
  expect(await page.locator('[data-row="actions 50"]').textContent()).toContain('added');

  await editor.selectInOutline('actions', 11);
  await page.getByText('Inherited from the species').waitFor();
  await editor.enter('Frame range 1: last', 20);
  await editor.button('Revert').waitFor();
  await editor.selectInOutline('actions', 16);
  await editor.button('Revert').click();
  await expect.poll(editor.script).toContain('frames 97..117');
  await editor.save();

  await editor.menu('File', 'Save As…');
  await editor.choosePath('mouse.scp');
  await editor.button('Replace').click();
  await page.getByText(/this is the breed’s species/).waitFor();

  expect(readFileSync(join(folder, 'mouse.scp')).equals(readFileSync(SAMPLE))).toBe(true);
  expect((await cli(folder, 'diff', 'mouse.scp', 'breed.scp')).actions).toEqual({
    added: [50],
    removed: [],
    changed: [11],
  });
  expect(readFileSync(join(folder, 'breed.scp')).length).toBeLessThan(300);
});
