import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REAL_DATA, hasRealData } from '../support/data.ts';
import { cli, copyOf, openLiving, overlapsIn, useBrowser } from './editor.ts';

useBrowser();

async function open(folder, file) {
  const editor = await openLiving(folder, file);
  const { page } = editor;
  return {
    ...editor,
    box: (name) => page.locator(`[data-behavior="${name}"]`),
    active: () => editor.text('active-behavior'),
    async typeInto(label, text) {
      await editor.field(label).last().click();
      await page.keyboard.press('Control+a');
      await page.keyboard.insertText(text);
    },
    async breakOn(name) {
      await page.locator(`[data-behavior="${name}"]`).click();
      await editor.button('Toggle Breakpoint').click();
    },
    async pauseAtStart() {
      await editor.button('Go to Start').click();
      await expect.poll(() => editor.text('clock')).toBe('0:00.00');
    },
  };
}

async function entered(folder, ...args) {
  return (await cli(folder, 'simulate', ...args)).log.filter(({ type }) => type === 'enter');
}

it('reacts to the sandbox, and a kept scenario replays as it was watched', async () => {
  const folder = copyOf();
  const editor = await open(folder, 'mouse.scp');
  const { page } = editor;
  await expect.poll(editor.active).toBe('Explore › LookAround');
  await editor.field('Scrub the run').fill('60');
  await expect.poll(editor.active).toBe('Explore › Locomote');
  expect(await editor.text('queue')).toBe('1 run');
  expect(await overlapsIn(page, 'behavior-graph')).toEqual([]);

  await editor.button('Pick up').click();
  await expect.poll(editor.active).toBe('Explore › Dangling');
  expect(await editor.text('why')).toContain('pickedUp is true');
  await page.keyboard.press('Shift+ArrowRight');
  await expect.poll(editor.active).toBe('Explore › PlayDead');
  expect(await editor.text('clock')).toBe('1:03.00');
  await editor.button('Pick up').click();
  await editor.button('Next Frame').click();
  await expect.poll(editor.active).toBe('Explore › Locomote');

  await editor.button('Add threat').click();
  const [creature, threat] = ['creature', 'threat'].map((name) =>
    page.locator(`[data-piece=${name}] > :is(path, g)`),
  );
  const [x, y] = await editor.centreOf(creature);
  await editor.drag(await editor.centreOf(threat), [x + 20, y]);
  await editor.button('Next Frame').click();
  await expect.poll(editor.active).toMatch(/^Flee|^InMouseHole/);

  await editor.page.getByTitle('Edit scenario').click();
  await editor.field('Scenario name').fill('mine');
  await editor.button('Keep in project').click();
  await page.keyboard.press('Escape');
  await editor.save();
  const replayed = await entered(folder, 'mouse.scp', '--scenario', 'mine', '--ticks', '1264');
  expect(
    replayed.filter(({ name }) => /Dangling|Flee/.test(name)).map(({ tick, name }) => [tick, name]),
  ).toEqual([
    [60, 'Dangling'],
    [1260, 'PostDangling'],
    [expect.closeTo(1262, -0.5), 'Flee'],
  ]);

  await editor.field('Scrub the run').fill('59');
  await expect.poll(editor.active).toBe('Explore › Locomote');
});

it('breaks on a state and on an action, and shows what never played', async () => {
  const folder = copyOf();
  const editor = await open(folder, 'mouse.scp');
  const { page } = editor;
  await editor.pauseAtStart();
  await editor.breakOn('LookAround');
  await editor.button('Play').click();
  await editor.button('Play').waitFor();
  const { tick } = (await entered(folder, 'mouse.scp', '--ticks', '400')).find(
    ({ name }) => name === 'LookAround',
  );
  expect(await editor.field('Scrub the run').inputValue()).toBe(String(tick));
  await editor.button('Toggle Breakpoint').click();

  await page.locator('[data-edge-label="9>8"]').click();
  await editor.button('Toggle Breakpoint').click();
  await editor.button('Run to Breakpoint').click();
  await expect.poll(() => page.locator('.log-row.is-chosen').textContent()).toContain('lower nose');

  await editor.tab('Coverage');
  const states = page.getByRole('region', { name: 'Time in behavior states' });
  await expect.poll(() => states.textContent()).toMatch(/Locomote\d+\.\d%/);
  await states.getByRole('button', { name: '4 never' }).click();
  expect(await states.locator('.ref').allTextContents()).toEqual([
    'Flee',
    'Dangling',
    'PostDangling',
    'PlayDead',
  ]);
});

