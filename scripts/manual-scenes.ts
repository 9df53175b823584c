import type { Page } from 'playwright-core';
import { boxOf, dragDivider } from './panels.ts';

/** One of the manual's paths through the editor. */
export interface Walk {
  /** Below samples/. They are copied alone into an empty folder, and the first is opened. */
  files: string[];
  run(page: Page, shoot: (name: string) => Promise<void>): Promise<void>;
}

const click = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).last().click();
const choose = (page: Page, name: string): Promise<void> =>
  page.getByRole('radio', { name, exact: true }).click();
const showTab = (page: Page, name: string): Promise<void> =>
  page.getByRole('tab', { name }).click();

async function openSample(page: Page, title: string): Promise<void> {
  await page.getByRole('menuitem', { name: 'Help' }).click();
  await page.getByRole('menuitem', { name: `Open Sample: ${title}`, exact: true }).click();
}

async function raiseDock(page: Page): Promise<void> {
  const { x, y } = await boxOf(page, 'Dock');
  await dragDivider(page, [x + 400, y], [x + 400, y - 110]);
}

export const WALKS: readonly Walk[] = [
  {
    files: [],
    async run(page, shoot) {
      await click(page, 'Add motion');
      await page.getByTestId('motion-outcome').waitFor();
      await shoot('add-motion');
      await click(page, 'Add motion');
      await page.locator('.state-node.is-active[data-state="11"]').waitFor();
      await click(page, 'Pause');
      await shoot('explosion');
      await openSample(page, 'Dormouse');
      await page.locator('[data-row="actions 21"]').click();
      await shoot('breed');
      await choose(page, 'Gallery');
      await page.keyboard.press('Shift+F');
      await shoot('gallery');
    },
  },
  {
    files: ['kettle/kettle.glb'],
    async run(page, shoot) {
      await page.locator('[data-clip$="Walk"]').click();
      await click(page, 'Suggest footsteps');
      await click(page, /^Add \d+ events/);
      await shoot('clips');
      await click(page, 'Build controller…');
      await page.getByRole('button', { name: /^Add \d+ states/ }).waitFor();
      await shoot('build');
      await click(page, /^Add \d+ states/);
      await choose(page, 'Play');
      await shoot('play');
      await choose(page, 'Graphs');
      await showTab(page, 'Blend');
      await raiseDock(page);
      await page.locator('.blend-map').click({ position: { x: 200, y: 90 } });
      await shoot('blend');
      await click(page, 'Export');
      await choose(page, 'Godot Project');
      await shoot('export-godot');
      await click(page, 'Cancel');
      await page.locator('[data-row="actions 3"]').click();
      await showTab(page, 'Join');
      await shoot('join');
    },
  },
  {
    files: ['hoglet/models/hoglet.bbmodel'],
    async run(page, shoot) {
      await click(page, 'Build controller…');
      await page.getByLabel('Behavior', { exact: true }).selectOption('companion');
      await shoot('build-pet');
      await click(page, /^Add \d+ states/);
      await page.locator('[data-behavior=Sleep]').click();
      await shoot('companion');
      await click(page, 'Export');
      await page.locator('.export-preview').waitFor();
      await shoot('export-pet');
      await click(page, 'Cancel');
      await openSample(page, 'Hoglet');
      await page.locator('[data-module="forage"] button').click();
      await shoot('modules');
    },
  },
];
