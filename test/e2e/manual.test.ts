import { join } from 'node:path';
import { expect, it } from 'vitest';
import { put } from '../support/install.ts';
import { copyOf, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

it('opens every page of the manual from the Help menu, with its pictures and no other server', async () => {
  const editor = await openEditor(copyOf(), 'mouse.scp');
  const { origin } = new URL(editor.server.address);
  const strays = [];
  editor.page
    .context()
    .on('request', (request) => request.url().startsWith(origin) || strays.push(request.url()));
  editor.page.context().on('response', (response) => response.ok() || strays.push(response.url()));
  const [manual] = await Promise.all([
    editor.page.waitForEvent('popup'),
    editor.menu('Help', 'Manual'),
  ]);
  await manual.waitForLoadState();
  const titles = await manual.locator('nav > ul > li > a').allTextContents();
  expect(titles.slice(1, 4).join()).toMatch(/Petz.*game.*Minecraft/i);
  const [links, places] = [new Set(), new Set()];
  for (const title of titles) {
    await manual
      .getByRole('navigation')
      .getByRole('link', { name: title, exact: true })
      .first()
      .click();
    await manual.getByRole('heading', { level: 1, name: title }).waitFor();
    await manual.waitForLoadState();
    const found = await manual.evaluate(() => ({
      links: [...document.links].map(({ href }) => href),
      places: ['', ...[...document.querySelectorAll('[id]')].map(({ id }) => `#${id}`)].map(
        (hash) => location.origin + location.pathname + hash,
      ),
      broken: [...document.images].filter(({ naturalWidth }) => naturalWidth === 0).length,
    }));
    expect(found.broken, title).toBe(0);
    // A table with a mistake in it comes out as a paragraph.
    expect(await manual.locator('p', { hasText: /^\|/ }).count(), title).toBe(0);
    for (const link of found.links) links.add(link);
    for (const place of found.places) places.add(place);
  }
  expect([...links].filter((link) => !places.has(link))).toEqual([
    `${origin}/manual/creature.schema.json`,
  ]);
  expect(strays).toEqual([]);
});

it('leads from each problem to its explanation, in one window', async () => {
  const folder = tempFolder();
  const text =
    'scp 1\nstates 3\nneutral 2\nwildcard 0\naction 0 from 1 to 1\n  script\n    play 7\naction 1 from 1 to 1\n';
  const editor = await openEditor(folder, put(join(folder, 'broken.scp.txt'), text));
  await editor.tab('Problems');
  const [manual] = await Promise.all([
    editor.page.waitForEvent('popup'),
    editor.button('missing-action').click(),
  ]);
  await manual.locator('tr:target', { hasText: 'missing-action' }).waitFor();
  await editor.button('no-script').click();
  await manual.locator('tr:target', { hasText: 'no-script' }).waitFor();
});