it('links the two graphs by selection', async () => {
  const editor = await open(copyOf(), 'mouse.scp');
  const { page } = editor;
  const litEdges = () =>
    page
      .locator('[data-testid=animation-graph] .edge.is-lit')
      .evaluateAll((edges) => edges.map((edge) => edge.dataset.edge));
  await editor.box('SniffingInterest').click();
  await expect.poll(async () => (await litEdges()).sort()).toEqual(['7>9', '9>8']);

  await editor.selectInOutline('actions', 14);
  await expect
    .poll(() =>
      page
        .locator('.behavior-node.is-lit')
        .evaluateAll((nodes) => nodes.map((node) => node.dataset.behavior)),
    )
    .toEqual(['LookAround']);
  expect(await page.getByRole('region', { name: 'Pushed by' }).textContent()).toContain(
    'LookAround through a call',
  );
});

it('builds a state machine with forms, and flags its mistakes', async () => {
  const folder = copyOf();
  writeFileSync(join(folder, 'bare.scp'), readFileSync(join(folder, 'mouse.scp')));
  const editor = await open(folder, 'bare.scp');
  const { page } = editor;
  await editor.button('Machine').click();
  await editor.field('New variable').fill('naps');
  await editor.button('Add number').click();
  await editor.button('Add Behavior State').click();
  await editor.enter('Name', 'Sleep');
  await editor.tab('Problems');
  await page.locator('[data-problem=never-entered]').waitFor();

  await editor.button('Add a push').click();
  await editor.pick('Pushed action', 14);
  await editor.button('Set a variable').click();
  await editor.field('Add a transition to').selectOption('Idle');
  await editor.typeInto('Condition', 'not nihgt');
  await page
    .getByRole('region', { name: 'Inspector' })
    .getByText('Did you mean "night"?')
    .waitFor();
  await page.locator('[data-problem=bad-condition]').waitFor();
  await editor.typeInto('Condition', 'not ni');
  await page.getByRole('option', { name: 'night' }).click();

  await editor.box('any').hover();
  const handle = page.locator('.react-flow__node', { has: editor.box('any') }).locator('.source');
  await editor.drag(await editor.centreOf(handle), await editor.centreOf(editor.box('Sleep')));
  await expect.poll(() => editor.field('Enters').inputValue()).toBe('Sleep');
  await editor.typeInto('Condition', 'night and naps < 1');
  await page.getByText('No problems.').waitFor();
  await editor.save();

  const { log } = await cli(folder, 'simulate', 'bare.scp', '--ticks', '40', '--set', 'night=true');
  expect(log.filter(({ type }) => type === 'enter').map(({ name }) => name)).toEqual([
    'Idle',
    'Sleep',
  ]);
  expect(log.findLast(({ type }) => type === 'action').action).toBe(14);

  await editor.box('Sleep').click();
  await page.keyboard.press('Delete');
  await editor.box('Sleep').waitFor({ state: 'detached' });
  await page.keyboard.press('Control+z');
  await editor.box('Sleep').waitFor();
});

it('shows who a chain asked, reorders it by dragging, and overrides an entry', async () => {
  const folder = copyOf();
  const editor = await open(folder, 'scavenger.segue.json');
  const { page } = editor;
  await editor.pauseAtStart();
  const asked = () =>
    page.locator('.was-asked').evaluateAll((nodes) => nodes.map((node) => node.dataset.behavior));
  await expect.poll(editor.active).toBe('wander › waiting');
  expect(await asked()).toEqual(['fight', 'aggression', 'scavenge', 'comment']);

  await editor.drag(
    await editor.centreOf(editor.box('wander')),
    await editor.centreOf(editor.box('aggression')),
  );
  await expect.poll(asked).toEqual(['fight']);
  await editor.box('wander').click();
  await page.getByText('Inherited from monster').waitFor();
  await editor.typeInto('Delay', '0.5');
  await expect.poll(() => editor.box('wander').textContent()).toContain('2 · override');
  await editor.save();

  const { log } = await cli(folder, 'simulate', 'scavenger.segue.json', '--ticks', '20');
  expect(log.find(({ type, name }) => type === 'action' && name === 'walk').tick).toBe(10);
  const { chains } = JSON.parse(readFileSync(join(folder, 'scavenger.segue.json'), 'utf8')).behavior
    .brain;
  expect(chains[0].entries.at(-1)).toMatchObject({ name: 'wander', delay: 'wanderSpeed' });
  await page.reload();
  await expect.poll(() => editor.box('wander').textContent()).toContain('2 · override');
});

