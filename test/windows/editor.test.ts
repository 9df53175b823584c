import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cli, copyOf, openEditor, openLiving, tempFolder, useBrowser } from '../e2e/editor.ts';
import { wine } from '../e2e/host.ts';
import { assembleInstall, breedFile, breedScp, put } from '../support/install.ts';
import { HOGLET } from '../support/plugin-folder.ts';
import { heldOpen, protect } from './obstacles.ts';

useBrowser();

async function openBreed() {
  const home = tempFolder();
  const install = assembleInstall(join(home, 'Petz'));
  await cli(home, 'games', 'add', install.folder);
  const editor = await openEditor(home, install.breed);
  await editor.selectInOutline('actions', 2);
  await editor.typeScript('frame 3');
  await expect.poll(() => editor.text('file-title')).toContain('unsaved');
  return { ...install, home, editor, page: editor.page };
}

async function framesOf(home, breed) {
  return (await cli(home, 'trace', breed, '--from', '7', '--push', '2')).played[0].frames;
}

it('takes any spelling of an open file for that file', async () => {
  const { home, breed, editor, page } = await openBreed();
  await editor.menu('File', 'Open…');
  await editor.choosePath(wine.pathOf(breed).toLowerCase().replaceAll('\\', '/'));
  await editor.menu('File', 'Save As…');
  await editor.choosePath(wine.pathOf(breed).toUpperCase());
  await editor.button('Replace').click();
  await page.getByText(/^Saved Harvest\.cat/).waitFor();
  expect(await page.locator('.file-tab').count()).toBe(1);
  expect(await framesOf(home, breed)).toEqual([3]);
  expect(readdirSync(join(breed, '..')).sort()).toEqual([
    'Harvest.cat',
    'Harvest.cat.HV.segue.json',
  ]);

  await editor.menu('File', 'Open…');
  await editor.choosePath(put(join(home, 'Other.cat'), breedFile()));
  await expect.poll(() => editor.text('file-title')).toContain('Other.cat');
  await editor.menu('File', 'Save As…');
  await editor.choosePath(wine.pathOf(breed).toLowerCase());
  await editor.button('Replace').click();
  await page.getByText(/Harvest\.cat.*is open in another tab/).waitFor();
});

it('offers a copy where the game folder is not writable, on another drive too', async () => {
  const { home, breed, editor, page } = await openBreed();
  const [before, elsewhere] = [readFileSync(breed), mkdtempSync(join(wine.drives.D, 'mods-'))];
  protect(join(breed, '..'));
  await editor.press('Control+s');
  await page.getByText(/Program Files.*File Explorer/).waitFor();
  await editor.button('Save a Copy…').click();
  await editor.choosePath('C:\\');
  await editor.button('D:').click();
  await editor.button(elsewhere.split('/').at(-1)).click();
  await page.getByText(wine.pathOf(elsewhere)).waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByText(/^Saved Harvest\.cat/).waitFor();
  expect(readFileSync(breed).equals(before)).toBe(true);
  expect(await framesOf(home, join(elsewhere, 'Harvest.cat'))).toEqual([3]);
  const project = JSON.parse(readFileSync(join(elsewhere, 'Harvest.cat.HV.segue.json'), 'utf8'));
  expect(project.parent).toMatch(/^C:\/Program Files \(x86\)\/.*\/MOUSE\.scp$/);
});

it('offers another folder to an export that a folder refuses, and another try where a file is held', async () => {
  const [folder, plugin] = [tempFolder(), tempFolder()];
  cpSync(HOGLET, folder, { recursive: true });
  protect(plugin);
  const editor = await openLiving(folder, 'models\\hoglet.bbmodel');
  await editor.menu('File', 'Export Pet…');
  await editor.page.getByText('Then run /fmm reload.').waitFor();
  await editor.button('Export…').click();
  await editor.choosePath(plugin);
  await editor.button('Try Again').click();
  await editor.button('Export Elsewhere…').click();
  await editor.choosePath(join(folder, 'copy'));
  await editor.page.getByText(/^Wrote /).waitFor();
  expect(readdirSync(plugin)).toEqual([]);
  expect(readdirSync(join(folder, 'copy', 'pet_behaviors'))).toEqual(['hoglet.lua']);

  const release = await heldOpen(join(folder, 'copy', 'pet_behaviors', 'hoglet.lua'), 'nothing');
  await editor.menu('File', 'Export Pet…');
  await editor.page.getByText(/hoglet\.lua: another program has the file open/).waitFor();
  await release();
  await editor.button('Try Again').click();
  await editor.page.getByText('Then run /fmm reload.').waitFor();
});

