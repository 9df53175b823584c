import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { assembleInstall, breedFile, breedScp, put, signed } from '../support/install.ts';
import { cli, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const TITLE = 'Harvest.cat › HV.scpover Mouz 4 Rez.DLL › MOUSE.scp';

async function indexedInstall() {
  const home = tempFolder();
  const install = assembleInstall(join(home, 'Petz'));
  await cli(home, 'games', 'add', install.folder);
  return { home, ...install };
}

async function lengthenStop(editor) {
  await editor.selectInOutline('actions', 2);
  await editor.typeScript('frames 190..191\nframe 193');
  await editor.page.getByText('unsaved', { exact: true }).waitFor();
}

const stopFrames = async (home, file) =>
  (await cli(home, 'trace', file, '--from', '7', '--push', '2')).played[0].frames;

it('asks which of several SCPs to open, lists a file that has none, and forgets the folder', async () => {
  const { home, library, clothes } = await indexedInstall();
  const editor = await openEditor(home);
  await editor.menu('File', 'Open…');
  await editor.choosePath(library);
  await editor.field('Search resources').press('ArrowDown');
  await editor.page.keyboard.press('Enter');
  await expect.poll(() => editor.text('file-title')).toBe('Mouz 4 Rez.DLL › MOUSE.scp');
  await editor.menu('File', 'Open…');
  await editor.choosePath(clothes);
  await editor.page.getByText('This file holds 1 resource, but no SCP to open.').waitFor();
  await editor.page.keyboard.press('Escape');
  await editor.menu('File', 'Game Folders…');
  await editor.page
    .locator('[data-game-folder=Petz]')
    .getByText(/in 4 files/)
    .waitFor();
  await editor.button('Remove from the list').click();
  await editor.page.getByText(/^None yet/).waitFor();
});

it('asks which SCP to open in a game file that is named as one', async () => {
  const { home, library } = await indexedInstall();
  const misnamed = put(join(home, 'library.scp'), readFileSync(library));
  const editor = await openEditor(home);
  await editor.menu('File', 'Open…');
  await editor.choosePath(misnamed);
  await editor.field('Search resources').press('ArrowDown');
  await editor.page.keyboard.press('Enter');
  await expect.poll(() => editor.text('file-title')).toContain('MOUSE.scp');
});

it('recovers edits after a crash, saves them into the game file, and restores it from History', async () => {
  const { home, breed } = await indexedInstall();
  const crashing = await openEditor(home, breed);
  const kept = crashing.page.waitForResponse(/recovery\/keep/);
  await lengthenStop(crashing);
  await kept;
  await crashing.server.kill();

  const editor = await openEditor(home);
  await editor.button('Restore').click();
  await expect.poll(() => editor.text('file-title')).toBe(`${TITLE}unsaved`);
  await editor.save();
  expect(await stopFrames(home, breed)).toEqual([190, 191, 193]);

  await editor.tab('History');
  const version = editor.page.locator('[data-version="Harvest.cat"]');
  await version.getByRole('button', { name: 'Save a Copy…' }).click();
  await editor.choosePath(join(home, 'old.cat'));
  await editor.page.getByText('Wrote old.cat.').waitFor();
  expect(readFileSync(join(home, 'old.cat')).equals(breedFile())).toBe(true);
  await version.getByRole('button', { name: 'Restore' }).click();
  await editor.page.getByText(/^Restored/).waitFor();
  await editor.save();
  expect(await stopFrames(home, breed)).toEqual([190, 191, 192]);
});

it('notices a change to the SCP on disk, and offers an export if the file is refused', async () => {
  const { home, breed } = await indexedInstall();
  const editor = await openEditor(home, breed);
  await lengthenStop(editor);
  const theirs = signed(breedFile(breedScp('frame 190')));
  put(breed, theirs);
  await editor.page.getByText('Harvest.cat › HV.scp has changed on disk.').waitFor();
  await editor.button('Save').click();
  await editor.button('Export SCP…').click();
  await editor.choosePath(join(home, 'mine'));
  await editor.page.getByText('Saved mine.scp and mine.segue.json.').waitFor();
  expect(await stopFrames(home, 'mine.scp')).toEqual([190, 191, 193]);
  expect(readFileSync(breed).equals(theirs)).toBe(true);
});

it('saves the sample breed as a game file of one’s own', async () => {
  const home = tempFolder();
  const editor = await openEditor(home);
  await editor.menu('Help', 'Open Sample: Dormouse');
  await expect.poll(() => editor.text('file-title')).toContain('Dormouse.cat › DM.scp');
  await editor.saveAs(join(home, 'Mine'));
  expect(await editor.text('file-title')).toBe('Mine.cat › DM.scpover mouse.scp');
  expect(await cli(home, 'inspect', 'Mine.cat')).toMatchObject({
    actions: 45,
    resources: { length: 3 },
  });
});

it('saves a sample beside the game file that was last opened, and not inside it', async () => {
  const folder = tempFolder();
  const editor = await openEditor(folder, put(join(folder, 'Catz', 'Harvest.cat'), breedFile()));
  await editor.saveAs(join(folder, 'Catz', 'Mine.cat'));
  await editor.menu('Help', 'Open Sample: Mouse');
  await expect.poll(() => editor.text('file-title')).toContain('mouse.scp');
  await editor.button('Save').click();
  await editor.choosePath('boom.scp');
  await expect.poll(() => existsSync(join(folder, 'Catz', 'boom.scp'))).toBe(true);
});
