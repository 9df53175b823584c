import { chmodSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SAMPLE_FOLDER } from '../support/data.ts';
import { cli, copyOf, openEditor, useBrowser } from './editor.ts';

useBrowser();

const SAMPLE = join(SAMPLE_FOLDER, 'mouse.scp');

async function shortenStop(editor, last = 192) {
  await editor.selectInOutline('actions', 2);
  await editor.enter('Frame range 1: last', last);
}

it('opens dropped files as a copy, and refuses a broken one without losing the document', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const drop = (files) =>
    editor.page.evaluate(
      (entries) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of entries)
          dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(
          new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
        );
      },
      files.map(([name, bytes]) => [name, [...bytes]]),
    );

  await drop([['cut.scp', readFileSync(SAMPLE).subarray(0, 500)]]);
  await editor.page.getByText(/cut\.scp: byte 78 .*44 actions would run to byte/).waitFor();
  expect(await editor.text('file-title')).toBe('mouse.scp');

  const frames = readdirSync(folder).filter((name) => /\.(bhd|bdt)$/.test(name));
  await drop([
    ['DROPPED.SCP', readFileSync(SAMPLE)],
    ...frames.map((name) => [name, readFileSync(join(folder, name))]),
  ]);
  await expect.poll(() => editor.text('file-title')).toBe('DROPPED.SCPcopy');
  await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
});

it('offers unsaved edits after a crash, until they are saved', async () => {
  const folder = copyOf();
  const crashing = await openEditor(folder, 'mouse.scp');
  await shortenStop(crashing);
  const kept = crashing.page.waitForResponse(
    (response) =>
      response.url().endsWith('/recovery/keep') &&
      response.request().postData().includes('half typed'),
  );
  await crashing.typeScript('half typed');
  await kept;
  await crashing.server.kill();
  expect(readFileSync(join(folder, 'mouse.scp')).equals(readFileSync(SAMPLE))).toBe(true);

  const editor = await openEditor(folder);
  await editor.button('Restore').click();
  await editor.selectInOutline('actions', 2);
  await expect.poll(editor.script).toBe('half typed');
  const dropped = editor.page.waitForResponse(/recovery\/drop/);
  await editor.save();
  await dropped;
  expect(
    (await cli(folder, 'trace', 'mouse.scp', '--from', '7', '--push', '2')).played[0].frames,
  ).toEqual([190, 191, 192]);
  expect(await (await openEditor(folder)).button('Restore').count()).toBe(0);
});

it('keeps, compares and restores the versions that it overwrites', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const modified = statSync(join(folder, 'mouse.scp')).mtimeMs;
  await editor.button('Save').click();
  await editor.page.getByText('Nothing has changed').waitFor();
  expect(statSync(join(folder, 'mouse.scp')).mtimeMs).toBe(modified);

  await shortenStop(editor);
  await editor.save();
  await editor.tab('History');
  const version = editor.page.locator('[data-version="mouse.scp"]');
  await version.getByRole('button', { name: 'Compare' }).click();
  await editor.page.locator('[data-change="action 2"]').getByText('Its script changed.').waitFor();
  await editor.tab('History');
  await version.getByRole('button', { name: 'Restore' }).click();
  await editor.page.getByText(/^Restored/).waitFor();
  await editor.save();
  expect(readFileSync(join(folder, 'mouse.scp')).equals(readFileSync(SAMPLE))).toBe(true);
  await expect.poll(() => version.count()).toBe(2);

  await cli(folder, 'convert', 'mouse.scp', 'other.scp.txt');
  const other = join(folder, 'other.scp.txt');
  writeFileSync(other, readFileSync(other, 'utf8').replace(/^neutral .*$/m, 'neutral 3'));
  await editor.menu('File', /^Compare/);
  await editor.choosePath('other.scp.txt');
  await editor.page.getByText(/^These may be different species/).waitFor();
});