it.each(['read', 'nothing'])('saves once a program that shared %s has let go', async (sharing) => {
  const { home, breed, editor, page } = await openBreed();
  const release = await heldOpen(breed, sharing);
  await editor.press('Control+s');
  await page.getByText(/another program has the file open/).waitFor();
  await release();
  await editor.button('Try Again').click();
  await page.getByText(/^Saved Harvest\.cat/).waitFor();
  expect(await framesOf(home, breed)).toEqual([3]);
});

it('sees a change that another program makes, also if that keeps the file to itself for a while', async () => {
  const { breed, editor, page } = await openBreed();
  const banner = page.getByText(/has changed on disk/);
  await editor.save();
  renameSync(put(`${breed}.new`, breedFile(breedScp('frame 9'))), breed);
  await banner.waitFor();
  const release = await heldOpen(breed, 'nothing');
  await editor.button('Reload').click();
  await page.getByText(/another program has the file open/).waitFor();
  await release();
  await editor.button('Reload').click();
  await banner.waitFor({ state: 'hidden' });
  await editor.selectInOutline('actions', 2);
  await expect.poll(editor.script).toBe('frame 9');
});

it('reloads a pet’s module that was edited elsewhere, and keeps its line ends', async () => {
  const folder = tempFolder();
  cpSync(HOGLET, folder, { recursive: true });
  const module = join(folder, 'pet_behaviors', 'forage.lua');
  const editor = await openLiving(folder, 'PET_BEHAVIORS\\Forage.lua');
  await expect.poll(() => editor.text('file-title')).toContain('hoglet.pet.yml');
  put(module, `${readFileSync(module, 'utf8')}-- Notepad\n`.replaceAll('\n', '\r\n'));
  await editor.page.getByText('Reloaded forage.lua.').waitFor();
  await editor.page.locator('.cm-content').first().click();
  await editor.press('Control+End');
  await editor.page.keyboard.insertText('-- Segue');
  await editor.save();
  expect(readFileSync(module, 'utf8')).toMatch(/-- Notepad\r\n-- Segue$/);
});

it('offers unsaved edits after Segue was killed', async () => {
  const folder = copyOf();
  const first = await openEditor(folder, 'MOUSE.SCP');
  await first.selectInOutline('actions', 2);
  const kept = first.page.waitForResponse(/recovery\/keep/);
  await first.typeScript('frame 3');
  await kept;
  const editor = await first.restart();
  await editor.button('Restore').click();
  await expect.poll(() => editor.text('file-title')).toMatch(/mouse\.scp.*unsaved/);
  await editor.save();
  expect(await framesOf(folder, 'mouse.scp')).toEqual([3]);
});

it('says what was saved if a deleted module’s file is held', async () => {
  const folder = tempFolder();
  cpSync(HOGLET, folder, { recursive: true });
  const editor = await openLiving(folder, 'models\\hoglet.pet.yml');
  await editor.page.locator('[data-module="forage"] button').click();
  await editor.menu('Pet', 'Delete Module');
  const release = await heldOpen(join(folder, 'pet_behaviors', 'forage.lua'), 'read');
  await editor.press('Control+s');
  await editor.page.getByText(/forage\.lua: could not be deleted.*other files are saved/).waitFor();
  await release();
  await editor.button('Try Again').click();
  await expect.poll(() => readdirSync(join(folder, 'pet_behaviors'))).toEqual([]);
});
