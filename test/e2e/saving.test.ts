import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { CAT, MOUSE, SAMPLE } from '../support/creatures.ts';
import { REAL_DATA, hasRealData } from '../support/data.ts';
import { ORANGE_SHORTHAIR, breedFile, breedScp, put } from '../support/install.ts';
import { hogletFolder } from '../support/plugin-folder.ts';
import {
  cli,
  copyOf,
  folderWith,
  openEditor,
  openLiving,
  tempFolder,
  useBrowser,
} from './editor.ts';

useBrowser();

const shows = ({ page }, text) => page.getByText(text).first().waitFor();
const textOf = (...steps) => readFileSync(join(...steps), 'utf8');
const framesOfStop = async (folder, ...file) =>
  (await cli(folder, 'trace', ...file, '--from', '7', '--push', '2')).played[0].frames;

async function shortenStop(editor, last = 192) {
  await editor.selectInOutline('actions', 2);
  await editor.enter('Frame range 1: last', last);
}

it('says at once that Segue has stopped, keeps the edits, and hands them over in two ways', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await shortenStop(editor);
  await editor.field('Script text').waitFor();
  await editor.server.kill();
  await page.getByRole('alert').getByText('Segue has stopped').waitFor();
  await editor.enter('Frame range 1: last', 191);

  const download = page.waitForEvent('download');
  await editor.button('Download My Edits').click();
  const unzipped = tempFolder();
  for (const [name, bytes] of Object.entries(
    unzipSync(readFileSync(await (await download).path())),
  ))
    put(join(unzipped, name), bytes);
  expect(
    (await cli(unzipped, 'trace', 'mouse.scp', '--from', 'running', '--push', 'stop')).played[0]
      .frames,
  ).toEqual([190, 191]);

  const keptInBrowser = () => page.evaluate(() => Object.values(localStorage).join());
  await expect.poll(keptInBrowser).toContain(readFileSync(join(unzipped, 'mouse.scp'), 'base64'));
  const before = await keptInBrowser();
  await editor.enter('Frame range 1: last', 190);
  await expect.poll(keptInBrowser).not.toBe(before);
  const later = await editor.restart();
  await later.button('Restore').click();
  await later.page.getByText('unsaved', { exact: true }).waitFor();
  await later.save();
  expect(await framesOfStop(folder, 'mouse.scp')).toEqual([190]);
});

it('shows what recovered edits change in a file that has changed meanwhile', async () => {
  const folder = copyOf();
  const first = await openEditor(folder, 'mouse.scp');
  const kept = first.page.waitForResponse(/recovery\/keep/);
  await shortenStop(first);
  await kept;
  await first.server.kill();
  await cli(folder, 'convert', 'mouse.scp', 'theirs.scp.txt');
  put(join(folder, 'theirs.scp.txt'), textOf(folder, 'theirs.scp.txt').replace('94..97', '94..96'));
  await cli(folder, 'convert', 'theirs.scp.txt', 'mouse.scp');

  const editor = await openEditor(folder);
  await editor.button('Restore').click();
  await editor.tab('Changes');
  await editor.page.getByRole('radio', { name: 'Since saved' }).click();
  for (const id of [2, 15]) await editor.page.locator(`[data-change="action ${id}"]`).waitFor();
  await editor.button('Save').click();
  await shows(editor, 'The file has changed on disk');
});

it('opens an SCP without its broken project, and replaces that only when told to', async () => {
  const folder = copyOf();
  put(join(folder, 'mouse.segue.json'), '{ "format": ');
  const editor = await openEditor(folder);
  await editor.menu('File', 'Open…');
  await editor.choosePath('mouse.scp');
  await editor.button('Open Without It').click();
  await shows(editor, 'This file is open without mouse.segue.json');
  await shortenStop(editor);
  await editor.save();
  expect(await framesOfStop(folder, 'mouse.scp', '--skip-broken-project')).toEqual([190, 191, 192]);
  expect(textOf(folder, 'mouse.segue.json')).toBe('{ "format": ');

  await editor.enter('Name', 'halt');
  await editor.button('Save').click();
  await shows(editor, 'a project that cannot be read');
  await editor.button('Replace').click();
  await shows(editor, 'Saved mouse.segue.json.');
  expect(textOf(folder, 'mouse.segue.json')).toContain('halt');
  expect(await editor.page.locator('.banner').count()).toBe(0);
});

it('saves into a game file that has moved, once it is located', async () => {
  const folder = folderWith(SAMPLE);
  const editor = await openEditor(folder, put(join(folder, 'a.cat'), breedFile()));
  await shortenStop(editor, 191);
  mkdirSync(join(folder, 'moved'));
  renameSync(join(folder, 'a.cat'), join(folder, 'moved', 'b.cat'));
  await editor.button('Save').click();
  await editor.button('Locate It…').click();
  await editor.choosePath('moved/b.cat');
  await shows(editor, /^Saved b\.cat › HV\.scp/);
  expect(readFileSync(join(folder, 'moved', 'b.cat')).includes(breedScp('frames 190..191'))).toBe(
    true,
  );
});

it('exports a pet into its own folder by saving it, and remembers the folder', async () => {
  const folder = hogletFolder();
  const editor = await openLiving(folder, 'models/hoglet.pet.yml');
  await editor.button('Pause').click();
  await editor.field('Run idle_look').uncheck();
  await editor.press('Control+Shift+E');
  await editor.button('Export…').click();
  // The picker starts in `models`.
  await editor.button('Choose').click();
  await shows(editor, `The files in ${folder} say this already.`);
  expect(await editor.text('file-title')).toBe('hoglet.pet.yml');
  expect(textOf(folder, 'models/hoglet.pet.yml')).not.toContain('idle_look');
  await editor.press('Control+Shift+E');
  await expect.poll(() => editor.text('export-folder')).toBe(folder);
});

const REAL = [
  { path: MOUSE, folder: () => copyOf(join(REAL_DATA, 'petz/mouse')), action: 2 },
  { path: ORANGE_SHORTHAIR, folder: () => folderWith(ORANGE_SHORTHAIR), action: 1035 },
];

it.skipIf(!hasRealData).each(REAL.map((one) => [basename(one.path), one]))(
  'opens, edits, saves and restores the game’s %s',
  async (name, { path, action, ...made }) => {
    const folder = made.folder();
    const changed = async () =>
      (await cli(folder, 'diff', path, name, ...(path === MOUSE ? [] : ['--parent', CAT]))).actions
        .changed;
    const editor = await openEditor(folder, name);
    await editor.selectInOutline('actions', action);
    await editor.typeScript('frames 1..30\n'.repeat(200));
    await editor.save();
    expect(await changed()).toEqual([action]);

    await editor.tab('History');
    await editor.page
      .locator(`[data-version="${name}"]`)
      .getByRole('button', { name: 'Restore' })
      .click();
    await shows(editor, /^Restored/);
    await editor.save();
    expect(await changed()).toEqual([]);
    await cli(folder, 'history', name, '--restore', '2');
    expect(readFileSync(join(folder, name)).equals(readFileSync(path))).toBe(true);
  },
);
