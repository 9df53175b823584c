import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cli, copyOf, openEditor, openLiving, useBrowser } from './editor.ts';

useBrowser();

/** Only keys, and what a user of keys can tell: where the focus is. */
function keysOf(editor) {
  const { page, press } = editor;
  const focused = (read) => page.locator(':focus').evaluate(read);
  async function pressUntil(key, selector) {
    for (let presses = 0; presses < 40; presses++) {
      await press(key);
      if (await page.locator(`${selector}:focus-visible`).count()) return;
    }
    throw new Error(`${key} never reaches ${selector}`);
  }
  return {
    press,
    pressUntil,
    type: (text) => page.keyboard.type(text),
    goToPanel: (name) => pressUntil('F6', `[aria-label="${name}"] `),
    node: () => focused((element) => element.dataset.id),
    async command(name) {
      await press('Control+k');
      await page.getByPlaceholder('Type a command').waitFor();
      await page.keyboard.type(name);
      await press('Enter');
    },
  };
}

it('builds in both graphs, previews and saves, with no pointer', async () => {
  const folder = copyOf();
  const editor = await openLiving(folder, 'mouse.scp');
  const { page } = editor;
  const { press, pressUntil, type, goToPanel, node, command } = keysOf(editor);
  const project = (name) => JSON.parse(readFileSync(join(folder, `${name}.segue.json`), 'utf8'));
  const before = project('mouse');
  await editor.node(9).waitFor();

  await goToPanel('Animation graph');
  await press('ArrowDown');
  expect(await node()).toBe('9');
  await press('ArrowRight', 'Enter', 'ArrowLeft', 'ArrowLeft', 'Enter');
  await expect.poll(() => editor.track('Push')).toEqual([2, 15]);
  await press('Shift+ArrowDown', 'c', 'ArrowRight', 'ArrowRight');
  await page.getByText(/^Connecting from .*4/).waitFor();
  await press('Enter');
  await editor.field('Script text').waitFor();
  await goToPanel('Inspector');
  await pressUntil('Tab', '.cm-content');
  await press('Control+a');
  await type('frames 234..236');
  await expect.poll(async () => (await editor.track('Push')).at(-1)).toBe(44);

  await goToPanel('Dock');
  await pressUntil('Tab', '[aria-label=Timeline]');
  await press('Home', 'ArrowDown');
  await expect.poll(() => editor.text('stage-frame')).toBe('frame 95');
  await page.getByRole('heading', { name: 'Action 15' }).waitFor();
  await goToPanel('Stage');
  const picture = await editor.picture();
  await press('ArrowLeft');
  await expect.poll(editor.picture).not.toBe(picture);
  expect(await editor.text('stage-frame')).toBe('frame 95');

  await goToPanel('Behavior graph');
  const from = await node();
  await press('Shift+ArrowUp', 'e');
  await page
    .locator('[data-testid=behavior-graph] .edge.is-selected')
    .waitFor({ state: 'attached' });
  await press('c', 'ArrowRight');
  const to = await node();
  await press('Enter', 'F1');
  await type('enlarge beh');
  expect(await page.locator('.shortcut-sheet kbd').allTextContents()).toEqual(['Shift+G']);
  await press('Escape');
  await expect.poll(node).toBe(to);
  await press('Shift+G');
  await editor.node(9).waitFor({ state: 'hidden' });
  await press('Shift+G');
  await editor.node(9).waitFor();
  await press('Control+s');
  await page.getByText(/^Saved /).waitFor();

  const { played, state } = await cli(folder, 'trace', 'mouse.scp', '--from', '4', '--push', '44');
  expect(played).toMatchObject([{ action: 44, frames: [234, 235, 236] }]);
  expect(state).toBe(7);
  const { states, behavior } = project('mouse');
  const heightOf = ({ brain }) => brain.states.find(({ name }) => name === from).position[1];
  expect(states[4].position[1]).toBe(before.states[4].position[1] + 20);
  expect(heightOf(behavior)).toBe(heightOf(before.behavior) - 20);
  expect(behavior.brain.transitions.at(-1)).toMatchObject({ from, to });

  await command('open sample: scavenger');
  await page.getByText(/^Priority chain/).waitFor();
  await goToPanel('Behavior graph');
  const firstAsked = await node();
  await press('Shift+ArrowRight');
  expect(await page.locator(`[data-behavior="${firstAsked}"] .row .badge`).textContent()).toMatch(
    /^2/,
  );
  expect(await node()).toBe(firstAsked);
});

it('keeps Alt from the menu bar after a drag, and only then', async () => {
  const { page, drag } = await openEditor(copyOf(), 'mouse.scp');
  await page.evaluate(() => {
    window.wasKept = [];
    addEventListener('keyup', (event) => window.wasKept.push(event.defaultPrevented));
  });
  await page.keyboard.down('Alt');
  await drag([1200, 200], [1240, 200]);
  await page.keyboard.up('Alt');
  await page.keyboard.press('Alt');
  expect(await page.evaluate(() => window.wasKept)).toEqual([true, false]);
});

it('does things in the order that they were asked for, on a busy machine too', async () => {
  const folder = copyOf();
  const editor = await openEditor(folder, 'mouse.scp');
  const { press, type, command } = keysOf(editor);
  const before = await cli(folder, 'inspect', 'mouse.scp');
  async function expectSaved(states, actions) {
    await editor.save();
    expect(await cli(folder, 'inspect', 'mouse.scp')).toMatchObject({
      states: before.states + states,
      actions: before.actions + actions,
    });
  }
  // A busy browser puts off its timers for as long as there are keys and clicks to hand over.
  await editor.page.evaluate(() => {
    const onTime = setTimeout;
    window.setTimeout = (work, wait = 0) => onTime(work, wait + 1000);
  });

  await editor.connect(9, 9);
  await expectSaved(0, 1);
  await editor.page.getByRole('heading', { name: `Action ${before.actions}` }).waitFor();
  await editor.page.locator('[data-testid=animation-graph] [data-id="7"]').press('Enter');
  await editor.page.getByRole('heading', { name: 'State 7' }).waitFor();
  await editor.menu('Edit', 'Add State');
  await expectSaved(1, 1);
  await command('add state');
  // As shortcuts, these letters would add a state and an action.
  await type('nap');
  await press('Enter');
  await editor
    .node(before.states + 1)
    .getByText('nap')
    .waitFor();
  await expectSaved(2, 1);
});
