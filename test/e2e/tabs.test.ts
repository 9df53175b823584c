import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/data.ts';
import { cli, copyOf, openEditor, openLiving, useBrowser } from './editor.ts';

useBrowser();

const PET = join('hoglet', 'models', 'hoglet.pet.yml');

/** The sample mouse, a twin of its SCP, the pup and the hoglet. */
function menagerie() {
  const folder = copyOf();
  cpSync(join(folder, 'mouse.scp'), join(folder, 'twin.scp'));
  for (const name of ['pup', 'hoglet'])
    cpSync(join(REPOSITORY, 'samples', name), join(folder, name), { recursive: true });
  return folder;
}

function tabsOf({ page }) {
  const tabs = page.getByRole('navigation', { name: 'Open files' });
  return {
    names: () => tabs.locator('.file-tab').allTextContents(),
    show: (name) => tabs.getByText(name, { exact: true }).click(),
  };
}

async function withTwins() {
  const folder = menagerie();
  const editor = await openLiving(folder, 'mouse.scp', 'twin.scp');
  const tabs = tabsOf(editor);
  await expect.poll(tabs.names).toHaveLength(2);
  await expect.poll(() => editor.text('file-title')).toBe('mouse.scp');
  return { folder, editor, tabs };
}

const statesIn = async (folder, name) => (await cli(folder, 'inspect', name)).states;

it('opens three files in three tabs, each as its kind, and again after a reload', async () => {
  const folder = menagerie();
  const editor = await openLiving(folder, 'mouse.scp', join('pup', 'pup.glb'), PET);
  const { names, show } = tabsOf(editor);
  const all = ['mouse.scp', 'pup.glb', 'hoglet.pet.yml'];
  await expect.poll(names).toEqual(all);
  await expect.poll(() => editor.text('file-title')).toBe('mouse.scp');
  await expect.poll(() => editor.text('totals')).toContain('44 actions');
  for (const name of ['hoglet.pet.yml', 'pup.glb']) {
    await editor.press('Control+Shift+F6');
    await expect.poll(() => editor.text('file-title')).toBe(name);
    await expect.poll(editor.creaturePixels).toBeGreaterThan(1000);
  }
  await editor.page.reload();
  await expect.poll(names).toEqual(all);
  await expect.poll(() => editor.text('file-title')).toBe('pup.glb');

  await editor.open(join(folder, 'mouse.scp'));
  expect(await names()).toEqual(all);
  await show('hoglet.pet.yml');
  await editor.button('Close pup.glb').click();
  await editor.menu('File', 'Close');
  await expect.poll(names).toEqual(['mouse.scp']);
  await expect.poll(editor.creaturePixels).toBeGreaterThan(1000);
});

it('tells files of one name apart by their folders', async () => {
  const folder = menagerie();
  for (const game of ['Petz 3', 'Petz 4'])
    cpSync(join(folder, 'twin.scp'), join(folder, game, 'Catz', 'twin.scp'));
  const editor = await openEditor(folder, 'mouse.scp', join('Petz 3', 'Catz', 'twin.scp'));
  const { names } = tabsOf(editor);
  await expect.poll(names).toEqual(['mouse.scp', 'twin.scp']);
  await editor.menu('File', 'Save As…');
  await editor.choosePath(join(folder, 'Petz 4', 'Catz', 'twin.scp'));
  await editor.button('Replace').click();
  await expect.poll(names).toEqual(['twin.scpin Petz 4', 'twin.scpin Petz 3']);
  cpSync(join(folder, 'twin.scp'), join(folder, 'Petz 4', 'Dogz', 'twin.scp'));
  await editor.open(join(folder, 'Petz 4', 'Dogz', 'twin.scp'));
  await expect
    .poll(names)
    .toEqual(['twin.scpin Petz 4 › Catz', 'twin.scpin Petz 3 › Catz', 'twin.scpin Dogz']);
});

it('keeps each tab’s edits, undo and unsaved mark apart, and copies between them', async () => {
  const { folder, editor, tabs } = await withTwins();
  const before = await statesIn(folder, 'twin.scp');
  await editor.selectInOutline('states', 7);
  // Still being typed when the other tab is shown.
  await editor.field('Name').fill('sprinting');
  await editor.press('Control+F6');
  await expect.poll(tabs.names).toEqual(['mouse.scpunsaved', 'twin.scp']);
  expect(await editor.button('Undo').isDisabled()).toBe(true);

  await tabs.show('mouse.scp');
  expect(await editor.field('Name').inputValue()).toBe('sprinting');
  await editor.press('Control+c');
  await tabs.show('twin.scp');
  await editor.press('Control+v');
  await editor.node(before).getByText('sprinting').waitFor();
  await tabs.show('mouse.scp');
  await editor.press('Control+z');
  await expect.poll(tabs.names).toEqual(['mouse.scp', 'twin.scpunsaved']);

  await editor.button('Close twin.scp').click();
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(tabs.names).toEqual(['mouse.scp']);
  expect([await statesIn(folder, 'mouse.scp'), await statesIn(folder, 'twin.scp')]).toEqual([
    before,
    before + 1,
  ]);
});

