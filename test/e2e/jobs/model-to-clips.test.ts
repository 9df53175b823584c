import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { REAL_DATA, REPOSITORY, hasRealData } from '../../support/data.ts';
import { cli, folderWith, openLiving, useBrowser } from '../editor.ts';

useBrowser();

const PUP = join(REPOSITORY, 'samples/pup');

const textOf = (...path) => readFileSync(join(...path), 'utf8');
const clipsIn = (...path) => JSON.parse(textOf(...path)).clips;
const jsonIn = (folder) => readdirSync(folder).filter((name) => name.endsWith('.json'));

async function addFootsteps(editor, clip) {
  await editor.page.getByText(/has no \w+_clips.json yet/).waitFor();
  await editor.page.locator(`[data-clip="${clip}"]`).click();
  // Paused, since drawing in software is slow.
  await editor.press('Home');
  await expect.poll(editor.creaturePixels).toBeGreaterThan(5000);
  await editor.button('Suggest footsteps').click();
  await editor.button('Add 4 events').click();
}

async function buildController(editor, states) {
  await editor.button('Build controller…').click();
  await editor.page.getByRole('button', { name: `Add ${states} state` }).click();
  await editor.node(0).waitFor();
}

async function exportInto(editor, folder, message = /^Wrote \d files/) {
  await editor.button('Export').click();
  await editor.button('Export…').click();
  await editor.choosePath(folder);
  await editor.page.getByText(message).waitFor();
}

it('gives the bare pup footsteps and a controller, and exports them', async () => {
  const folder = folderWith(join(PUP, 'pup.glb'));
  const editor = await openLiving(folder, 'pup.glb');
  await addFootsteps(editor, 'walk');
  expect(jsonIn(folder)).toEqual([]);
  await editor.save();
  expect(jsonIn(folder)).toEqual(['pup_clips.json']);
  const [clips, shipped] = [clipsIn(folder, 'pup_clips.json'), clipsIn(PUP, 'pup_clips.json')];
  const loops = (all) => Object.keys(shipped).map((name) => name === 'eat' || all[name].loop);
  expect(loops(clips)).toEqual(loops(shipped));
  for (const [name, time] of Object.entries(shipped.walk.events))
    expect(Math.abs(clips.walk.events[name] - time)).toBeLessThanOrEqual(0.051);

  await buildController(editor, 8);
  await editor.save();
  const { played } = await cli(folder, 'trace', 'pup.glb', '--from', 'sit', '--push', 'walk');
  expect(played.flatMap(({ clips }) => clips)).toEqual(['sit_to_idle', 'idle_to_walk', 'walk']);

  await exportInto(editor, 'mod');
  await cli(folder, 'export', 'clips', 'pup.glb', '--out', 'same');
  for (const name of ['pup_clips.json', 'pup_controller.lua'])
    expect(textOf(folder, 'mod', name)).toBe(textOf(folder, 'same', name));
});

it.skipIf(!hasRealData)('does the same for a downloaded fox, exporting beside it', async () => {
  const folder = folderWith(join(REAL_DATA, 'gltf/Fox.glb'));
  const editor = await openLiving(folder, 'Fox.glb');
  const { page } = editor;
  await addFootsteps(editor, 'Walk');
  await buildController(editor, 1);
  await editor.tab('Blend');
  await editor.enter('Damping', 0.8);
  await editor.selectInOutline('actions', 0);
  await expect
    .poll(editor.script)
    .toMatch(/^blend speed damp 0.8 root_motion\n {2}clip Survey at 0\n/);

  // Exporting beside the model saves its sidecar first.
  await exportInto(editor, '', /^Wrote 1 file/);
  expect(Object.keys(clipsIn(folder, 'Fox_clips.json').Walk.events)).toHaveLength(4);
  await editor.save();
  expect(await page.getByText(/changed on disk/).count()).toBe(0);
  expect(jsonIn(folder).sort()).toEqual(['Fox.segue.json', 'Fox_clips.json']);
});
