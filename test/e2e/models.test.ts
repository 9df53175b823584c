import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { describe, expect, it } from 'vitest';
import { REAL_DATA, hasRealData } from '../support/data.ts';
import { cli, copyOf, openEditor, openLiving, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const PUP = join(import.meta.dirname, '../../samples/pup');
const GLTF = join(REAL_DATA, 'gltf');

const sidecarIn = (folder, name = 'pup') =>
  JSON.parse(readFileSync(join(folder, `${name}_clips.json`), 'utf8')).clips;
const clipboardOf = ({ page }) => page.evaluate(() => navigator.clipboard.readText());
const chooseClip = ({ page }, key) => page.locator(`[data-clip="${key}"]`).click();
const inspect = ({ page }, name) => page.getByRole('radio', { name, exact: true }).click();

/** The pup's clips, paused, since drawing in software is slow. */
async function openBench(folder, clip) {
  const editor = await openLiving(folder, 'pup.glb');
  await inspect(editor, 'Clips');
  await chooseClip(editor, clip);
  await editor.page.keyboard.press('Home');
  await expect.poll(editor.creaturePixels).toBeGreaterThan(5000);
  return editor;
}

async function changesPicture(editor, act) {
  const before = await editor.picture();
  await act();
  await expect.poll(async () => (await editor.picture()) !== before).toBe(true);
}

describe('the pup', () => {
  it('wakes, sits up, stands and sets off when "run" is pushed in its sleep', async () => {
    const editor = await openEditor(copyOf(PUP), 'pup.glb');
    const { page } = editor;
    const clips = page.locator('[data-track="Clips"] .block');
    await expect
      .poll(() => clips.allTextContents())
      .toEqual(['sleep_to_lie', 'lie_to_sit', 'sit_to_idle', 'idle_to_walk', 'walk_to_run', 'run']);
    expect(await page.locator('[data-track="Joins"] .block').allTextContents()).toEqual(
      Array(6).fill('0%'),
    );
    await clips.nth(0).click();
    await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
    for (const hop of [1, 2, 3, 5]) await changesPicture(editor, () => clips.nth(hop).click());
    await editor.tab('Problems');
    await page.getByText('No problems.').waitFor();
  });

  it('lives by its behavior graph, and logs its clips’ events', async () => {
    const editor = await openEditor(copyOf(PUP), 'pup.glb');
    await editor.button('Run').click();
    await editor.page.getByText('Stroll', { exact: true }).nth(1).waitFor();
    await editor.page.getByText('step_fl').first().waitFor();
    expect(await editor.creaturePixels()).toBeGreaterThan(500);
  });

  it('finds a pop without watching for it, and mends it', async () => {
    const editor = await openEditor(copyOf(PUP), 'pup.glb');
    await editor.page.keyboard.press('Home');
    await editor.selectInOutline('actions', 10);
    await editor.typeScript('clip sleep fade 0');
    await editor.page
      .getByTestId('joins')
      .getByText(/^pop \d+%/)
      .first()
      .waitFor();
    const pops = await editor.page.getByTestId('joins').getByText(/^pop /).count();
    await editor.tab('Problems');
    const pop = editor.page
      .locator('[data-problem=join-pop]', { hasText: /^Action "idle_to_sit" / })
      .first();
    await pop.getByRole('button', { name: 'Mend' }).click();
    await expect.poll(editor.script).toMatch(/^clip sleep fade 0\.\d+ inertial match$/);
    await expect
      .poll(() => editor.page.getByTestId('joins').getByText(/^pop /).count())
      .toBeLessThan(pops);
  });
});

describe('events', () => {
  it('are added, renamed, dragged to a frame, copied, deleted, undone and saved', async () => {
    const folder = copyOf(PUP);
    const editor = await openBench(folder, 'sit');
    const { page } = editor;
    await page.keyboard.press('e');
    await expect
      .poll(() => editor.field('Event name').evaluate((field) => field === document.activeElement))
      .toBe(true);
    await editor.enter('Event name', 'sound:my_mod:"woof"');
    const marker = page.locator('.event-marker');
    const [x, y] = await editor.centreOf(marker);
    await editor.drag([x, y], [x + 203, y]);
    const time = Number(await editor.field('Time of sound:my_mod:"woof"').inputValue());
    expect(time).toBeGreaterThan(0.3);
    expect(time * 40).toBeCloseTo(Math.round(time * 40), 6);

    await editor.pick('Copy all events to', 'lie');
    await marker.click();
    await page.keyboard.press('Delete');
    await expect.poll(() => marker.count()).toBe(0);
    await page.keyboard.press('Control+z');
    await editor.enter('Seconds', 2);
    await page.getByRole('checkbox', { name: 'Loop', exact: true }).uncheck();
    const project = readFileSync(join(folder, 'pup.segue.json'), 'utf8');
    await editor.save();

    const events = { 'sound:my_mod:"woof"': time };
    expect(sidecarIn(folder)).toEqual({
      ...sidecarIn(PUP),
      sit: { loop: false, seconds: 2, events },
      lie: { loop: true, events },
    });
    expect(readFileSync(join(folder, 'pup.segue.json'), 'utf8')).toBe(project);
    expect(readFileSync(join(folder, 'pup.glb')).equals(readFileSync(join(PUP, 'pup.glb')))).toBe(
      true,
    );
  });

  it('flash as they fire', async () => {
    const editor = await openBench(copyOf(PUP), 'attack');
    await editor.page.keyboard.press('Space');
    await editor.page.locator('.event-marker.is-firing').waitFor({ state: 'attached' });
    await editor.page.getByTestId('flashes').getByText('strike').waitFor({ state: 'attached' });
  });

  it('come back after a crash', async () => {
    const folder = copyOf(PUP);
    const first = await openBench(folder, 'eat');
    const kept = first.page.waitForResponse(/recovery\/keep/);
    await first.enter('Event name', 'gulp');
    await kept;
    await first.server.kill();
    const second = await openLiving(folder);
    await second.button('Restore').click();
    await second.page.getByText('unsaved', { exact: true }).waitFor();
    await second.save();
    expect(sidecarIn(folder).eat.events).toEqual({ gulp: 0.65 });
  });
});

describe('the bench', () => {
  it('mixes layers with a mask and a morph, and copies the calls', async () => {
    const editor = await openBench(copyOf(PUP), 'walk');
    await editor.tab('Mixer');
    await editor.pick('Clip on layer 2', 'sleep');
    await editor.button('Pause').click();
    await editor.enter('Weight', 0.6);
    await editor.page.locator('.bone-tree').getByRole('button', { name: 'neck' }).click();
    await editor.button('Only neck').click();
    await editor.field('Move jaw').uncheck();
    await changesPicture(editor, () => editor.field('Morph inhale').fill('2'));
    await editor.button('Copy Lua').click();
    await expect
      .poll(() => clipboardOf(editor))
      .toBe(
        [
          'e:anim_play("walk")',
          'e:anim_play("sleep", { layer = 2, weight = 0.6, mask = { "neck", "!jaw" } })',
          'e:set_morph("inhale", 2)',
        ].join('\n'),
      );

    await editor.button('Add as action').click();
    await expect
      .poll(editor.script)
      .toBe('clip sleep layer 2 weight 0.6 mask (neck, "!jaw")\nclip walk');
  });

  it('sets scale and facing, and copies the entity_model call', async () => {
    const folder = copyOf(PUP);
    const editor = await openBench(folder, 'idle');
    await changesPicture(editor, () => inspect(editor, 'Entity'));
    await editor.button('One block tall').click();
    expect(await editor.text('entity-size')).toMatch(/× 1 ×/);
    await changesPicture(editor, () => editor.enter('Yaw offset', 180));
    await editor.enter('Scale', 2);
    await editor.enter('Offset y', 0.1);
    await editor.button('Copy the entity_model call').click();
    await expect
      .poll(() => clipboardOf(editor))
      .toBe(
        'cl.render.entity_model("my_mod:pup", "my_mod:models/entity/pup.glb", { scale = 2, yaw_offset = 180, offset = cl.vec(0, 0.1, 0), default_clip = "idle" })',
      );
    await editor.enter('Scale', 0);
    await editor.page.getByText(/scale has to be above 0/).waitFor();
  });

  it('picks a bone, shows where root motion takes it, and turns the head to a dragged target', async () => {
    const editor = await openBench(copyOf(PUP), 'lunge');
    const { page } = editor;
    const stage = page.getByRole('img', { name: 'The creature' });
    await changesPicture(editor, () => editor.button('Show Skeleton').click());
    const [x, y] = await editor.centreOf(stage);
    await page.mouse.click(x, y + 45);
    await page.getByTestId('bone-pos').waitFor();
    await page.locator('.bone-tree').getByRole('button', { name: 'root' }).click();
    const strip = await page.getByTestId('event-strip').boundingBox();
    await page.mouse.click(strip.x + strip.width - 30, strip.y + 10);
    await expect.poll(() => editor.text('bone-pos')).toBe('0.00  0.00  1.20');

    await changesPicture(editor, () => editor.button('Look at a Target').click());
    const pink = () =>
      stage.evaluate((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const at = new Uint32Array(data.buffer).indexOf(0xffb87aff);
        return [at % canvas.width, Math.floor(at / canvas.width)];
      });
    const [box, [left, top]] = [await stage.boundingBox(), await pink()];
    const height = Number(await editor.field('Target y').inputValue());
    await editor.drag([box.x + left, box.y + top + 6], [box.x + left, box.y + top + 120]);
    expect(Number(await editor.field('Target y').inputValue())).toBeLessThan(height - 0.1);

    await page.locator('.bone-tree').getByRole('button', { name: 'head' }).click();
    const sideways = async () => parseFloat(await editor.text('bone-forward'));
    await editor.enter('Target x', 50);
    await expect.poll(sideways).toBeGreaterThan(0.5);
  });
});

describe('the model file', () => {
  it('reloads when it is exported again, keeps the edits, and offers a renamed clip its events', async () => {
    const folder = copyOf(PUP);
    const editor = await openBench(folder, 'eat');
    const path = join(folder, 'pup.glb');
    await editor.enter('Event name', 'chomp');

    writeFileSync(path, readFileSync(path).subarray(0, 5000));
    await editor.page.getByText(/could not be reloaded.*the file ends here/).waitFor();
    const model = await new NodeIO().read(join(PUP, 'pup.glb'));
    model
      .getRoot()
      .listAnimations()
      .find((clip) => clip.getName() === 'eat')
      .setName('Armature|Eat');
    await new NodeIO().write(path, model);
    await editor.page.getByText(/^Reloaded pup.glb/).waitFor();

    await editor.tab('Problems');
    await editor.page
      .locator('[data-problem=orphan-entry]')
      .getByRole('button', { name: 'Use "Armature|Eat"' })
      .click();
    await editor.page.getByText('No problems.').waitFor();
    await editor.save();
    expect(sidecarIn(folder)['Armature|Eat'].events).toEqual({ chomp: 0.65 });
    expect((await cli(folder, 'check', 'pup.glb')).problems).toEqual([]);
  });

  it('is refused with the cause if it is broken, and the open one stays', async () => {
    const folder = copyOf(PUP);
    writeFileSync(
      join(folder, 'bad.gltf'),
      '{"asset": {"version": "2.0"}, "nodes": [{"children": [7]}]}',
    );
    const editor = await openBench(folder, 'idle');
    await editor.menu('File', 'Open…');
    await editor.choosePath('bad.gltf');
    await editor.page.getByText(/bad.gltf: nodes\[0\]: it refers to nodes\[7\]/).waitFor();
    expect(await editor.text('file-title')).toBe('pup.glb');
  });

  it('of a sample is saved as a copy that opens again whole', async () => {
    const folder = tempFolder();
    const editor = await openEditor(folder, join(PUP, 'pup.glb'));
    await editor.saveAs('rex');
    expect(readdirSync(folder).filter((name) => name.startsWith('rex'))).toEqual([
      'rex.glb',
      'rex.segue.json',
      'rex_clips.json',
    ]);
    expect(await cli(folder, 'inspect', 'rex.glb')).toEqual(
      await cli(folder, 'inspect', join(PUP, 'pup.glb')),
    );
  });

  it.skipIf(!hasRealData)(
    'draws even if the runtime would refuse it, and Problems says why',
    async () => {
      const folder = tempFolder();
      mkdirSync(join(folder, 'in'));
      cpSync(join(GLTF, 'DracoAstronaut.glb'), join(folder, 'in', 'frog.GLB'));
      const editor = await openLiving(folder, 'in/frog.GLB');
      await expect.poll(editor.creaturePixels).toBeGreaterThan(5000);
      await editor.tab('Problems');
      await editor.page
        .locator('[data-problem=draco]')
        .getByText(/untick Data → Compression/)
        .waitFor();
    },
  );
});