it('finishes a save in its own tab when another is shown meanwhile', async () => {
  const { folder, editor, tabs } = await withTwins();
  const twin = readFileSync(join(folder, 'twin.scp'));
  await editor.menu('Edit', 'Add State');
  let held;
  await editor.page.route('**/files/save', (route) => (held = route), { times: 1 });
  await editor.press('Control+s');
  await expect.poll(() => held).toBeDefined();
  await tabs.show('twin.scp');
  await editor.menu('Edit', 'Add State');
  const answered = editor.page.waitForResponse('**/files/save');
  await held.continue();
  await (await answered).finished();
  await editor.nextFrames();
  expect(await editor.text('file-title')).toBe('twin.scpunsaved');
  expect(readFileSync(join(folder, 'twin.scp')).equals(twin)).toBe(true);

  await tabs.show('mouse.scp');
  await expect.poll(tabs.names).toEqual(['mouse.scp', 'twin.scpunsaved']);
  await editor.menu('File', 'Save All');
  await expect.poll(tabs.names).toEqual(['mouse.scp', 'twin.scp']);
  expect(await statesIn(folder, 'twin.scp')).toBe(await statesIn(folder, 'mouse.scp'));
});

it('offers the edits of every tab after a crash, and none while they are open', async () => {
  const { folder, editor, tabs } = await withTwins();
  for (const name of ['twin.scp', 'mouse.scp']) {
    await tabs.show(name);
    const kept = editor.page.waitForResponse('**/recovery/keep');
    await editor.menu('Edit', 'Add State');
    await kept;
  }
  const beside = await openEditor(folder);
  expect(await beside.button('Restore').count()).toBe(0);
  await editor.server.kill();

  const next = await openEditor(folder);
  for (const left of [1, 0]) {
    // Twice, as an impatient user does.
    await next
      .button('Restore')
      .first()
      .evaluate((button) => [button.click(), button.click()]);
    await expect.poll(() => next.button('Restore').count()).toBe(left);
  }
  expect(await next.page.getByRole('dialog').count()).toBe(0);
  expect(await tabsOf(next).names()).toEqual(['mouse.scpunsaved', 'twin.scpunsaved']);
});

it('notices what changed on disk while a tab was hidden, and opens the files beside a broken one', async () => {
  const folder = menagerie();
  const bytes = readFileSync(join(folder, 'mouse.scp'));
  writeFileSync(join(folder, 'cut.scp'), bytes.subarray(0, 500));
  const editor = await openLiving(folder, 'mouse.scp', 'cut.scp', 'twin.scp');
  const tabs = tabsOf(editor);
  await editor.page.getByText(/cut\.scp: byte 78/).waitFor();
  expect(await tabs.names()).toEqual(['mouse.scp', 'twin.scp']);

  writeFileSync(join(folder, 'twin.scp'), Buffer.concat([bytes, Buffer.from('more')]));
  await tabs.show('twin.scp');
  await editor.button('Reload').click();
  await editor.button('Reload').waitFor({ state: 'detached' });
  expect(await tabs.names()).toEqual(['mouse.scp', 'twin.scp']);
});

it('keeps a graph’s zoom, and does not save as a file that another tab has', async () => {
  const { folder, editor, tabs } = await withTwins();
  await tabs.show('twin.scp');
  const view = () =>
    editor.page
      .locator('[data-testid=animation-graph] .react-flow__viewport')
      .getAttribute('style');
  await editor.page.mouse.move(...(await editor.centreOf(editor.node(7))));
  const fitted = await view();
  await editor.page.mouse.wheel(0, -300);
  await expect.poll(view).not.toBe(fitted);
  const zoomed = await view();
  await tabs.show('mouse.scp');
  await editor.menu('File', 'Save As…');
  await editor.choosePath(join(folder, 'twin.scp'));
  await editor.button('Replace').click();
  await editor.page.getByText('twin.scp: it is open in another tab').waitFor();
  await tabs.show('twin.scp');
  await expect.poll(view).toBe(zoomed);
});

it('shows every tab in a narrow window, and closes a pet’s copy once it is saved', async () => {
  const folder = menagerie();
  const editor = await openLiving(folder, join('pup', 'pup.glb'), 'mouse.scp', 'twin.scp');
  const { names } = tabsOf(editor);
  await editor.page.setViewportSize({ width: 1024, height: 700 });
  await expect.poll(names).toHaveLength(3);
  await expect.poll(() => editor.text('file-title')).toBe('pup.glb');
  const isCut = (strip) => strip.scrollWidth > strip.clientWidth || strip.clientWidth < 900;
  expect(await editor.page.locator('.file-tabs').evaluate(isCut)).toBe(false);

  await editor.menu('Help', 'Open Sample: Hoglet');
  await editor.enter('Health', 12);
  await editor.button('Close hoglet.pet.yml').click();
  await editor.page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  mkdirSync(join(folder, 'copy'));
  await editor.choosePath(join(folder, 'copy'));
  await expect.poll(names).toHaveLength(3);
  expect(readFileSync(join(folder, 'copy', 'models', 'hoglet.pet.yml'), 'utf8')).toContain(
    'health: 12',
  );
});
