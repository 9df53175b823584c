import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { latin1Text } from '../../../formats/binary.ts';
import { resourceOf } from '../../../formats/pe/extract.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE, sourceAt } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { BALL_SCP, breedFile, breedScp, put } from '../../support/install.ts';

it('lists the versions that were replaced, newest first, and puts one back as the output said', async () => {
  const folder = temporaryFolder();
  const [path, ball] = [put(join(folder, 'a.scp'), 'first'), put(join(folder, 'b.scp'), BALL_SCP)];
  expect((await segueJson('history', path)).json).toEqual({ versions: [] });
  await segue('convert', ball, path);
  expect((await segue('convert', SAMPLE, path)).stdout).toContain(
    `segue history "${path}" --restore 1`,
  );
  const at = expect.stringMatching(/^\d{4}-\d\d-\d\dT/);
  expect((await segueJson('history', path)).json.versions).toEqual([
    { n: 1, at, bytes: BALL_SCP.length },
    { n: 2, at, bytes: 5 },
  ]);

  await segue('history', path, '--restore', '2');
  expect(readFileSync(path, 'utf8')).toBe('first');
  rmSync(path);
  await segue('history', path, '--restore', '1');
  expect(readFileSync(path)).toEqual(readFileSync(SAMPLE));
});

it('restores one SCP of a game file, and leaves its other resources as they are now', async () => {
  const folder = temporaryFolder();
  const [breed, edited] = [put(join(folder, 'a.cat'), breedFile()), breedScp('frame 190')];
  await segue('inject', breed, put(join(folder, 'b.scp'), edited));
  put(breed, breedFile(edited, 'repainted'));
  expect((await segue('history', join(breed, 'HV.scp'), '--restore', '1')).code).toBe(0);
  expect(resourceOf(sourceAt(breed), 'HV.scp').bytes).toEqual(breedScp());
  expect(latin1Text(resourceOf(sourceAt(breed), 'HV.lnz').bytes)).toBe('repainted');
});

it('refuses a version that it does not have', async () => {
  expect(await segue('history', join(temporaryFolder(), 'a.scp'), '--restore', '1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--restore: there is no version 1'),
  });
});
