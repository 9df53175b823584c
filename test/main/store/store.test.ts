import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openDatabase } from '../../../main/store/database.ts';
import { Store } from '../../../main/store/store.ts';
import { temporaryFolder } from '../../support/folders.ts';

function storeIn(folder = temporaryFolder()): Store {
  const store = new Store(folder);
  onTestFinished(() => store.close());
  return store;
}

it('keeps unsaved edits for the next start, though it was never closed', () => {
  const folder = temporaryFolder();
  const crashed = storeIn(folder);
  crashed.keepRecovery('tab', 'a.scp', 'first');
  crashed.keepRecovery('tab', 'a.scp', 'second');
  const next = storeIn(folder);
  expect([next.recoveries(), next.recovery('tab')]).toMatchObject([
    [{ id: 'tab', path: 'a.scp' }],
    'second',
  ]);
  next.dropRecovery('tab');
  expect(next.recoveries()).toEqual([]);
});

it('lists recent files once each, the latest first, and not too many', () => {
  const store = storeIn();
  for (const name of [...'abcdefghijklmnop', 'n']) store.addRecentFile(name);
  expect(store.recentFiles().join('')).toBe('npomlkjihgfe');
});

it('keeps every version of a file, the newest first', () => {
  const store = storeIn();
  store.history.keepVersion('a', Uint8Array.of(1));
  store.history.keepVersion('b', Uint8Array.of(9));
  store.history.keepVersion('a', Uint8Array.of());
  store.history.keepVersion('a', Uint8Array.of(2, 0));
  expect(
    store.history
      .versions('a')
      .map(({ id, size }) => [size, [...(store.history.version(id) ?? [-1])]]),
  ).toEqual([
    [2, [2, 0]],
    [0, []],
    [1, [1]],
  ]);
});

it('stores a version that comes back only once, as the newest', () => {
  const store = storeIn();
  for (const byte of [1, 2, 1, 1]) store.history.keepVersion('a', Uint8Array.of(byte));
  store.history.keepVersion('b', Uint8Array.of(1));
  const bytesOf = (path) =>
    store.history.versions(path).flatMap(({ id }) => [...store.history.version(id)]);
  expect([bytesOf('a'), bytesOf('b')]).toEqual([[1, 2], [1]]);
});

it.skipIf(process.platform === 'win32')('starts afresh if its file is deleted meanwhile', () => {
  const folder = temporaryFolder();
  const store = storeIn(folder);
  rmSync(join(folder, 'segue.sqlite'));
  store.keepRecovery('tab', 'a.scp', 'edits');
  expect(storeIn(folder).recovery('tab')).toBe('edits');
});

describe('opening', () => {
  function withSql(folder: string, sql: string): void {
    openDatabase(folder).exec(sql).close();
  }

  it('makes its folder, and migrates only once', () => {
    const folder = join(temporaryFolder(), 'not', 'yet');
    withSql(folder, "INSERT INTO settings VALUES ('theme', 'dark')");
    expect(storeIn(folder).settings()).toEqual({ theme: 'dark' });
  });

  it('leaves a store from a newer version alone', () => {
    const folder = temporaryFolder();
    withSql(folder, 'PRAGMA user_version = 999; PRAGMA journal_mode = DELETE');
    const contents = () =>
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
    const before = contents();
    expect(() => new Store(folder)).toThrow(/segue\.sqlite: .*newer Segue/);
    expect(contents()).toEqual(before);
  });

  it('is not stopped by a lock file that holds something', () => {
    const folder = temporaryFolder();
    withSql(folder, "INSERT INTO settings VALUES ('theme', 'dark')");
    writeFileSync(join(folder, 'opening.lock'), 'not empty'.repeat(100));
    expect(storeIn(folder).settings()).toEqual({ theme: 'dark' });
  });

  it('names the folder that it cannot make', () => {
    const file = join(temporaryFolder(), 'file');
    writeFileSync(file, '');
    expect(() => new Store(join(file, 'home'))).toThrow(
      /could not be opened: part of this path is a file/,
    );
  });
});
