import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { PNG, PUP, Tiny } from '../support/gltf.ts';
import { copyOf, openLiving, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const tiny = (...clips) =>
  clips.reduce((model, clip) => model.slide(clip), new Tiny().mesh(0, ['smile']));
const STEP = { walk: { events: { step: 0 } } };

/** Paused, since drawing in software is slow. */
async function openModel(model, clips?) {
  const folder = tempFolder();
  const at = (name) => join(folder, name);
  writeFileSync(at('a.glb'), model.glb());
  if (clips) writeFileSync(at('a_clips.json'), JSON.stringify({ clips }));
  const editor = await openLiving(folder, 'a.glb');
  await editor.button('Pause').click();
  return { ...editor, at, saved: () => JSON.parse(readFileSync(at('a_clips.json'), 'utf8')).clips };
}

const shows = ({ page }, text) => page.getByText(text).first().waitFor();
const radio = ({ page }, name) => page.getByRole('radio', { name, exact: true });
const clipRow = ({ page }, key) => page.locator(`[data-clip="${key}"]`);

it('proposes loops for a new export’s clips, and loads a texture that appears', async () => {
  const textured = (model) => model.with((json) => (json.images = [{ uri: 'fur.png' }]));
  const editor = await openModel(textured(tiny('walk')));
  writeFileSync(editor.at('a.glb'), textured(tiny('gallop')).glb());
  await clipRow(editor, 'gallop').waitFor();
  expect(await editor.text('file-title')).toBe('a.glb');
  await editor.tab('Problems');
  const missing = editor.page.locator('[data-problem=missing-image]');
  await missing.waitFor();
  writeFileSync(editor.at('fur.png'), PNG);
  await missing.waitFor({ state: 'detached' });
  await editor.save();
  expect(editor.saved()).toEqual({ gallop: { loop: true } });
});

it('moves an entry whose clip is gone to any clip', async () => {
  const editor = await openModel(tiny('idle', 'Run'), {
    Sprinting: { seconds: 2, mine: 1 },
    Loafing: { loop: true },
    idle: { loop: false },
  });
  await editor.tab('Problems');
  await editor.pick('Move Sprinting to', 'Run');
  const moveLoafing = async (answer) => {
    await editor.pick('Move Loafing to', 'idle');
    await shows(editor, '"idle" does not loop, but "Loafing" loops.');
    await editor.button(answer).click();
  };
  await moveLoafing('Cancel');
  await moveLoafing('Keep Settings');
  await editor.save();
  expect(editor.saved()).toEqual({ Run: { seconds: 2, mine: 1 }, idle: { loop: false } });
  await editor.menu('Edit', /^Undo/);
  await moveLoafing('Replace Settings');
  await editor.save();
  expect(editor.saved().idle).toEqual({ loop: true });
});

it('copies and pastes an event, and undo shows the clip that it changes', async () => {
  const editor = await openModel(tiny('walk', 'run'), STEP);
  const { page } = editor;
  await editor.pick('Copy all events to', 'walk');
  await shows(editor, /^Nothing was copied/);
  await page.locator('[data-event=step]').click();
  await page.keyboard.press('Control+c');
  await clipRow(editor, 'run').click();
  await page.keyboard.press('Home');
  await page.keyboard.press('Control+v');
  await editor.save();
  expect(editor.saved().run).toEqual({ events: { step: 0 } });

  await clipRow(editor, 'walk').click();
  await page.keyboard.press('Control+z');
  await expect.poll(() => clipRow(editor, 'run').getAttribute('aria-pressed')).toBe('true');
  expect(await page.locator('.event-marker').count()).toBe(0);
});

it('says in the status bar only what has just happened, and moves a lost clip’s steps', async () => {
  const editor = await openModel(tiny('walk', 'run'), STEP);
  const status = () => editor.page.locator('.status-bar [role=status]').textContent();
  await radio(editor, 'Graphs').click();
  await shows(editor, 'No states or actions yet.');
  expect(await editor.field('Search').getAttribute('placeholder')).not.toContain('frame');
  await editor.menu('Clips', /^Build Controller/);
  await editor.page.getByRole('button', { name: /^Add \d+ state/ }).click();
  await editor.menu('Edit', /^Select All/);
  await editor.menu('Edit', /^Copy/);
  await editor.menu('Edit', /^Paste/);
  await expect.poll(status).toMatch(/^Paste/);
  await editor.menu('Edit', /^Undo/);
  await expect.poll(status).toMatch(/^Undo paste/);
  await radio(editor, 'Clips').click();
  await editor.enter('Event name', 'stomp');
  await expect.poll(status).toBe('');

  // The sidecar has nothing on "run", and no new name is like it, but steps play it.
  writeFileSync(editor.at('a.glb'), tiny('walk', 'Locomotion').glb());
  await editor.tab('Problems');
  const missing = editor.page.locator('[data-problem=missing-clip]').first();
  await missing.getByRole('combobox', { name: 'Move run to' }).click();
  await editor.page.getByRole('option', { name: /Locomotion/ }).click();
  await missing.waitFor({ state: 'detached' });
});

it('keeps a morph override to the mixer, and says that an action lacks it', async () => {
  const editor = await openLiving(copyOf(dirname(PUP)), 'pup.glb');
  await radio(editor, 'Clips').click();
  await clipRow(editor, 'sit').click();
  await editor.page.keyboard.press('Home');
  await expect.poll(editor.creaturePixels).toBeGreaterThan(5000);
  // The camera has to come to rest.
  const plain = await editor.stillPicture();
  await editor.tab('Mixer');
  await editor.field('Morph inhale').fill('2');
  await expect.poll(async () => (await editor.picture()) === plain).toBe(false);
  await editor.tab('Events');
  await expect.poll(async () => (await editor.picture()) === plain).toBe(true);
  await editor.tab('Mixer');
  await editor.button('Add as action').click();
  await shows(editor, /leaves out inhale/);
});

it('leaves the mixer when another file opens, and offers no look-at without bones', async () => {
  const editor = await openModel(tiny('walk'), STEP);
  await editor.button('Look at a Target').click();
  await shows(editor, /^Tick a bone/);
  await editor.tab('Mixer');
  writeFileSync(editor.at('b.glb'), tiny('run').glb());
  await editor.menu('File', 'Open…');
  await editor.choosePath('b.glb');
  await clipRow(editor, 'run').waitFor();
  expect(await radio(editor, 'Clip').getAttribute('aria-checked')).toBe('true');
  await editor.page.getByTestId('event-strip').waitFor();
});

it('draws each of the pup’s event tracks whole, from the first paint, at 1280 × 720', async () => {
  const editor = await openLiving(copyOf(dirname(PUP)), 'pup.glb');
  await editor.page.setViewportSize({ width: 1280, height: 720 });
  await radio(editor, 'Clips').click();
  for (const key of ['walk', 'run', 'attack']) {
    const { width, hidden } = await clipRow(editor, key).evaluate(async (row) => {
      row.click();
      // React has rendered by now, and the browser has not yet painted.
      await Promise.resolve();
      const scroller = document.querySelector('.event-strip').parentElement;
      return {
        width: document.querySelector('.event-frames').clientWidth,
        hidden: scroller.scrollHeight - scroller.clientHeight,
      };
    });
    expect([key, width > 500, hidden]).toEqual([key, true, 0]);
  }
});
