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
      expect(cli(folder, 'route', 'copy.scp', '--from', '7', '--action', '1').actions).toEqual([
        2, 5,
      ]);

      await editor.menu('File', 'Close');
      await page.getByRole('button', { name: /^copy\.scp/ }).click();
      await editor.tab('Route');
      await expect.poll(editor.hops).toEqual([2, 5]);
      await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
    });

    it('is made to explode, as in the tutorial', async () => {
      const folder = tempFolder();
      const editor = await openEditor(folder, path);
      await expect.poll(editor.creaturePixels).toBeGreaterThan(0);
      await editor.pick('From state', 7);
      await editor.button('Add motion').click();
      await editor.enter('Frames: first', 234);
      await editor.enter('Frames: last', 254);
      await editor.pick('Hang from', 9);
      await editor.pick('Host action', 43);
      await expect.poll(() => editor.text('motion-outcome')).toContain('14.3% (about 1 in 7)');
      await editor.page.getByRole('dialog').getByRole('button', { name: 'Add motion' }).click();

      await editor.tab('Timeline');
      await expect.poll(() => editor.track('Calls')).toEqual([2, 44, 46]);
      await editor.node(11).waitFor();
      await editor.saveAs(join(folder, 'boom.scp'));

      const { played } = cli(
        folder,
        'trace',
        'boom.scp',
        '--from',
        '7',
        '--push',
        '43,1',
        '--script',
        '6',
      );
      expect(played.map((play) => play.action)).toEqual([43, 2, 44, 46, 45, 3, 1]);
      expect([played[2].frames[0], played[4].frames.at(-1)]).toEqual([234, 254]);
      expect(cli(folder, 'inspect', 'boom.scp')).toMatchObject({ states: 12, actions: 47 });
      expect(cli(folder, 'diff', path, 'boom.scp').actions).toEqual({
        added: [44, 45, 46],
        removed: [],
        changed: [43],
      });

      await editor.button('Delete script').click();
      await editor.save();
      expect(cli(folder, 'diff', path, 'boom.scp').actions.changed).toEqual([]);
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

    await page.getByRole('radio', { name: 'Overview' }).click();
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
