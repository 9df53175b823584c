import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { animation, blockbenchFile } from '../support/blockbench.ts';
import { REAL_DATA, hasRealData } from '../support/data.ts';
import { HOGLET, folderOfTexts, hogletFolder, moduleText } from '../support/plugin-folder.ts';
import { cli, openLiving, tempFolder, useBrowser } from './editor.ts';

useBrowser();

const textOf = (folder, name) => readFileSync(join(folder, name), 'utf8');

async function openPet(folder, file = '.') {
  const editor = await openLiving(folder, file);
  const { page } = editor;
  return {
    ...editor,
    rung: (name, mood = '') =>
      page.locator(`.rung${mood && `.is-${mood}`}[data-behavior="fmm:pet/${name}"]`),
    choose: (name) => page.locator(`[data-module="${name}"] button`).click(),
    code: async () => (await page.locator('.code-editor .cm-line').allTextContents()).join('\n'),
    async typeCode(text) {
      await page.locator('.code-editor .cm-content').click();
      await page.keyboard.press('Control+a');
      await page.keyboard.insertText(text);
    },
  };
}

/** With no model, nothing is drawn in software, so the run keeps its pace. */
const looseFolder = (fields) =>
  folderOfTexts(
    { 'a.pet.yml': 'behaviors:\n  - nap\n  - drift\n', 'nap.lua': moduleText('nap', fields) },
    tempFolder(),
  );
const AT_NIGHT = 'can_start = function(c) return c.pet.night end, tick = function(c) end';

describe('a running pet', () => {
  it('follows an edit that was made while its model was on the way to the worker', async () => {
    const editor = await openPet(hogletFolder());
    const { page } = editor;
    await page.addInitScript(() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message, ...rest) {
        const send = () => post.call(this, message, ...rest);
        if (message.path?.[0] === 'setBody' && !window.sendModel) window.sendModel = send;
        else send();
      };
    });
    await page.reload();
    await page.waitForFunction(() => window.sendModel);
    await editor.field('Run night_glow').check();
    await page.evaluate(() => window.sendModel());
    await page.locator('[data-meter="night_glow.sense"]').waitFor();
  });

  it('shows the hoglet moving, who holds its controls, its memories and its meters', async () => {
    const editor = await openPet(hogletFolder());
    const { page } = editor;
    await editor.rung('follow_owner', 'running').getByRole('img', { name: 'holds move' }).waitFor();
    await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);
    await expect.poll(() => editor.text('stage-frame')).toBe('walk');
    await page.locator('[data-meter="follow_owner.tick"]').waitFor();
    await editor.rung('forage').getByRole('button', { name: 'Break when forage starts' }).click();
    await editor.menu('Behavior', 'Run to Breakpoint');
    await editor.rung('forage', 'running').waitFor();
    expect(await page.locator('[data-memory="forage_scent"]').textContent()).toMatch(
      /, 64, .*until/,
    );
  });

  it('shows both layers, a death, and what a baby’s model lacks', async () => {
    const plays = `tick = function(c)
      c.pet:steer_to({ x = 40, y = 64, z = 0 }, 0.1)
      c.pet:play_animation(c.pet.night and 'death' or 'run')
    end`;
    const clips = ['walk', 'run', 'death'].map((name) => animation(name, { leg: 30 }));
    const files = {
      'models/m.pet.yml': 'locomotion: GROUNDED\nbabyModel: kid\nbehaviors: [t]',
      'models/m.bbmodel': blockbenchFile(clips).bytes,
      'models/kid.bbmodel': blockbenchFile(clips.slice(0, 1)).bytes,
      'pet_behaviors/t.lua': moduleText('t', plays),
    };
    const editor = await openPet(folderOfTexts(files, tempFolder()));
    const { page } = editor;
    await expect.poll(() => editor.text('stage-frame')).toBe('run added to walk');
    await page.getByLabel('Log, newest first').getByText('added to walk').first().waitFor();
    await editor.button('Night').click();
    await expect.poll(() => editor.text('stage-frame')).toBe('removed after death');
    await page.getByRole('tab', { name: /Problems/ }).click();
    await page.getByText(/For the baby model kid: .*"run"/).waitFor();
  });

  it('shows each can_start answer, and who preempts whom', async () => {
    const editor = await openPet(looseFolder(AT_NIGHT), 'a.pet.yml');
    await editor.rung('nap').getByText('can_start: false').waitFor();
    await editor.rung('drift', 'running').waitFor();
    await editor.button('Night').click();
    await editor.rung('nap').getByText('running').waitFor();
    await editor
      .rung('drift')
      .getByText(/preempted by nap|nap goes first/)
      .waitFor();
  });

  it('stops an endless loop as it is typed, says where, and recovers on undo', async () => {
    const editor = await openPet(looseFolder(), 'nap.lua');
    await editor.rung('nap', 'running').waitFor();
    await editor.typeCode(
      moduleText('nap', 'tick = function(c) while true do pcall(function() end) end end'),
    );
    await expect.poll(() => editor.text('code-fault')).toMatch(/^Line 5: .*instructions/);
    await editor.page.locator('.cm-lintRange-error').first().waitFor();
    await editor.page.keyboard.press('Control+z');
    await editor.page.getByTestId('code-fault').waitFor({ state: 'hidden' });
    await editor.rung('nap', 'running').waitFor();
  });
});

