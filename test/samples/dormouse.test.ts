import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkDocument } from '../../engine/checks/check.ts';
import { originOf } from '../../engine/controller/document.ts';
import { load } from '../../main/cli/load.ts';
import { findLookFiles } from '../../main/files/looks.ts';
import { buildDormouse } from '../../samples/dormouse/source/build.ts';
import { SAMPLE, framesAt } from '../support/creatures.ts';
import { REPOSITORY } from '../support/data.ts';

const FOLDER = join(REPOSITORY, 'samples', 'dormouse');
const BREED = join(FOLDER, 'Dormouse.cat');

it('is committed as its script builds it ("npm run samples" mends this)', () => {
  const stale = [...buildDormouse()].filter(
    ([name, bytes]) => !readFileSync(join(FOLDER, name)).equals(bytes),
  );
  expect(stale.map(([name]) => name)).toEqual([]);
});

it('overlays the mouse with no errors', async () => {
  const { document } = await load(BREED);
  expect([1, 11, 100].map((id) => originOf(document, id))).toEqual([
    'inherited',
    'overridden',
    'added',
  ]);
  const problems = checkDocument(document, 'flagged', framesAt(SAMPLE), null);
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

it('holds all of its look', async () => {
  expect(await findLookFiles({ path: BREED, framesPath: null, chosen: null })).toMatchObject({
    adult: [{ name: join(BREED, 'DM.lnz') }],
    textures: [{ name: join(BREED, 'DORMOUSEFUR.bmp') }],
    faults: [],
  });
});
