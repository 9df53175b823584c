import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { REAL_DATA, REPOSITORY, SAMPLE_FOLDER, hasRealData } from '../../support/data.ts';
import { ORANGE_SHORTHAIR, creatureResources, put } from '../../support/install.ts';
import { cli, openLiving, tempFolder, useBrowser } from '../editor.ts';

useBrowser();

const BREEDS = [
  {
    source: join(REPOSITORY, 'samples/dormouse/Dormouse.cat'),
    species: SAMPLE_FOLDER,
    title: 'Dormouse.cat › DM.scpover Rez.dll › MOUSE.scp',
    change: { action: 21, state: 9, script: 0, frames: [234, 235, 236] },
    isPresent: true,
  },
  {
    source: ORANGE_SHORTHAIR,
    species: join(REAL_DATA, 'petz/cat'),
    title: 'Orange Shorthair.cat › OR.scpover Rez.dll › CAT.scp',
    change: { action: 1035, state: 130, script: 3, frames: [8796, 8797, 8798] },
    isPresent: hasRealData,
  },
];

for (const { source, species, title, change, isPresent } of BREEDS) {
  const name = basename(source);
  it.skipIf(!isPresent)(`changes an action inside ${name}, and watches it play`, async () => {
    const { action, state, script, frames } = change;
    const home = tempFolder();
    const breed = put(join(home, 'Petz/Resource/Catz', name), readFileSync(source));
    const library = createContainer(creatureResources(species));
    const libraryPath = put(join(home, 'Petz/Resource/Rez.dll'), library);
    const editor = await openLiving(home, breed);
    const { page } = editor;

    await editor.button('Find the game…').click();
    await editor.button('Choose').click();
    await expect.poll(() => editor.text('file-title')).toBe(title);
    await editor.button('Done').click();
    await expect.poll(editor.creaturePixels).toBeGreaterThan(2000);

    await editor.selectInOutline('actions', action);
    if (script > 0) await editor.button(`Script ${script}`).click();
    await editor.typeScript(`frames ${frames[0]}..${frames.at(-1)}`);
    const lastFrames = page.locator('[data-track=Frames] .block').last();
    await expect.poll(() => lastFrames.textContent()).toBe(`${frames[0]}–${frames.at(-1)}`);
    const before = await editor.picture();
    await expect.poll(editor.picture).not.toBe(before);
    await lastFrames.click();
    await expect.poll(() => editor.text('stage-frame')).toBe(`frame ${frames[0]}`);
    await editor.save();

    const push = ['--from', state, '--push', action, '--script', script].map(String);
    expect((await cli(home, 'trace', breed, ...push)).played[0].frames).toEqual(frames);
    expect((await cli(home, 'diff', source, breed, '--parent', libraryPath)).actions).toEqual({
      added: [],
      removed: [],
      changed: [action],
    });
    expect(readFileSync(libraryPath).equals(library)).toBe(true);
  });
}
