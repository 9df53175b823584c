import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { resourceOf } from '../../../formats/pe/extract.ts';
import { NEW_ENVELOPE } from '../../../formats/scp/envelope.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { segueWith } from '../../support/command-line.ts';
import { SAMPLE, sourceAt } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { breedScp, put } from '../../support/install.ts';
import { catSized, multiplied } from '../../support/large-controllers.ts';
import { noise } from '../../support/noise.ts';
import { startSegue } from '../../support/process.ts';

async function addressOf(child) {
  const [line] = await once(child.stdout, 'data');
  expect(line).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{32,}\n$/);
  return new URL(line);
}

it('serve prints its full address first, and serves the editor and its files there', async () => {
  const path = put(join(temporaryFolder(), 'Mes bêtes (été) 100% #1', 'A.SCP'), breedScp());
  const address = await addressOf(startSegue(['serve', path]).child);
  expect(await (await fetch(address)).text()).toMatch(/<!doctype html>/i);
  address.pathname = '/api/host/start';
  expect(await (await fetch(address, { method: 'POST' })).json()).toMatchObject({
    startFiles: [path],
  });
});

it('exits with the code of its command', async () => {
  const codeOf = async (...args) => (await startSegue(args).outcome).code;
  const other = put(join(temporaryFolder(), 'a.scp'), breedScp());
  expect([
    await codeOf('check', SAMPLE),
    await codeOf('diff', SAMPLE, other),
    await codeOf('rout'),
  ]).toEqual([0, 1, 2]);
});

it('lands every one of several injects into one game file, whichever stores they use', async () => {
  const [folder, homes] = [temporaryFolder(), [temporaryFolder(), temporaryFolder()]];
  const names = ['A', 'B', 'C', 'D'];
  const scps = names.map((name) => ({ type: 'SCP', name, bytes: breedScp() }));
  const sound = { type: 'WAV', name: 'LONG', bytes: noise(5_000_000, 1) };
  const game = put(join(folder, 'game', 'a.dll'), createContainer([...scps, sound]));
  const edits = names.map((_, index) => breedScp(`frame ${index}\n    `.repeat(20)));
  const outcomes = await Promise.all(
    names.map((name, index) => {
      const input = put(join(folder, `${name}.scp`), edits[index]);
      return startSegue(['inject', join(game, `${name}.scp`), input], homes[index % 2]).outcome;
    }),
  );
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(names.map((name) => resourceOf(sourceAt(game), `${name}.scp`).bytes)).toEqual(edits);
  for (const home of homes)
    expect(
      JSON.parse((await segueWith(home, 'history', game, '--json')).stdout).versions,
    ).toHaveLength(2);
  expect(readdirSync(join(folder, 'game'))).toEqual(['a.dll']);
});

it.each([[[]], [['--json']]])(
  'routes %j prints more routes than its heap could hold',
  async (flags) => {
    const scp = writeScp({ controller: multiplied(catSized(), 4), envelope: NEW_ENVELOPE });
    const args = ['routes', put(join(temporaryFolder(), 'a.scp'), scp), ...flags];
    const { code, stdout } = await startSegue(args, undefined, ['--max-old-space-size=48']).outcome;
    expect(code).toBe(0);
    expect(stdout.split(flags.length > 0 ? '},{' : '\n').length).toBeGreaterThan(350_000);
  },
);