it('never silently overwrites a change on disk, and copies an action across from it', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  await shortenStop(editor);
  await cli(folder, 'convert', 'mouse.scp', 'theirs.scp.txt');
  writeFileSync(
    join(folder, 'theirs.scp.txt'),
    readFileSync(join(folder, 'theirs.scp.txt'), 'utf8').replace('frames 94..97', 'frames 94..96'),
  );
  await cli(folder, 'convert', 'theirs.scp.txt', 'mouse.scp');

  await editor.button('Compare').click();
  await editor.page
    .locator('[data-change="action 15"]')
    .getByRole('button', { name: 'Copy here' })
    .click();
  await editor.button('Save').click();
  await editor.page.getByRole('heading', { name: 'The file has changed on disk' }).waitFor();
  expect((await cli(folder, 'diff', SAMPLE, 'mouse.scp')).actions.changed).toEqual([15]);
  await editor.button('Overwrite').click();
  await editor.page.getByText(/^Saved mouse\.scp/).waitFor();
  expect((await cli(folder, 'diff', SAMPLE, 'mouse.scp')).actions.changed).toEqual([2, 15]);
});

it('reports a read-only file, and offers a copy of the edits', async () => {
  const folder = copyOf();
  chmodSync(join(folder, 'mouse.scp'), 0o444);
  const editor = await openEditor(folder, 'mouse.scp');
  await shortenStop(editor);
  await editor.button('Save').click();
  await editor.page.getByText(/mouse\.scp: could not be saved: the file is read-only/).waitFor();
  expect(await editor.text('file-title')).toBe('mouse.scpunsaved');
  await editor.button('Save a Copy…').click();
  await editor.choosePath(join(folder, 'mine.scp'));
  await editor.page.getByText(/^Saved mine\.scp/).waitFor();
  expect((await cli(folder, 'diff', SAMPLE, 'mine.scp')).actions.changed).toEqual([2]);
  expect(readFileSync(join(folder, 'mouse.scp')).equals(readFileSync(SAMPLE))).toBe(true);
});

it('asks before Save As replaces another file’s project, and then saves the user’s own', async () => {
  const folder = copyOf();
  writeFileSync(join(folder, 'bare.scp'), readFileSync(SAMPLE));
  const project = readFileSync(join(folder, 'mouse.segue.json'), 'utf8');
  const editor = await openEditor(folder, 'bare.scp');
  await shortenStop(editor);
  await editor.enter('Name', 'my stop');
  await editor.menu('File', 'Save As…');
  await editor.choosePath('mouse.scp');
  await editor.button('Replace').click();
  await editor.page.getByRole('heading', { name: 'Replace mouse.segue.json?' }).waitFor();
  expect(readFileSync(join(folder, 'mouse.segue.json'), 'utf8')).toBe(project);
  await editor.page.keyboard.press('Enter');
  await editor.page.getByText('Saved mouse.scp and mouse.segue.json.').waitFor();
  expect(readFileSync(join(folder, 'mouse.segue.json'), 'utf8')).toContain('"my stop"');
  expect((await cli(folder, 'history', 'mouse.segue.json')).versions).toMatchObject([
    { bytes: Buffer.byteLength(project) },
  ]);
  expect((await cli(folder, 'diff', SAMPLE, 'mouse.scp')).actions.changed).toEqual([2]);
});

it('keeps the comments and line ends of a text file through an edit', async () => {
  const folder = copyOf();
  await cli(folder, 'convert', 'mouse.scp', 'text.scp.txt');
  const path = join(folder, 'text.scp.txt');
  const text = `# my notes\n${readFileSync(path, 'utf8')}`.replaceAll('\n', '\r\n');
  writeFileSync(path, text);
  const editor = await openEditor(folder, 'text.scp.txt');
  await shortenStop(editor);
  await editor.save();
  expect(readFileSync(path, 'utf8')).toBe(text.replace('190..193', '190..192'));
});