describe('editing a pet', () => {
  it('completes the context API', async () => {
    const editor = await openPet(looseFolder(), 'nap.lua');
    await editor.typeCode('local function f(c) return c.pet');
    await editor.page.keyboard.type(':steer');
    await editor.page.getByRole('option', { name: /steer_to/ }).click();
    expect(await editor.code()).toContain('c.pet:steer_to');
  });

  it('saves the form’s edits, with the comments and unknown keys as they were', async () => {
    const text = '# Mine.\nfuture: 1 # unknown\nbehaviors:\n  - nap # sleepy\n';
    const folder = folderOfTexts({ 'a.pet.yml': text }, looseFolder());
    const editor = await openPet(folder, 'a.pet.yml');
    await editor.field('Run nap').uncheck();
    await editor.field('Run nap').check();
    await editor.field('Locomotion').selectOption('GROUNDED');
    await editor.enter('Add a variant', 'no');
    await editor.field('Run wander').check();
    await editor.choose('wander');
    await editor.enter('speed', 0.2);
    await editor.page.getByRole('radio', { name: 'Only no' }).click();
    await editor.enter('speed', 0.3);
    await editor.rung('wander').waitFor();
    await editor.save();
    const saved = textOf(folder, 'a.pet.yml');
    expect(saved.startsWith(text)).toBe(true);
    expect(saved).toMatch(/speed: 0\.2[^]*speed: 0\.3/);
    expect(await cli(folder, 'inspect', 'a.pet.yml')).toMatchObject({
      locomotion: 'GROUNDED',
      variants: ['no'],
    });
    expect(readdirSync(folder).filter((name) => !name.startsWith('.'))).toEqual([
      'a.pet.yml',
      'nap.lua',
    ]);

    await editor.tab('History');
    await editor.button('Restore').click();
    await expect.poll(editor.code).toBe(text);
  });

  it('makes a module from a copy of a stand-in, in its place and with its settings', async () => {
    const folder = folderOfTexts(
      { 'models/a.pet.yml': 'behaviors:\n  - drift: { speed: 0.03 }\n  - hover\n' },
      tempFolder(),
    );
    const editor = await openPet(folder);
    await editor.choose('drift');
    await editor.button('New from a copy').click();
    await editor.page.getByRole('dialog').getByLabel('Name').fill('slow_drift');
    await editor.button('Create').click();
    await editor.rung('slow_drift').waitFor();
    await editor.save();
    expect(textOf(folder, 'pet_behaviors/slow_drift.lua')).toContain('slow_drift_to');
    expect(textOf(folder, 'models/a.pet.yml')).toMatch(
      /^behaviors:\n {2}- slow_drift:[^]*speed: 0\.03[^]*- hover\n$/,
    );
  });

  it('takes a module that another editor changed, and asks when both changed it', async () => {
    const folder = looseFolder();
    const editor = await openPet(folder, 'nap.lua');
    await editor.rung('nap', 'running').waitFor();
    writeFileSync(join(folder, 'nap.lua'), moduleText('nap', AT_NIGHT));
    await editor.rung('nap').getByText('can_start: false').waitFor();
    expect(await editor.page.getByText('unsaved').count()).toBe(0);

    await editor.typeCode(`-- mine\n${moduleText('nap')}`);
    writeFileSync(join(folder, 'nap.lua'), `-- theirs\n${moduleText('nap')}`);
    await editor.page.getByText('nap.lua has changed on disk.').waitFor();
    await editor.page.keyboard.press('Control+s');
    await editor.button('Overwrite').click();
    await expect.poll(() => textOf(folder, 'nap.lua')).toMatch(/^-- mine/);
  });

  it('follows a module that is moved, and one that is deleted', async () => {
    const folder = folderOfTexts(
      { 'models/a.pet.yml': 'behaviors: [nap]', 'pet_behaviors/mine/nap.lua': moduleText('nap') },
      tempFolder(),
    );
    const editor = await openPet(folder);
    await editor.rung('nap', 'running').waitFor();
    writeFileSync(join(folder, 'pet_behaviors/nap.lua'), moduleText('nap', AT_NIGHT));
    rmSync(join(folder, 'pet_behaviors/mine/nap.lua'));
    await editor.rung('nap').getByText('can_start: false').waitFor();
    rmSync(join(folder, 'pet_behaviors/nap.lua'));
    await expect.poll(() => editor.text('code-fault')).toContain('There is no module "nap"');
  });

  it('restores a module’s unsaved edits after a crash', async () => {
    const folder = looseFolder();
    const first = await openPet(folder, 'nap.lua');
    const kept = first.page.waitForResponse(/recovery\/keep/);
    await first.typeCode(`-- unsaved\n${moduleText('nap')}`);
    await kept;
    await first.server.kill();
    const editor = await openPet(folder, 'nap.lua');
    await editor.button('Restore').click();
    await editor.page.locator('.badge', { hasText: 'unsaved' }).waitFor();
    await editor.save();
    expect(textOf(folder, 'nap.lua')).toMatch(/^-- unsaved/);
  });
});

