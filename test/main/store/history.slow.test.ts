import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readResources } from '../../../formats/pe/resources.ts';
import { replaceResource } from '../../../formats/pe/rewrite.ts';
import { hashOf } from '../../../main/files/disk.ts';
import { Store } from '../../../main/store/store.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { releasedStore } from '../../released/stores.ts';
import { segueWith } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { breedScp, put } from '../../support/install.ts';
import { noise } from '../../support/noise.ts';

const MEGABYTE = 1024 * 1024;

/** A game file whose SCP grows with each version, and so moves the sounds that follow it. */
function* versionsOfGameFile(count: number, megabytes: number) {
  const sounds = Array.from({ length: megabytes * 20 }, (_, index) => ({
    type: 'WAV',
    name: `S${index}`,
    bytes: noise(MEGABYTE / 20, index),
  }));
  const bytes = createContainer([{ type: 'SCP', name: 'HV', bytes: breedScp() }, ...sounds]);
  const file = { name: 'a.cat', bytes };
  const scp = readResources(file).find(({ type }) => type === 'SCP');
  for (let version = 1; version <= count; version++)
    yield replaceResource(file, scp, breedScp('frame 1\n    '.repeat(version * 7)));
}

const megabytesIn = (home: string) =>
  readdirSync(home).reduce((sum, name) => sum + statSync(join(home, name)).size, 0) / MEGABYTE;

function openStore(home: string) {
  const store = new Store(home);
  onTestFinished(() => store.close());
  return store;
}

const hashesIn = ({ history }: Store, path: string) =>
  history.versions(path).map(({ id }) => hashOf(history.version(id)));

it('keeps every version of a game file in little more room than one', () => {
  const home = temporaryFolder();
  const [store, hashes] = [openStore(home), []];
  for (const bytes of versionsOfGameFile(20, 2)) {
    store.history.keepVersion('a.cat', bytes);
    hashes.unshift(hashOf(bytes));
  }
  expect(hashesIn(store, 'a.cat')).toEqual(hashes);
  expect(megabytesIn(home)).toBeLessThan(6);
});

it.each([1, 2] as const)('shrinks a store of version %i, and drops nothing', (version) => {
  const home = temporaryFolder();
  const old = releasedStore(home, version);
  const [first, ...others] = versionsOfGameFile(10, 1);
  // The first release stored a version again each time that it came back.
  const all = [first, ...others, first, new Uint8Array()];
  const insert = old.prepare("INSERT INTO history VALUES (NULL, 'a.cat', ?, ?)");
  all.forEach((bytes, index) => insert.run(index, Buffer.from(bytes)));
  old.exec("INSERT INTO settings VALUES ('theme', 'light')").close();

  const store = openStore(home);
  expect(hashesIn(store, 'a.cat')).toEqual(all.map(hashOf).reverse());
  expect(store.history.versions('a.cat').map(({ replacedAt }) => replacedAt)).toEqual(
    [...all.keys()].reverse(),
  );
  expect([store.settings(), megabytesIn(home) < 2]).toEqual([{ theme: 'light' }, true]);
});

it('finds a breed’s species in the game folders of a store that has not been migrated yet', async () => {
  const [home, breed] = [temporaryFolder(), put(join(temporaryFolder(), 'a.scp'), breedScp())];
  const old = releasedStore(home, 2);
  old.exec("INSERT INTO game_folders VALUES ('game', 1)");
  old.prepare("INSERT INTO game_entries VALUES ('game', 'mouse.scp', ?, 0, '5 0')").run(SAMPLE);
  old.close();
  expect((await segueWith(home, 'inspect', breed)).stdout).toContain(`over its species, ${SAMPLE}`);
});
