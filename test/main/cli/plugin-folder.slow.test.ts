import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { check } from '../../../main/cli/check.ts';
import { checkPet } from '../../../targets/fmm/check/check-pet.ts';
import { hogletFolder, moduleText } from '../../support/plugin-folder.ts';

vi.mock('node:fs/promises', async (original) => {
  const actual = await original();
  return { ...actual, readFile: vi.fn(actual.readFile), readdir: vi.fn(actual.readdir) };
});
vi.mock('../../../targets/fmm/check/check-pet.ts', { spy: true });

const speciesWith = (module: string) => `model: hoglet\nbehaviors: [${module}]\n`;
const problemsIn = async (path: string) => (await check([path], { rule: 'flagged' })).json.problems;

async function workFor(count: number) {
  const files = Array.from({ length: count }, (_, index) => [
    [`models/pet${index}.pet.yml`, `species: pet${index}\n${speciesWith(`own${index}`)}`],
    [`pet_behaviors/own${index}.lua`, moduleText(`own${index}`)],
  ]);
  const folder = hogletFolder(Object.fromEntries(files.flat()));
  vi.clearAllMocks();
  expect(await problemsIn(folder)).toEqual([]);
  return {
    listings: readdir.mock.calls.length,
    reads: readFile.mock.calls.length,
    modules: checkPet.mock.calls.flatMap(([pet]) => pet.modules).length,
  };
}

it('does work in proportion to the species and modules of a folder', async () => {
  const [few, many] = [await workFor(3), await workFor(12)];
  expect(many.listings).toBe(few.listings);
  expect(many.reads).toBeLessThanOrEqual(4 * few.reads);
  expect(many.modules).toBeLessThanOrEqual(4 * few.modules);
});

it('says the same of a later species as when that is checked alone', async () => {
  const folder = hogletFolder({
    'models/typo.pet.yml': `species: typo\n${speciesWith('forrage')}`,
    'models/user.pet.yml': `species: user\n${speciesWith('needy')}`,
    'pet_behaviors/needy.lua': moduleText(
      'needy',
      'can_start = function(c) return c.pet.night end, tick = function(c) end',
    )
      .replace('priority = 12', 'priority = 11')
      .replace('revision = 1,', "revision = 1, dependencies = { 'fmm:pet/jumpy' },"),
    'pet_behaviors/jumpy.lua': moduleText(
      'jumpy',
      "tick = function(c) c.pet:play_animation('leap') end",
    ),
  });
  const alone = async (name: string) => problemsIn(join(folder, 'models', `${name}.pet.yml`));
  const expected = [...(await alone('typo')), ...(await alone('user'))];
  expect(expected).toMatchObject([
    { message: expect.stringContaining('"forage"') },
    { code: 'missing-animation' },
  ]);
  expect(await problemsIn(folder)).toEqual(expected);
});
