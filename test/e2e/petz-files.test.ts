import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SAMPLE, framesAt } from '../support/creatures.ts';
import { REAL_DATA, hasRealData } from '../support/data.ts';
import { PNG, Tiny } from '../support/gltf.ts';
import { copyOf, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const HEADER = 'scp 1\nstates 2\nneutral 1\nwildcard 0\n';

it('names a missing BDT file among the problems, and on the stage', async () => {
  const folder = copyOf();
  for (const name of ['mouse1.bdt', 'mouse2.bdt']) rmSync(join(folder, name));
  const script = `script\n    frame ${framesAt(SAMPLE).animationEnds[1]}`;
  writeFileSync(join(folder, 'a.scp.txt'), `${HEADER}action 0 from 1 to 1\n  ${script}`);
  const editor = await openEditor(folder, 'a.scp.txt');
  await editor.selectInOutline('actions', 0);
  await editor.page.getByText(/not among the loaded frames\. mouse2\.bdt/).waitFor();
  await editor.tab(/^Problems/);
  await editor.page
    .getByRole('tabpanel')
    .getByText(/^mouse2\.bdt: not found, so frames/)
    .waitFor();
});

it('lists all the actions that show the frame in view', async () => {
  const folder = copyOf();
  const last = framesAt(SAMPLE).animationEnds[0] - 1;
  const scripts = [...Array<string>(10).fill('frames 1..0'), 'framesToEnd 2'];
  const actions = scripts.map(
    (script, id) => `action ${id} from 1 to 1\n  script\n    ${script}\n`,
  );
  writeFileSync(join(folder, 'a.scp.txt'), HEADER + actions.join(''));
  const editor = await openEditor(folder, 'a.scp.txt');
  const { page } = editor;
  const users = (frame: number) =>
    page.getByRole('group', { name: `Actions that show frame ${frame}` }).locator('.ref-number');
  await editor.tab('Frames');
  await editor.button('and 2 more').click();
  expect(await users(0).count()).toBe(10);
  await page.getByRole('tabpanel').getByLabel('Scrub all frames').fill(String(last));
  await expect.poll(() => users(last).allTextContents()).toEqual(['10']);

  await editor.field('Search').fill(`frame:${last}..3`);
  await expect
    .poll(() =>
      page.locator('[data-row^=actions]').evaluateAll((rows) => rows.map((row) => row.dataset.row)),
    )
    .toEqual(['actions 10']);
});

it('opens a model with no extension from the dialog or a drop, and names an FBX', async () => {
  const [folder, glb] = [tempFolder(), new Tiny().mesh().slide('walk').glb()];
  writeFileSync(join(folder, 'fox'), glb);
  writeFileSync(join(folder, 'rig.fbx'), 'Kaydara FBX Binary  \0');
  const editor = await openEditor(folder);
  const { page } = editor;
  for (const name of ['rig.fbx', 'fox']) {
    await editor.menu('File', 'Open…');
    await page.getByLabel('All files').check();
    await editor.button(name).dblclick();
  }
  await expect.poll(() => editor.text('file-title')).toMatch(/^fox/);

  const drop = (files: Record<string, Uint8Array>) =>
    page.evaluate(
      (entries) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of entries)
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      Object.entries(files).map(([name, bytes]) => [name, [...bytes]] as const),
    );
  await drop({ 'dropped.glb': readFileSync(join(folder, 'rig.fbx')) });
  await page.getByText(/dropped\.glb: this is an FBX model/).waitFor();
  await drop({ 'readme.txt': Buffer.from('Hello'), 'fur.png': PNG, 'wolf.download': glb });
  await expect.poll(() => editor.text('file-title')).toMatch(/^wolf/);
  await editor.menu('File', 'Save As…');
  expect(await page.getByLabel('Name or path').inputValue()).toBe('wolf.glb');
  await editor.choosePath(join(folder, 'wolf.glb'));
  await page.getByText(/^Saved /).waitFor();
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(['wolf.glb', 'wolf_clips.json']));
});

it.skipIf(!hasRealData)('draws the game’s mouse in the LNZ of a toy', async () => {
  const editor = await openEditor(tempFolder(), join(REAL_DATA, 'petz', 'mouse', 'MOUSE.scp'));
  await editor.button('Look').click();
  await editor.button('Choose LNZ…').click();
  await editor.choosePath(join(REAL_DATA, 'petz', 'game', 'Auto-rolling Mouse.toy'));
  await editor.button('Look').click();
  await editor.page.getByRole('radio', { name: 'Real pet', checked: true }).waitFor();
  expect(await editor.page.getByText(/LNZ fault/).count()).toBe(0);
  await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
});
