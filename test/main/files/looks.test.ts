import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { USUAL_VIEWPOINT } from '../../../engine/ballz/camera.ts';
import { portrait } from '../../../engine/ballz/film.ts';
import { CLEAR, FALLBACK_PALETTE } from '../../../engine/ballz/look/palette.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import { readPalette } from '../../../formats/bmp/palette.ts';
import { loadLook, mapLookFiles } from '../../../formats/lnz/load.ts';
import { findLookFiles } from '../../../main/files/looks.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { writeBmp } from '../../../samples/mouse/source/write-bmp.ts';
import { CAT, DOG_FRAMES, MOUSE, SAMPLE, framesAt, sourceAt } from '../../support/creatures.ts';
import { REAL_DATA, hasRealData } from '../../support/data.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';
import { folderOfTexts } from '../../support/plugin-folder.ts';

const ADULT = { isYoung: false, variation: 1 };
const bmp = (palette = FALLBACK_PALETTE) =>
  writeBmp({ width: 1, height: 1, pixels: Uint8Array.of(20), palette });

/** The names of what is found for `pet.scp` among these files. */
async function found(files: Record<string, string | Uint8Array>, chosen?: string) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const look = await findLookFiles({
    path: join(folder, 'pet.scp'),
    framesPath: null,
    chosen: chosen ? join(folder, chosen) : null,
  });
  return mapLookFiles(look, ({ name }) => basename(name));
}

it('follows parents, the young and textures, in any case', async () => {
  expect(
    await found({
      'OR.LNZ':
        '[Default Linez File]\n\\ptzfiles\\cat\\master.lnz\n[Little one]\nkit.lnz\n[Texture List]\n\\art\\fur.bmp 1',
      'Kit.lnz': '[Default Linez File]\n\\ptzfiles\\cat\\or\\or.lnz',
      'Master.lnz': '[Eyes]',
      'ART/FUR.BMP': bmp(),
    }),
  ).toEqual({
    adult: ['OR.LNZ', 'Master.lnz'],
    young: ['Kit.lnz', 'OR.LNZ', 'Master.lnz'],
    textures: ['FUR.BMP'],
    palette: 'FUR.BMP',
    faults: [],
  });
});

it('takes the LNZ of the same name, and does not guess among others', async () => {
  const others = { 'a.lnz': '[Move]', 'b.lnz': '[Move]' };
  expect((await found({ ...others, 'Pet.lnz': '[Move]' })).adult).toEqual(['Pet.lnz']);
  expect((await found(others)).adult).toEqual([]);
  expect((await found(others, 'b.lnz')).adult).toEqual(['b.lnz']);
});

it('prefers petz.pal, and distrusts a texture’s own colours', async () => {
  const files = { 'pet.lnz': '[Texture List]\nfur.bmp', 'fur.bmp': bmp(Array(256).fill(0)) };
  expect((await found(files)).palette).toBeNull();
  expect((await found({ ...files, 'a.bmp': bmp(), 'PETZ.PAL': 'x' })).palette).toBe('PETZ.PAL');
});

it.each([
  ['[Default Linez File]\n\nlost.lnz', 'pet.lnz: line 3: its parent lost.lnz was not found'],
  ['[Default Linez File]\npet.lnz', 'pet.lnz: line 2: its parents go round in a circle'],
])('keeps an LNZ whose parent cannot be had', async (text, fault) => {
  expect(await found({ 'pet.lnz': text })).toMatchObject({
    adult: ['pet.lnz'],
    faults: [expect.stringContaining(fault)],
  });
});

it('reports a chosen file that has gone', async () => {
  expect((await found({}, 'gone.lnz')).faults[0]).toMatch(/gone.lnz: no such file/);
});

it('draws flat fur for a broken texture, and says why once', async () => {
  const folder = copyOfSample();
  writeFileSync(join(folder, 'mousefur.bmp'), 'not a picture');
  const path = join(folder, 'mouse.scp');
  const files = await findLookFiles({ path, framesPath: null, chosen: null });
  const { look, faults } = loadLook(files, framesAt(SAMPLE), ADULT);
  expect(look?.balls[8]?.coat).toEqual({ colour: 43, texture: null });
  expect(faults).toEqual([expect.stringMatching(/mousefur.bmp: byte 0 .* not a BMP/)]);
});

