import { mkdirSync, readFileSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { takeLock } from '../../../main/store/lock.ts';
import { releasedStore } from '../../released/stores.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { homeIn, startRemote } from '../server/remote.ts';

async function start(folder: string) {
  const starting = startRemote(folder);
  onTestFinished(async () => (await starting.catch(() => null))?.kill());
  return starting;
}

const keep = (server, id: string) =>
  server.call('store/recovery/keep', { id, path: 'a.scp', snapshot: `edits of ${id}` });

const setAsideIn = (home: string) => readdirSync(home).filter((name) => /corrupt-\d+$/.test(name));

const makeFirstVersion = (home: string) =>
  releasedStore(home, 1)
    .exec("INSERT INTO recovery VALUES ('earlier', 'a.scp', 1, 'edits')")
    .close();

it.each([
  ['no store', () => null, [], 0],
  ['a store to migrate', makeFirstVersion, ['earlier'], 0],
  ['a corrupt store', (home) => writeFileSync(join(home, 'segue.sqlite'), 'x'.repeat(999)), [], 1],
])(
  'three that start at once on %s end up with the same one',
  async (_, prepare, earlier, aside) => {
    const folder = temporaryFolder();
    mkdirSync(homeIn(folder));
    prepare(homeIn(folder));
    const ids = ['one', 'other', 'third'];
    const servers = await Promise.all(ids.map(() => start(folder)));
    await Promise.all(servers.map((server, index) => keep(server, ids[index])));
    for (const server of servers) expect(await server.offered()).toEqual([...earlier, ...ids]);
    expect(setAsideIn(homeIn(folder))).toHaveLength(aside);
  },
);

it('leaves the store to one that is busy replacing it', async () => {
  const [folder, elsewhere] = [temporaryFolder(), temporaryFolder()];
  const home = homeIn(folder);
  mkdirSync(home);
  writeFileSync(join(home, 'segue.sqlite'), 'x'.repeat(999));
  const unlock = takeLock(join(home, 'opening.lock'));
  const waiting = start(folder);
  // By the time that two others have started in turn, it has reached the lock.
  await start(elsewhere);
  await start(elsewhere);
  const fresh = temporaryFolder();
  makeFirstVersion(fresh);
  expect(setAsideIn(home)).toEqual([]);
  writeFileSync(join(home, 'segue.sqlite'), readFileSync(join(fresh, 'segue.sqlite')));
  unlock();
  expect(await (await waiting).offered()).toEqual(['earlier']);
});

it('loses none of the edits and versions that two write at once', async () => {
  const folder = temporaryFolder();
  const servers = await Promise.all([start(folder), start(folder)]);
  const WRITES = 60;
  await Promise.all(
    servers.map(async (server, index) => {
      for (let write = 0; write < WRITES; write++) {
        const base64 = btoa(`version ${write}`);
        await server.call('export/named', { path: join(folder, `${index}.txt`), base64 });
        await keep(server, `${index} ${write}`);
      }
    }),
  );
  for (const [index, server] of servers.entries()) {
    expect(await server.offered()).toHaveLength(2 * WRITES);
    const path = join(folder, `${1 - index}.txt`);
    expect(await server.call('store/history/list', { path })).toHaveLength(WRITES - 1);
  }
});

it('neither offers, hands out nor drops what another is editing, until that one ends', async () => {
  const folder = temporaryFolder();
  const [one, other] = await Promise.all([start(folder), start(folder)]);
  const [closeFirst, closeSecond] = [await one.edit('first'), await one.edit('second')];
  for (const id of ['first', 'second']) await keep(one, id);
  expect([await one.offered(), await other.offered()]).toEqual([[], []]);
  await expect(other.call('store/recovery/read', { id: 'first' })).rejects.toThrow('another Segue');
  await other.call('store/recovery/drop', { id: 'first' });

  await closeFirst();
  await expect.poll(other.offered, { timeout: 30_000 }).toEqual(['first']);
  await one.kill();
  await closeSecond();
  expect(await other.offered()).toEqual(['first', 'second']);
  await other.call('store/recovery/drop', { id: 'second' });
  expect(await other.offered()).toEqual(['first']);
});

it('clears away the claim of one that was killed, but not an old one that still holds', async () => {
  const folder = temporaryFolder();
  const [killed, running] = await Promise.all([start(folder), start(folder)]);
  const tabs = [await killed.edit('lost'), await running.edit('open')];
  await killed.kill();
  const claims = join(homeIn(folder), 'editing');
  const before = readdirSync(claims);
  for (const name of before) utimesSync(join(claims, name), 1, 1);
  tabs.push(await running.edit('new'));
  expect([
    before.length,
    readdirSync(claims).filter((name) => before.includes(name)).length,
  ]).toEqual([2, 1]);
  for (const close of tabs) await close();
});
