import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Store } from '../../main/store/store.ts';
import { diffControllers } from '../../engine/controller/diff.ts';
import { describeRouteChanges } from '../../engine/controller/effects.ts';
import { NEW_ENVELOPE } from '../../formats/scp/envelope.ts';
import { writeScp } from '../../formats/scp/write.ts';
import { PUP } from '../support/gltf.ts';
import { catSized, multiplied } from '../support/large-controllers.ts';
import { closeFile, countWebGlObjects, openFile } from '../support/opening.ts';
import { copyOf, openEditor, tempFolder, useBrowser } from './editor.ts';

useBrowser();

it('compares a large graph’s routes in the background, and counts those that it does not list', async () => {
  const [folder, controller] = [tempFolder(), multiplied(catSized(), 3)];
  writeFileSync(join(folder, 'big.scp'), writeScp({ controller, envelope: NEW_ENVELOPE }));
  const bridge = controller.actions.find(({ from, to, flagged }) => flagged && to - from === 227);
  const actions = controller.actions.map((one) =>
    one === bridge ? { ...one, flagged: false } : one,
  );
  const expected = describeRouteChanges(
    diffControllers(controller, { ...controller, actions }, 'flagged'),
  );

  const editor = await openEditor(folder, 'big.scp');
  await editor.tab('Problems');
  await editor.page.locator('[data-problem=long-route]').waitFor();
  await editor.selectInOutline('actions', bridge.id);
  await editor.field('Transition flag').uncheck();
  await editor.page.locator('[data-problem=unflagged-only]').waitFor();
  expect(await editor.text('last-effect')).toContain(expected);
  await editor.tab('Changes');
  await editor.page.getByText('The first 5,000 routes are listed.').waitFor();
});

it('shows a state that is added to a large graph, though the route lies elsewhere', async () => {
  const [folder, controller] = [tempFolder(), catSized()];
  writeFileSync(join(folder, 'big.scp'), writeScp({ controller, envelope: NEW_ENVELOPE }));
  const editor = await openEditor(folder, 'big.scp');
  await editor.page.locator('.edge-label.is-lit').first().waitFor();
  await editor.menu('Edit', 'Add State');
  await editor.page.getByTestId('last-effect').waitFor();
  await editor.nextFrames();
  await editor.node(controller.stateCount).waitFor();
  await editor.page.getByRole('radio', { name: `Around ${controller.stateCount}` }).waitFor();
});

describe('a large file’s unsaved edits are kept', () => {
  async function editingLargeFile() {
    const [folder, controller] = [tempFolder(), catSized()];
    writeFileSync(join(folder, 'big.scp'), writeScp({ controller, envelope: NEW_ENVELOPE }));
    const { id } = controller.actions[5];
    const { page, server, selectInOutline } = await openEditor(folder, 'big.scp');
    await selectInOutline('actions', id);
    async function expectRecovered(script: string) {
      await server.kill();
      const editor = await openEditor(folder);
      await editor.button('Restore').click();
      await editor.selectInOutline('actions', id);
      await expect.poll(editor.script).toBe(script);
    }
    return { page, folder, expectRecovered };
  }

  it('as they are made', async () => {
    const { page, expectRecovered } = await editingLargeFile();
    for (const script of ['frames 60..66', 'frames 70..77']) {
      const kept = page.waitForResponse('**/recovery/keep');
      await page.getByLabel('Script text').fill(script);
      await kept;
    }
    await expectRecovered('frames 70..77');
  });

  it('when the window closes at once', async () => {
    const { page, folder, expectRecovered } = await editingLargeFile();
    await page.getByLabel('Script text').click();
    await page.getByLabel('Script text').fill('frames 70..77');
    const [asked, closed] = [page.waitForEvent('dialog'), page.waitForEvent('close')];
    await page.close({ runBeforeUnload: true });
    // The edits have to arrive while the browser's question is still being read.
    const store = new Store(join(folder, '.segue-home'));
    onTestFinished(() => store.close());
    await expect.poll(() => store.recoveries()).toHaveLength(1);
    await (await asked).accept();
    await closed;
    await expectRecovered('frames 70..77');
  });
});

it('frees a model’s WebGL objects when it is closed', async () => {
  const { page } = await openEditor(tempFolder());
  await page.evaluate(countWebGlObjects);
  const objects = () => page.evaluate('window.webGlObjects.size');
  const counts = [];
  for (let turn = 0; turn < 2; turn++) {
    await closeFile(page);
    await openFile(page, PUP);
    counts.push(await objects());
  }
  expect(counts[1]).toBe(counts[0]);
  await closeFile(page);
  await expect.poll(objects).toBeLessThan(counts[0]);
});

it('lets no slow opening replace the file that was opened after it', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await editor.page.route('**/files/open', async (route) => {
    if (route.request().postData().includes('forager')) await released;
    await route.continue();
  });
  await editor.menu('File', 'Open…');
  await editor.choosePath('forager.segue.json');
  await editor.menu('File', 'Open…');
  await editor.choosePath('scavenger.segue.json');
  await expect.poll(() => editor.text('file-title')).toContain('scavenger');
  const answered = editor.page.waitForResponse('**/files/open');
  release();
  await (await answered).finished();
  await editor.button('Close forager.segue.json').waitFor();
  await editor.tab('Problems');
  expect(await editor.text('file-title')).toContain('scavenger');
});
