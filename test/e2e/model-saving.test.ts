import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PUP, Tiny } from '../support/gltf.ts';
import { cli, copyOf, openLiving, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const SIDECAR = `// mine
{ "clips": { "walk": { "loop": true, "events": [{ "time": 0.25, "name": "step" }] } } }
`;
const PROJECT = '{"format":"segue-project","version":2,"model":"a.glb","entity":{"scale":3}}';

function modelFolder(more = {}) {
  const folder = tempFolder();
  const model = new Tiny().mesh().slide('walk').slide('attack').glb();
  for (const [name, content] of Object.entries({
    'a.glb': model,
    'a_clips.json': SIDECAR,
    ...more,
  }))
    writeFileSync(join(folder, name), content);
  const at = (name) => join(folder, name);
  return { folder, at, read: (name) => readFileSync(at(name), 'utf8') };
}

/** Paused, since drawing in software is slow. */
async function openModel(folder) {
  const editor = await openLiving(folder, 'a.glb');
  await editor.button('Pause').click();
  return editor;
}

const shows = ({ page }, text) => page.getByText(text).first().waitFor();
const inspect = ({ page }, name) => page.getByRole('radio', { name, exact: true }).click();

async function setScale(editor, scale) {
  await inspect(editor, 'Entity');
  await editor.enter('Scale', scale);
  await inspect(editor, 'Clip');
}

describe('Save As', () => {
  it('asks before it replaces a sidecar that has no model', async () => {
    const { folder, at, read } = modelFolder({ 'Rex_Clips.json': '{}' });
    const editor = await openModel(folder);
    await editor.menu('File', 'Save As…');
    await editor.choosePath('rex.glb');
    await shows(editor, 'Replace Rex_Clips.json?');
    await editor.button('Cancel').click();
    expect([read('Rex_Clips.json'), existsSync(at('rex.glb'))]).toEqual(['{}', false]);
  });

  it('replaces a project with an empty one, and History has all three files', async () => {
    const folder = copyOf(join(PUP, '..'));
    writeFileSync(join(folder, 'a.glb'), new Tiny().mesh().slide('attack').glb());
    const editor = await openModel(folder);
    await editor.menu('File', 'Save As…');
    await editor.choosePath('pup.glb');
    await editor.button('Replace').click();
    await shows(editor, /pup_clips.json: .*pup.segue.json: it is another project/s);
    await editor.button('Replace').click();
    await shows(editor, 'Saved pup.glb, pup_clips.json and pup.segue.json.');
    expect((await cli(folder, 'check', 'pup.glb')).problems).toEqual([]);
    await editor.tab('History');
    await expect.poll(() => editor.page.locator('[data-version]').count()).toBe(3);
    await editor.button('Save a Copy…').click();
    await editor.button('Save').last().click();
    await shows(editor, 'Wrote pup-old.glb.');
    expect(readFileSync(join(folder, 'pup-old.glb')).equals(readFileSync(PUP))).toBe(true);
    expect(await editor.page.getByText(/changed on disk/).count()).toBe(0);
  });
});

describe('a sidecar that changes on disk', () => {
  const THEIRS = SIDECAR.replace('0.25', '0.5').replace('mine', 'theirs');

  it('is compared, left alone by Save, and reloaded alone as one undo step', async () => {
    const { folder, at, read } = modelFolder();
    const editor = await openModel(folder);
    await setScale(editor, 2);
    writeFileSync(at('a_clips.json'), THEIRS);
    await editor.button('Compare').click();
    await shows(editor, 'The event "step" moved from 0.5 s to 0.25 s.');
    await editor.page.keyboard.press('Control+s');
    await shows(editor, 'Saved a.segue.json.');
    expect(read('a_clips.json')).toBe(THEIRS);

    await inspect(editor, 'Clips');
    await setScale(editor, 4);
    await editor.button('Reload').click();
    const time = () => editor.field('Time of step').inputValue();
    await expect.poll(time).toBe('0.5');
    await editor.menu('Edit', /^Undo Reload a_clips.json/);
    await expect.poll(time).toBe('0.25');
    await editor.menu('Edit', /^Redo/);
    await editor.enter('Event name', 'stomp');
    await editor.page.keyboard.press('Control+s');
    await shows(editor, 'Saved a_clips.json and a.segue.json.');
    expect(read('a_clips.json')).toBe(THEIRS.replace('step', 'stomp'));
    expect(JSON.parse(read('a.segue.json')).entity.scale).toBe(4);
  });
});

it('writes and names only the sidecar when only an event was edited', async () => {
  const { folder, read } = modelFolder({ 'a.segue.json': PROJECT });
  const editor = await openModel(folder);
  await editor.enter('Event name', 'stomp');
  await editor.page.keyboard.press('Control+s');
  await shows(editor, 'Saved a_clips.json.');
  expect(read('a.segue.json')).toBe(PROJECT);
});

it('exports into the model’s own folder with the sidecar’s comments, and History restores its text', async () => {
  const { folder, read } = modelFolder();
  const editor = await openModel(folder);
  await editor.menu('File', 'Export Clips…');
  await editor.button('Export…').click();
  await editor.button('Choose').click();
  await shows(editor, /^Wrote 1 file/);
  expect(read('a_clips.json')).toMatch(/^\/\/ mine.*"attack"/s);
  await editor.tab('History');
  await editor.button('Restore').click();
  await shows(editor, /^Restored/);
  expect(await editor.page.getByText(/changed on disk/).count()).toBe(0);
  await editor.save();
  expect(read('a_clips.json')).toBe(SIDECAR);
});

describe('edits to a model that is gone', () => {
  it('are restored onto it under its new name', async () => {
    const { folder, at, read } = modelFolder();
    const first = await openModel(folder);
    const kept = first.page.waitForResponse(/recovery\/keep/);
    await first.enter('Event name', 'stomp');
    await kept;
    await first.server.kill();
    renameSync(at('a.glb'), at('b.glb'));
    const second = await openLiving(folder);
    await second.button('Restore').click();
    await second.button('Locate It…').click();
    await second.choosePath(at('b.glb'));
    await second.page.getByText('unsaved', { exact: true }).waitFor();
    await second.save();
    expect(read('b_clips.json')).toMatch(/^\/\/ mine.*"stomp"/s);
  });

  it('are written out without it, or saved with a copy once it is located', async () => {
    const { folder, at, read } = modelFolder();
    const editor = await openModel(folder);
    await editor.enter('Event name', 'stomp');
    mkdirSync(at('out'));
    renameSync(at('a.glb'), at('b.glb'));
    rmSync(at('a_clips.json'));
    await editor.menu('File', 'Save As…');
    await editor.button('Write Out My Edits…').click();
    await editor.choosePath('out');
    await shows(editor, /^Wrote a_clips.json to/);
    expect(read('out/a_clips.json')).toContain('stomp');

    await editor.menu('File', 'Save As…');
    await editor.button('Locate It…').click();
    await editor.choosePath('b.glb');
    await shows(editor, /^Save a copy of the model/);
    await editor.choosePath('c.glb');
    await shows(editor, 'Saved c.glb and c_clips.json.');
    expect(read('c_clips.json')).toContain('stomp');
  });
});