it('feeds a hungry animal on the cue of its bite, and exchanges presets', async () => {
  const folder = copyOf();
  const editor = await open(folder, 'forager.segue.json');
  const { page } = editor;
  await editor.pauseAtStart();
  await editor.field('hunger').fill('0.9');
  await expect.poll(editor.active).toBe('search_food');
  await editor.field('Speed').selectOption('4');
  await editor.button('Play').click();
  await page
    .locator('[data-log=deed]', { hasText: 'token 1 counts for 0.2: its cue was raised' })
    .click();
  await expect.poll(() => editor.text('stage-frame')).toBe('frame 339');

  await editor.button('Settings and Variables').click();
  await editor.enter('Walk speed', 50);
  await page.getByRole('region', { name: 'Movement' }).locator('.error-text').waitFor();
  await editor.enter('Walk speed', 1.5);
  await page.getByTitle('Export Animal Preset…').click();
  await editor.button('Export…').click();
  await editor.button('Choose').click();
  await page.getByText(/^Wrote 1 file/).waitFor();
  expect(JSON.parse(readFileSync(join(folder, 'field_mouse.animal.json'), 'utf8'))).toMatchObject({
    id: 'field mouse',
    config: { walkSpeed: 1.5 },
  });

  writeFileSync(
    join(folder, 'in.json'),
    '[{ "id": "deer", "config": {} }, { "id": "wolf", "config": { "diet": "carnivore" } }]',
  );
  await editor.button('Import').click();
  await editor.choosePath('in.json');
  await editor.button('wolf').click();
  await expect.poll(() => editor.field('Diet').inputValue()).toBe('carnivore');

  // This animal has the default radii, and the new threat is near enough to alarm it.
  await editor.button('Add threat').click();
  await expect
    .poll(() => page.locator('[data-piece=threat] .reach-ring').getAttribute('r'))
    .toBe('20');
});

it.skipIf(!hasRealData)('brings the real mouse to life from the template', async () => {
  const folder = copyOf(join(REAL_DATA, 'petz/mouse'));
  const editor = await open(folder, 'MOUSE.scp');
  await editor.button('Mouse template').click();
  await expect.poll(() => editor.node(7).textContent()).toContain('running');
  await expect.poll(editor.active).toMatch(/^Explore/);
  await expect.poll(editor.creaturePixels).toBeGreaterThan(1000);
  await editor.save();
  expect(
    readFileSync(join(folder, 'MOUSE.scp')).equals(
      readFileSync(join(REAL_DATA, 'petz/mouse/MOUSE.scp')),
    ),
  ).toBe(true);
  expect((await cli(folder, 'check', 'MOUSE.scp')).problems).toEqual([]);
});

it('undoes sandbox gestures and edits in the order made, and guards scenarios', async () => {
  const editor = await open(copyOf(), 'mouse.scp');
  const { page } = editor;
  const changes = () => editor.page.getByTitle('Edit scenario').textContent();
  await editor.pauseAtStart();
  await editor.breakOn('LookAround');
  await editor.enter('Name', 'Gaze');
  await editor.button('Night').click();
  const food = await editor.centreOf(page.locator('[data-piece=food] > circle'));
  await editor.drag(food, [food[0] + 30, food[1] - 10]);
  await expect.poll(changes).toBe('2 changesnot kept');
  await page.keyboard.press('Control+z');
  await expect.poll(changes).toBe('1 changenot kept');

  await editor.page.getByTitle('Edit scenario').click();
  await editor.field('Scenario name').fill('A fright, then picked up');
  expect(await editor.button('Keep in project').isDisabled()).toBe(true);
  await page.keyboard.press('Escape');
  await editor.field('Scenario').selectOption({ index: 1 });
  await editor.button('Cancel').click();
  expect(await changes()).toBe('1 changenot kept');

  await editor.button('Run to Breakpoint').click();
  await expect.poll(editor.active).toBe('Explore › Gaze');
  await editor.button('Undo Sandbox change').click();
  await editor.button('Undo Rename').click();
  await expect.poll(editor.active).toBe('Explore › LookAround');
});
