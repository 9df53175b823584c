import { join } from 'node:path';
import axe from 'axe-core';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/data.ts';
import { hogletFolder } from '../support/plugin-folder.ts';
import { copyOf, folderWith, openLiving, useBrowser } from './editor.ts';

useBrowser();

/** Each test runs every rule twice on dozens of views. */
const PATIENT = { timeout: 300_000 };
const [DOCK, INSPECTOR] = ['[aria-label=Dock]', '[aria-label=Inspector]'];
const DIALOG = '[role=dialog]';

async function openAudited(folder, file) {
  const editor = await openLiving(folder, file);
  const { page } = editor;
  await page.setViewportSize({ width: 1280, height: 720 });
  // The CSP forbids a script tag.
  await page.evaluate(axe.source);

  /** Runs every rule on what has just appeared, in both themes. */
  async function audit(view, scope = 'html') {
    await page.locator(scope).first().waitFor();
    const found = await page.evaluate(async (scope) => {
      const lines = [];
      for (const theme of ['light', 'dark']) {
        document.documentElement.dataset.theme = theme;
        await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
        const { violations } = await window.axe.run(scope, { resultTypes: ['violations'] });
        for (const { id, impact, nodes } of violations)
          if (impact === 'serious' || impact === 'critical')
            lines.push(`${theme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      }
      return lines;
    }, scope);
    expect.soft(found, view).toEqual([]);
  }

  return {
    ...editor,
    audit,
    async auditTabs() {
      for (const tab of await page.locator(`${DOCK} [role=tab]`).all()) {
        await tab.click();
        await audit(await tab.textContent(), DOCK);
      }
    },
    /** Opens a dialog or a popover by a control's name, or by a menu and its item. */
    async auditDialog(...way) {
      await (way.length === 1
        ? editor.button(way[0]).or(editor.field(way[0])).click()
        : editor.menu(...way));
      await audit(way.join(' '), DIALOG);
      await editor.press('Escape');
      await page.locator(DIALOG).waitFor({ state: 'hidden' });
    },
    async auditBehavior(name) {
      await page
        .locator(`.behavior-node${name ? `[data-behavior=${name}]` : ''}`)
        .first()
        .click();
      await audit(`behavior ${name}`, `${INSPECTOR}, [aria-label="Behavior graph"]`);
    },
  };
}

it('finds nothing serious around an SCP, its behaviors and a breed', PATIENT, async () => {
  const editor = await openAudited(copyOf(), 'mouse.scp');
  const { page, audit, auditDialog, auditBehavior } = editor;
  await page.locator('.is-active[data-behavior=Explore]').waitFor();
  await editor.button('Pause').click();
  await audit('the living mouse');
  await auditBehavior('LookAround');
  await editor.press('e');
  await audit('a transition', INSPECTOR);
  await editor.tab('Coverage');
  await audit('coverage', DOCK);
  await editor.tab('Debugger');
  await auditDialog('Edit scenario: 0 changes');

  await editor.selectInOutline('states', 9);
  await audit('a state', INSPECTOR);
  await editor.selectInOutline('actions', 2);
  await editor.pick('Starts in', 1);
  await editor.save();
  await editor.pick('Action to push', 29);
  await editor.typeScript('frames 190..');
  await page.getByTestId('script-fault').waitFor();
  await editor.menu('Preview', /^Go to Start/);
  await audit('a route, and an edited action');
  await editor.auditTabs();
  for (const name of ['From state', 'Options', 'Look', 'Add motion', 'All Commands…'])
    await auditDialog(name);
  await auditDialog('Help', 'Keyboard Shortcuts');
  await auditDialog('File', 'Open…');
  await auditDialog('File', 'Game Folders…');
  await auditDialog('File', 'Close');
  for (const menu of await page.getByRole('menubar').getByRole('menuitem').all()) {
    await menu.click();
    await audit(await menu.textContent(), '[role=menu], [role=menubar]');
    await editor.press('Escape');
  }
  await editor.button('Discard text').click();
  await editor.save();

  for (const sample of ['Scavenger', 'Forager']) {
    await editor.menu('Help', `Open Sample: ${sample}`);
    await page.getByTestId('file-title').getByText(sample).waitFor();
    await editor.button('Pause').click();
    await auditBehavior();
    await editor.button('Settings and Variables').click();
    await editor.tab('Debugger');
    await audit(sample, `${INSPECTOR}, ${DOCK}`);
  }
  await editor.menu('Help', 'Open Sample: Dormouse');
  await page.getByText('overridden').first().waitFor();
  await editor.menu('Preview', /^Go to Start/);
  await audit('a breed', '[aria-label=Outline], [aria-label="Animation graph"], .title-bar');
  await auditDialog('File', 'Game File’s Resources…');
  for (let tabs = await page.locator('.file-tab').count(); tabs > 0; tabs--) {
    await editor.menu('File', 'Close');
    await expect.poll(() => page.locator('.file-tab').count()).toBe(tabs - 1);
  }
  await page.locator('.welcome').waitFor();
  await audit('the empty editor');
  await auditDialog('Take the tour');
});

it('finds nothing serious around a model and a pet', PATIENT, async () => {
  const editor = await openAudited(folderWith(join(REPOSITORY, 'samples/pup/pup.glb')), 'pup.glb');
  const { page, audit, auditDialog } = editor;
  await page.locator('[data-clip=walk]').click();
  await editor.press('Home');
  await editor.button('Suggest footsteps').click();
  await audit('footsteps', DIALOG);
  await editor.button('Add 4 events').click();
  await audit('the clips');
  await editor.auditTabs();
  for (const name of ['Layer', 'Bones', 'Entity']) {
    await page.getByRole('radio', { name, exact: true }).click();
    await audit(name, '.clip-inspector');
  }
  await editor.button('Build controller…').click();
  await audit('the proposal', DIALOG);
  await editor.press('Enter');
  await editor.selectInOutline('actions', 6);
  await editor.field('Script text').waitFor();
  await editor.menu('Preview', /^Go to Start/);
  await audit('a controller over clips');
  await auditDialog('Export');
  await editor.save();

  await editor.open(join(hogletFolder(), 'models', 'hoglet.pet.yml'));
  await page.locator('.rung.is-running').first().waitFor();
  await editor.button('Pause').click();
  await audit('a pet');
  await editor.auditTabs();
  await page.locator('[data-module=forage] button').click();
  await editor.field('Text of forage.lua').waitFor();
  await audit('a module');
  await auditDialog('Pet', 'New Module…');
  await auditDialog('Pet', 'New Pet from Model…');
  await auditDialog('File', 'Export Pet…');
});
