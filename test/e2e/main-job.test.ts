import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { REAL_DATA, SAMPLE_FOLDER, hasRealData } from '../support/data.ts';
import { cli, openEditor, overlapsIn, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const MICE = [
  { name: 'the sample', path: join(SAMPLE_FOLDER, 'mouse.scp'), sitUp: 42, isPresent: true },
  {
    name: 'the real mouse',
    path: join(REAL_DATA, 'petz/mouse/MOUSE.scp'),
    sitUp: 12,
    isPresent: hasRealData,
  },
];

for (const { name, path, sitUp, isPresent } of MICE) {
  describe.skipIf(!isPresent)(name, () => {
    it('previews a route, follows an edit, and saves a copy that opens again', async () => {
      const original = readFileSync(path);
      const folder = tempFolder();
      const editor = await openEditor(folder, path);
      const { page } = editor;
      await editor.pick('From state', 7);
      await editor.pick('Action to push', 29);
      await editor.tab('Route');
      await expect.poll(async () => (await editor.hops()).slice(0, 4)).toEqual([2, 15, 17, sitUp]);
      await expect
        .poll(() => page.locator('[data-hop="2"]').textContent())
        .toContain('frames 190–193');
      await expect
        .poll(() => page.locator(`[data-hop="${sitUp}"]`).first().textContent())
        .toContain('no transition flag');
      await expect.poll(() => page.locator('.edge.is-lit[data-edge="9>4"]').count()).toBe(1);
      await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
      const picture = await editor.picture();
      await expect.poll(editor.picture).not.toBe(picture);
      expect(await overlapsIn(page, 'animation-graph')).toEqual([]);
      expect(await page.locator('[data-testid=animation-graph] .edge-label').count()).toBe(17);

      await editor.selectInOutline('actions', 1);
      await expect.poll(editor.hops).toEqual([]);
      const place = await editor.centreOf(editor.node(1));
      await editor.pick('Starts in', 1);
      await expect.poll(editor.hops).toEqual([2, 5]);
      await expect
        .poll(() => editor.text('last-effect'))
        .toMatch(/Each push now goes through state 9.* and state 1/);
      expect(await editor.centreOf(editor.node(1))).toEqual(place);

      await editor.tab('Changes');
      await expect.poll(() => page.locator('[data-plays="Before"]').textContent()).toBe('1, 1');
      await expect
        .poll(() => page.locator('[data-plays="Now"]').textContent())
        .toBe('2, 5, 1, 2, 5, 1');

      await editor.saveAs(join(folder, 'copy.scp'));
      expect(readFileSync(path).equals(original)).toBe(true);
      expect(
        (await cli(folder, 'route', 'copy.scp', '--from', '7', '--action', '1')).actions,
      ).toEqual([2, 5]);

      await editor.menu('File', 'Close');
      await page.getByRole('button', { name: /^copy\.scp/ }).click();
      await editor.tab('Route');
      await expect.poll(editor.hops).toEqual([2, 5]);
      await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
    });
  });
}

describe.skipIf(!hasRealData)('the real cat', () => {
  it('opens on a readable neighbourhood, routes and plays', async () => {
    const editor = await openEditor(tempFolder(), join(REAL_DATA, 'petz/cat/CAT.scp'));
    const { page } = editor;
    const nodes = page.locator('.state-node');
    await editor.node(130).waitFor();
    await expect.poll(() => nodes.count()).toBeGreaterThan(8);
    expect(await editor.text('totals')).toBe('227 states · 1,682 actions · 2,877 scripts');
    const shown = await nodes.count();
    expect(shown).toBeLessThan(15);
    expect(await overlapsIn(page, 'animation-graph')).toEqual([]);
    await editor.node(116).locator('.grow-button').click();
    await expect.poll(() => nodes.count()).toBeGreaterThan(shown + 4);

    await editor.pick('From state', 1);
    await editor.pick('Action to push', 575);
    await editor.tab('Route');
    await expect.poll(editor.hops).toEqual([1068, 1600, 1497, 942, 574]);
    await editor.node(3).waitFor();
    await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
    const picture = await editor.picture();
    await expect.poll(editor.picture).not.toBe(picture);
    await editor.button('Switch to it').click();
    await expect.poll(editor.hops).toEqual([1068, 42, 574]);

    await page.getByRole('radio', { name: 'All', exact: true }).click();
    await expect.poll(() => nodes.count()).toBe(226);
    expect(await page.locator('.react-flow__minimap').count()).toBe(1);
  });

  it('takes a breed over it', async () => {
    const editor = await openEditor(tempFolder(), join(REAL_DATA, 'petz/scp/RD.scp'));
    await editor.button('Choose species…').click();
    await editor.choosePath(join(REAL_DATA, 'petz/cat/CAT.scp'));
    await expect.poll(() => editor.text('totals')).toContain('228 states · 1,685 actions');
    await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
  });
});
