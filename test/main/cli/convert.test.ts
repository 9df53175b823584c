import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Store } from '../../../main/store/store.ts';
import { segue, segueWith } from '../../support/command-line.ts';
import { CAT, SAMPLE } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';

for (const [name, path, isAbsent] of [
  ['the sample', SAMPLE, false],
  ['the game’s cat', CAT, !hasRealData],
] as const) {
  it.skipIf(isAbsent)(`takes ${name} to text and back, byte for byte`, async () => {
    const folder = temporaryFolder();
    const [text, binary] = [join(folder, 'a.scp.txt'), join(folder, 'b.scp')];
    expect((await segue('convert', path, text)).code).toBe(0);
    expect((await segue('convert', text, binary)).code).toBe(0);
    expect(readFileSync(binary).equals(readFileSync(path))).toBe(true);
    expect(readdirSync(folder)).toEqual(['a.scp.txt', 'b.scp']);
  });
}

it('writes the project’s names, and keeps the file that it overwrites', async () => {
  const [home, output] = [temporaryFolder(), join(temporaryFolder(), 'a.scp.txt')];
  writeFileSync(output, 'old');
  await segueWith(home, 'convert', SAMPLE, output);
  expect(readFileSync(output, 'utf8')).toContain('action 2 stop from running to standing flagged');
  const store = new Store(home);
  const kept = store.history.versions(output).map(({ id }) => String(store.history.version(id)));
  store.close();
  expect(kept).toEqual(['old']);
});
