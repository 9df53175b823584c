import { cpSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { controllerFile } from '../support/command-line.ts';
import { SAMPLE_FOLDER } from '../support/data.ts';
import { copyOf, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

it('pauses, steps, scrubs and orbits, and marks the playing step', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  const { page } = editor;
  await editor.selectInOutline('actions', 29);
  await editor.tab('Timeline');
  await expect.poll(() => editor.track('Calls')).toEqual([2, 15, 16, 17, 42, 11]);
  await editor.button('Go to Start').click();
  await expect.poll(() => editor.text('stage-frame')).toBe('frame 190');
  await page.keyboard.press('ArrowRight');
  expect(await editor.text('stage-frame')).toBe('frame 191');
  expect(await page.locator('.state-node.is-active').getAttribute('data-state')).toBe('7');
  await expect.poll(() => page.locator('.cm-playing').textContent()).toBe('play listen');
  expect(await page.locator('[data-track=Cues]').textContent()).toContain('scuff');

  const [x, y] = await editor.centreOf(page.getByTestId('ruler'));
  await editor.drag([x, y], [x + 330, y]);
  expect(await page.locator('.state-node.is-active').getAttribute('data-state')).toBe('2');
  await expect.poll(() => page.locator('.cm-playing').textContent()).toBe('play look');

  const stage = await editor.centreOf(page.getByRole('img', { name: 'The creature' }));
  const picture = await editor.picture();
  await editor.drag(stage, [stage[0] + 80, stage[1]]);
  await expect.poll(editor.picture).not.toBe(picture);
  const pixels = await editor.creaturePixels();
  await page.mouse.wheel(0, 400);
  await expect.poll(editor.creaturePixels).toBeLessThan(pixels * 0.6);

  await editor.button('Loop').click();
  await editor.field('Speed').selectOption('4');
  await editor.button('Play').click();
  await expect.poll(() => editor.text('stage-frame')).toBe('frame 32');
  await editor.button('Play').waitFor();
});

it('scrolls a long timeline to the playhead, from wherever the user has left it', async () => {
  const path = controllerFile('action 0 from 1 to 1\n  script\n    frames 0..999\n');
  const editor = await openEditor(dirname(path), basename(path));
  await editor.selectInOutline('actions', 0);
  await editor.tab('Timeline');
  const timeline = editor.page.getByRole('group', { name: 'Timeline' });
  const isInView = async () => {
    const [view, { x }] = [
      await timeline.boundingBox(),
      await editor.page.locator('.playhead').boundingBox(),
    ];
    return x >= view.x && x <= view.x + view.width;
  };
  await editor.button('Go to Start').click();
  await editor.page.mouse.move(...(await editor.centreOf(timeline)));
  await editor.page.mouse.wheel(2000, 0);
  await expect.poll(isInView).toBe(false);
  const { width, height } = editor.page.viewportSize();
  await editor.page.setViewportSize({ width: width - 40, height });
  await editor.nextFrames();
  expect(await isInView()).toBe(false);
  await editor.page.keyboard.press('ArrowRight');
  await expect.poll(isInView).toBe(true);

  await editor.field('Speed').selectOption('4');
  await editor.button('Play').click();
  await expect.poll(() => timeline.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(500);
  await editor.button('Pause').click();
  await expect.poll(isInView).toBe(true);
});

it('routes between two clicked states, and offers the flag that a route lacks', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  await editor.tab('Route');
  await editor.node(3).click();
  await editor.node(2).click();
  await expect.poll(editor.hops).toEqual([23, 25, 2, 42]);

  await editor.field('Transition flag of action 42').uncheck();
  await editor.page
    .getByText(/No route from state 3 .* The transition flag on action 42/)
    .waitFor();
  await editor.page.locator('.edge-label.is-jump').waitFor();
  await editor.button('Flag action 42').click();
  await expect.poll(editor.hops).toEqual([23, 25, 2, 42]);
});

it('forces a script and a branch', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  await editor.pick('Action to push', 'potter');
  await editor.tab('Timeline');
  await editor.button('Options').click();
  await editor.field('Script of action 43').selectOption('2');
  await editor.field('Branch 43/2/1').selectOption('true');
  await expect.poll(() => editor.track('Calls')).toEqual([35, 41]);
  await editor.field('Branch 43/2/1').selectOption('false');
  await expect.poll(() => editor.track('Calls')).toEqual([35, 32]);
});

it('plays with no frames at hand, and lets the user locate them', async () => {
  const folder = tempFolder();
  cpSync(join(SAMPLE_FOLDER, 'mouse.scp'), join(folder, 'alone.scp'));
  const editor = await openEditor(folder, 'alone.scp');
  await editor.pick('From state', 7);
  await editor.pick('Action to push', 29);
  await editor.page.locator('.state-node.is-active[data-state="2"]').waitFor();
  await editor.button('Locate frames…').click();
  await editor.choosePath(join(SAMPLE_FOLDER, 'mouse.bhd'));
  await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
});
