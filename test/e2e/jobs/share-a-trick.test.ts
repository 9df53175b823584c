import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { REAL_DATA, REPOSITORY, SAMPLE_FOLDER, hasRealData } from '../../support/data.ts';
import { ORANGE_SHORTHAIR, creatureResources, put } from '../../support/install.ts';
import { cli, copyOf, openEditor, tempFolder, useBrowser } from '../editor.ts';

useBrowser();

const BREEDS = [
  {
    source: join(REPOSITORY, 'samples/dormouse/Dormouse.cat'),
    species: SAMPLE_FOLDER,
    wash: 14,
    called: /14 upright · paw to mouth/,
    other: [190, 193],
    isPresent: true,
  },
  {
    source: ORANGE_SHORTHAIR,
    species: join(REAL_DATA, 'petz/cat'),
    wash: 680,
    called: /680 sitting · .*lickgroom/,
    other: [80, 92],
    isPresent: hasRealData,
  },
];

const textsOn = ({ page }, track) =>
  page.locator(`[data-track="${track}"] .block`).allTextContents();

async function installed({ source, species }) {
  const home = tempFolder();
  const copy = (name) => put(join(home, 'Petz/Resource/Catz', name), readFileSync(source));
  const [breed, fresh] = [copy(basename(source)), copy('Fresh.cat')];
  put(join(home, 'Petz/Resource/Rez.dll'), createContainer(creatureResources(species)));
  await cli(home, 'games', 'add', join(home, 'Petz'));
  const editor = await openEditor(home, breed);
  await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
  return { home, fresh, editor, page: editor.page };
}

async function exportTrick(editor, name, path, frames) {
  await editor.button('Add motion').click();
  const dialog = editor.page.getByRole('dialog');
  await dialog.getByPlaceholder('Optional').fill(name);
  for (const [index, frame] of (frames ?? []).entries()) {
    await dialog.getByRole('spinbutton').nth(index).fill(String(frame));
    await editor.press('Tab');
  }
  expect(await editor.text('host-reach')).toMatch(/Called by|only the game’s own code/);
  await dialog.getByRole('button', { name: 'Add motion' }).click();
  await editor.menu('Edit', 'Export Patch…');
  await editor.field('Title').fill(name);
  await editor.button('Export…').click();
  await editor.choosePath(path);
  await editor.page.getByText(`Wrote ${basename(path)}.`).waitFor();
  await editor.menu('Edit', /^Undo/);
}

for (const breed of BREEDS) {
  const name = basename(breed.source);
  it.skipIf(!breed.isPresent)(
    `finds a wash in ${name}, and plays two modders’ tricks on a fresh copy`,
    async () => {
      const { home, fresh, editor, page } = await installed(breed);
      await editor.field('Search').fill('lick');
      await page.locator(`[data-row="actions ${breed.wash}"]`).click();
      await expect.poll(async () => (await textsOn(editor, 'Push')).join()).toMatch(breed.called);

      const patches = ['flop', 'wriggle'].map((title) => join(home, `${title}.patch.yml`));
      await exportTrick(editor, 'flop', patches[0]);
      await exportTrick(editor, 'wriggle', patches[1], breed.other);
      const [one, other] = patches.map((path) => readFileSync(path, 'utf8'));
      expect(one.match(/- id: \d+/g)).toEqual(other.match(/- id: \d+/g));
      expect(one.split('\n').length).toBeLessThan(45);

      await editor.menu('File', 'Open…');
      await editor.choosePath(fresh);
      await expect.poll(() => editor.text('file-title')).toContain('Fresh.cat');
      for (const path of patches) {
        await editor.menu('Edit', 'Apply Patch…');
        await editor.choosePath(path);
        expect((await editor.field('What it does').textContent()).includes('for its author')).toBe(
          path === patches[1],
        );
        await editor.button('Apply').click();
        await expect
          .poll(async () => (await textsOn(editor, 'Calls')).join())
          .toContain(`${basename(path, '.patch.yml')} loop`);
      }
      await editor.save();
      const { actions } = await cli(home, 'diff', breed.source, fresh);
      expect(actions.added).toHaveLength(6);
      await editor.pick('Action to push', 'flop loop');
      await expect.poll(async () => (await textsOn(editor, 'Push')).join()).toContain('flop loop');

      await editor.menu('Edit', 'Apply Patch…');
      await editor.choosePath(patches[0]);
      await page.getByText('“flop” is already applied.').waitFor();
      await editor.button('Take it out…').click();
      await editor.button('Take out').click();
      await editor.menu('Edit', 'Undo Take out flop');
      await expect.poll(() => editor.text('file-title')).not.toContain('unsaved');
    },
    90_000,
  );
}

