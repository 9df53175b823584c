import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ENCODINGS, wavOf } from '../support/sounds.ts';
import { copyOf, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const paintedPixels = (canvas) =>
  canvas.evaluate((element) => {
    const { data } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
    return data.filter((value, index) => index % 4 === 3 && value === 255).length;
  });

it('shows poses, plays an action on hover, measures joins and plays unused frames', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  const { page } = editor;
  await expect.poll(() => paintedPixels(editor.node(7).locator('canvas'))).toBeGreaterThan(100);
  await editor.field('From state').click();
  const pose = page.getByRole('option', { name: /running/ }).locator('canvas');
  await pose.scrollIntoViewIfNeeded();
  await expect.poll(() => paintedPixels(pose)).toBeGreaterThan(100);
  await page.keyboard.press('Escape');

  await editor.field('Search').fill('listen');
  const row = page.locator('[data-row^="actions"]').last();
  await row.hover();
  const caption = page.getByTestId('peek').getByText(/^frame \d/);
  const first = await caption.textContent();
  await expect.poll(() => caption.textContent()).not.toBe(first);
  await row.click();
  await page.getByTestId('peek').waitFor({ state: 'hidden' });
  await expect.poll(() => editor.text('joins')).toMatch(/after.*%/);
  await expect.poll(() => editor.track('Joins')).not.toEqual([]);

  await editor.tab(/Frames/);
  await page.getByLabel('Unused frames').getByRole('button').first().click();
  await editor.button('Pause the range').waitFor();
  expect(await page.locator('.frame-users').textContent()).toBe('no action');
});

it('saves both graphs as SVG, and the selected action as a clip', async () => {
  const [folder, out] = [copyOf(), tempFolder()];
  const editor = await openEditor(folder, 'forager.segue.json');
  await editor.node(7).waitFor();
  await editor.menu('File', 'Export Graphs as SVG…');
  await editor.button('Export…').click();
  await editor.choosePath(out);
  await editor.page.getByText(/^Wrote 2 files/).waitFor();
  for (const kind of ['animation', 'behavior']) {
    const path = join(out, `forager_${kind}.svg`);
    const [faults, nodes] = await editor.page.evaluate(
      (text) => {
        const svg = new DOMParser().parseFromString(text, 'image/svg+xml');
        return ['parsererror', '.node'].map((query) => svg.querySelectorAll(query).length);
      },
      readFileSync(path, 'utf8'),
    );
    const shown = editor.page.getByTestId(`${kind}-graph`).locator('.node');
    expect([faults, nodes]).toEqual([0, await shown.count()]);
  }

  await editor.selectInOutline('actions', 12);
  await editor.menu('File', 'Export Clips…');
  const previewed = await editor.field('File preview').textContent();
  expect(previewed).toContain('"seconds"');
  await editor.button('Export…').click();
  await editor.choosePath(out);
  await expect.poll(() => existsSync(join(out, 'mouse_clips.json'))).toBe(true);
  expect(readFileSync(join(out, 'mouse_clips.json'), 'utf8')).toBe(previewed);
});

it('names sounds and plays them, until muted', async () => {
  const folder = copyOf();
  writeFileSync(join(folder, 'mousesnd.txt'), 'Sounds root path=pets\nEek.WAV\nhum.wav\nlost.wav');
  writeFileSync(join(folder, 'eek.wav'), wavOf(ENCODINGS.ima, Array(404).fill(0), { length: 800 }));
  writeFileSync(join(folder, 'hum.wav'), wavOf(ENCODINGS.pcm, Array(1600).fill(128)));
  const editor = await openEditor(folder, 'mouse.scp');
  const { page } = editor;
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      window.heard.push(this.buffer.duration.toFixed(1));
      start.call(this);
    };
  });
  const heard = () => page.evaluate(() => [...new Set(window.heard)].sort());
  await editor.selectInOutline('actions', 12);
  await editor.typeScript(
    'frames 0..3\nsound 0\nframes 4..6\nsound 1\nframes 7..9\nsound 2\nframe 10',
  );
  await expect
    .poll(() => page.locator('[data-track=Sounds] .block').allTextContents())
    .toEqual(expect.arrayContaining(['Eek', 'hum', 'lost']));
  await expect.poll(heard).toEqual(['0.1', '0.2']);

  await editor.button('Mute Sounds').click();
  await editor.button('Unmute Sounds').waitFor();
  await page.evaluate(() => (window.heard = []));
  const flash = page.locator('.stage-flashes').getByText('hum');
  await flash.waitFor({ state: 'hidden' });
  await flash.waitFor();
  expect(await heard()).toEqual([]);
});