it('makes a chosen LNZ the parent of its young', async () => {
  const folder = folderOfTexts({
    'mine.lnz': '[Little one]\nkit.lnz',
    'kit.lnz': '[Default Linez File]\nor.lnz',
    'or.lnz': '[Eyes]',
  });
  const request = {
    path: join(folder, 'or.scp'),
    framesPath: null,
    chosen: join(folder, 'mine.lnz'),
  };
  const { young } = await findLookFiles(request);
  expect(young.map(({ name }) => basename(name))).toEqual(['kit.lnz', 'mine.lnz']);
});

it('gives a copy of the sample’s frames the sample’s look, which has no fault', async () => {
  const folder = copyOfSample();
  for (const name of readdirSync(folder).filter((one) => /\.(lnz|bmp)$/.test(one)))
    rmSync(join(folder, name));
  const [path, framesPath] = [join(folder, 'mine.scp'), join(folder, 'mouse.bhd')];
  const files = await findLookFiles({ path, framesPath, chosen: null });
  expect(files.young).toHaveLength(2);
  for (const isYoung of [false, true])
    expect(loadLook(files, framesAt(SAMPLE), { isYoung, variation: 3 }).faults).toEqual([]);
});

describe.skipIf(!hasRealData)('the game’s files', () => {
  const real = (...steps: string[]) => join(REAL_DATA, 'petz', ...steps);

  it('all draw on their species’ frames, in the game’s palette', async () => {
    for (const name of readdirSync(real('lnz'))) {
      const chosen = real('lnz', name);
      const isCat = /\[Species\]\s+1/.test(readFileSync(chosen, 'latin1'));
      const [frames, other] = (isCat ? [CAT, DOG_FRAMES] : [DOG_FRAMES, CAT]).map(framesAt);
      const files = await findLookFiles({ path: CAT, framesPath: null, chosen });
      if (!frames || !other) throw new Error('No frames.');
      const [{ look, faults }, view] = [loadLook(files, frames, ADULT), viewOfFrame(frames, 0)];
      if (!look || !view) throw new Error(faults[0]);
      const framing = { ...USUAL_VIEWPOINT, width: 200, height: 200 };
      const painted = portrait({ frames, look }, view, framing).pixels.filter((c) => c !== CLEAR);

      expect(painted.length, name).toBeGreaterThan(8000);
      expect(files.palette?.name).toBe(real('petz.pal'));
      expect(faults.length > 0, name).toBe(['catz_base.lnz', 'dachsund.lnz'].includes(name));
      expect(loadLook(files, other, ADULT).look).toBeNull();
    }
  });

  it('give a breed’s adult, kitten and palette from inside it', async () => {
    const path = real('game', 'Orange Shorthair.cat');
    const files = await findLookFiles({ path, framesPath: null, chosen: null });
    expect(files.young.map(({ name }) => basename(name))).toEqual(['ORKIT.lnz', 'OR.lnz']);
    expect(files.palette && readPalette(files.palette).slice(0, CLEAR)).toEqual(
      readPalette(sourceAt(real('petz.pal'))).slice(0, CLEAR),
    );
  });
});

it('looks one folder above a game file for the textures of its LNZ', async () => {
  const folder = temporaryFolder();
  const bytes = Buffer.from('[Texture List]\n\\art\\textures\\fur.bmp 1');
  for (const name of ['toys', 'textures']) mkdirSync(join(folder, name));
  const toy = join(folder, 'toys', 'a.toy');
  writeFileSync(toy, createContainer([{ type: 'LNZ', name: 'A', bytes }]));
  writeFileSync(join(folder, 'textures', 'fur.bmp'), bmp());
  const { textures } = await findLookFiles({ path: toy, framesPath: null, chosen: null });
  expect(textures.map(({ name }) => name)).toEqual([join(folder, 'textures', 'fur.bmp')]);
});

it.skipIf(!hasRealData)('draws the game’s mouse from the LNZ in a toy, with its fur', async () => {
  const chosen = join(REAL_DATA, 'petz', 'game', 'Auto-rolling Mouse.toy');
  const files = await findLookFiles({ path: MOUSE, framesPath: null, chosen });
  const { look, faults } = loadLook(files, framesAt(MOUSE), ADULT);
  expect([faults, look?.balls.length, look?.lines.length]).toEqual([[], 29, 13]);
  expect(look?.balls[8]?.coat.texture).toMatchObject({ pixels: expect.any(Uint8Array) });
});