describe('from a model to the plugin', () => {
  it('merges an export into a species, asks about a module, and saves a Blockbench model’s project with no sidecar', async () => {
    const folder = hogletFolder();
    const editor = await openPet(folder, 'models/hoglet.bbmodel');
    await editor.page.keyboard.press('Space');
    folderOfTexts({ 'pet_behaviors/hoglet.lua': '-- by hand' }, folder);
    await editor.menu('File', 'Export Pet…');
    await editor.field('Locomotion').selectOption('AMPHIBIOUS');
    await editor.button('Export…').click();
    await editor.choosePath(folder);
    await editor.page.getByText('hoglet.lua: another file of this name is there.').waitFor();
    expect(await editor.button('Export').isDisabled()).toBe(true);
    await editor.button('Replace and Export').click();
    await editor.page.getByText(/^Wrote 2 files.*changes to hoglet.pet.yml are kept/).waitFor();
    expect(textOf(folder, 'pet_behaviors/hoglet.lua')).toContain('sit_to_sleep');
    expect(textOf(folder, 'models/hoglet.pet.yml')).toBe(
      `${textOf(HOGLET, 'models/hoglet.pet.yml').replace('GROUNDED', 'AMPHIBIOUS')}  - hoglet\n`,
    );
    await editor.menu('File', 'Export Pet…');
    await expect.poll(() => editor.page.getByText('unchanged', { exact: true }).count()).toBe(2);
    expect(await editor.field('Locomotion').inputValue()).toBe('AMPHIBIOUS');
    await editor.button('Cancel').click();
    await editor.menu('File', 'Restore an Earlier Version of a File…');
    await editor.choosePath(join(folder, 'pet_behaviors', 'hoglet.lua'));
    await editor.button('Restore').click();
    await editor.page.getByText(/^Restored hoglet.lua/).waitFor();
    expect(textOf(folder, 'pet_behaviors/hoglet.lua')).toBe('-- by hand');
    await editor.menu('Edit', 'Add State');
    await editor.page.locator('.badge', { hasText: 'unsaved' }).waitFor();
    await editor.save();
    expect(existsSync(join(folder, 'models', 'hoglet_clips.json'))).toBe(false);
  });

  it('saves the sample as a plugin folder of its own', async () => {
    const [folder, out] = [looseFolder(), tempFolder()];
    const editor = await openPet(folder);
    await editor.menu('Help', 'Open Sample: Hoglet');
    await editor.rung('forage').waitFor();
    await editor.saveAs(out);
    expect(await cli(out, 'check', '.')).toEqual({ problems: [] });
    expect(textOf(out, 'pet_behaviors/forage.lua')).toBe(
      textOf(HOGLET, 'pet_behaviors/forage.lua'),
    );
  });

  it.skipIf(!hasRealData)('draws every real Blockbench model', async () => {
    const models = join(REAL_DATA, 'bbmodel');
    const [first, ...others] = readdirSync(models).filter((name) => /\.(bb|fm)model$/.test(name));
    const editor = await openPet(tempFolder(), join(models, first));
    await expect.poll(editor.creaturePixels).toBeGreaterThan(3000);
    for (const name of others) {
      await editor.open(join(models, name));
      await expect.poll(editor.creaturePixels).toBeGreaterThan(3000);
    }
  });
});
