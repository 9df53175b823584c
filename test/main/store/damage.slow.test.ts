import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Store } from '../../../main/store/store.ts';
import { segueWith } from '../../support/command-line.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { assembleInstall } from '../../support/install.ts';
import { noise } from '../../support/noise.ts';
import { homeIn, startRemote } from '../server/remote.ts';

const PAGE = 4096;

/** A closed store of a few hundred pages, mostly the history of `notes.txt`. */
function filledStore() {
  const folder = temporaryFolder();
  const [home, notes] = [homeIn(folder), join(folder, 'notes.txt')];
  const store = new Store(home);
  for (let version = 0; version < 300; version++)
    store.history.keepVersion(notes, noise(3000, version));
  store.close();
  writeFileSync(notes, 'x'.repeat(3000));
  const path = join(home, 'segue.sqlite');
  const damage = (change) => {
    const bytes = change(readFileSync(path));
    writeFileSync(path, bytes);
    return bytes;
  };
  const setAside = () => readdirSync(home).filter((name) => /corrupt-\d+$/.test(name));
  async function start() {
    const server = await startRemote(folder);
    onTestFinished(server.kill);
    return server;
  }
  return { home, notes, damage, setAside, start };
}

const inTheMiddle = (bytes) => bytes.fill(0xff, 20 * PAGE, bytes.length - 20 * PAGE);

it.each([
  ['a bad signature', (bytes) => bytes.fill(0, 0, 16)],
  ['an unknown schema format', (bytes) => bytes.fill(9, 47, 48)],
  ['a negative version', (bytes) => bytes.fill(0xff, 60, 64)],
  ['its end cut off', (bytes) => bytes.subarray(0, bytes.length / 2 + 7)],
  ['damaged pages in the middle', inTheMiddle],
])('sets aside a store with %s as it is, and starts', async (_, change) => {
  const { home, damage, setAside, start } = filledStore();
  const damaged = damage(change);
  expect(await (await start()).call('host/start')).toMatchObject({ isFirstLaunch: true });
  expect(setAside().map((name) => readFileSync(join(home, name)).equals(damaged))).toEqual([true]);
});

// Windows renames no file that another process has open.
it.skipIf(process.platform === 'win32')(
  'still saves when it meets damage only later, and a second instance follows it to the new store',
  async () => {
    const { notes, damage, setAside, start } = filledStore();
    const [one, other] = await Promise.all([start(), start()]);
    damage(inTheMiddle);
    // A write makes the first read its pages from disk again.
    await other.call('store/setting', { key: 'theme', value: 'dark' });
    await one.call('export/named', { path: notes, base64: btoa('new') });
    expect([readFileSync(notes, 'utf8'), setAside().length]).toEqual(['new', 1]);
    expect(await other.call('store/history/list', { path: notes })).toMatchObject([{ size: 3000 }]);
    await other.call('store/recovery/keep', { id: 'tab', path: notes, snapshot: 'edits' });
    expect([await one.offered(), setAside().length]).toEqual([['tab'], 1]);
  },
);

it('lets a command that only looks in the game folders do without them', async () => {
  const { home, damage } = filledStore();
  const { folder, breed } = assembleInstall();
  await segueWith(home, 'games', 'add', folder);
  damage((bytes) => bytes.fill(0xff, PAGE));
  expect(await segueWith(home, 'inspect', breed)).toMatchObject({ code: 0, stderr: '' });
});