it('names actions one after another in the gallery, and finds the names in another breed and in a pack', async () => {
  const { home, fresh, editor, page } = await installed(BREEDS[0]);
  await page.getByRole('radio', { name: 'Overview' }).click();
  await editor.button('Open upright').click();
  await page.locator('.pose-node').first().click();
  await page.getByRole('heading', { name: 'State 2' }).waitFor();

  await page.getByRole('radio', { name: 'Gallery' }).click();
  const picture = () =>
    page.locator('[data-tile="1"] canvas').evaluate((canvas) => canvas.toDataURL());
  const seen = new Set();
  await expect.poll(async () => seen.add(await picture()).size).toBeGreaterThan(2);
  await editor.field('Name of action 0').click();
  await page.keyboard.type('parade\ndash\nhalt\n');
  await editor.field('Filter by tag').selectOption('paw to mouth');
  await expect.poll(() => page.locator('[data-tile="1"]').count()).toBe(0);
  await editor.save();
  const pack = join(home, 'mouse.names.yml');
  await editor.menu('Edit', 'Export Names…');
  await editor.choosePath(pack);
  await page.getByText('Wrote mouse.names.yml.').waitFor();

  await editor.menu('File', 'Open…');
  await editor.choosePath(fresh);
  await page.getByText(/^Found 3 names/).waitFor();
  expect(await editor.text('file-title')).not.toContain('unsaved');
  writeFileSync(pack, readFileSync(pack, 'utf8').replace('dash', 'scurry'));
  await editor.menu('Edit', 'Import Names…');
  await editor.choosePath(pack);
  await page.getByLabel('The name of action 1: “scurry” (yours: dash)').click();
  await editor.button('Import').click();
  await editor.field('Search').fill('scurry');
  await page.locator('[data-row="actions 1"]').waitFor();
});

it('plays a dialog on two pets, and finds an edit that leaves both waiting', async () => {
  const folder = copyOf();
  const path = join(folder, 'talk.scp.txt');
  await cli(folder, 'convert', 'mouse.scp', path);
  const talker = (id, role, lines) =>
    `action ${id} from 9 to 9\n  dialogRole ${role}\n  dialogTurns 2\n  script\n    ${lines.join('\n    ')}\n`;
  const talk =
    talker(90, 0, ['play 21 3', 'doneTalking', 'listen', '  play 7']) +
    talker(91, 1, ['listen', '  play 16', 'play 10 2', 'doneTalking']);
  writeFileSync(path, `${readFileSync(path, 'utf8')}\n${talk}`);
  const editor = await openEditor(folder, path);
  await editor.selectInOutline('actions', 90);
  await expect
    .poll(async () => [await textsOn(editor, 'This pet'), await textsOn(editor, 'Partner')])
    .toEqual([
      ['acts', 'waits'],
      ['waits', 'acts'],
    ]);
  await editor.page.getByText(/pairing is inferred/).waitFor();
  await editor.typeScript('listen\n  play 7');
  await editor.tab('Problems');
  await editor.page.getByText(/leave both pets waiting/).waitFor();
});
