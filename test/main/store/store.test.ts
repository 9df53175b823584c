import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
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
  store.keepVersion('a', Uint8Array.of(1));
  store.keepVersion('b', Uint8Array.of(9));
  store.keepVersion('a', Uint8Array.of());
  store.keepVersion('a', Uint8Array.of(2, 0));
  expect(
    store.versions('a').map(({ id, size }) => [size, [...(store.version(id) ?? [-1])]]),
  ).toEqual([
    [2, [2, 0]],
    [0, []],
    [1, [1]],
  ]);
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
    withSql(folder, 'PRAGMA user_version = 999');
    expect(() => new Store(folder)).toThrow(/segue\.sqlite: .*newer Segue/);
    expect(readdirSync(folder)).toEqual(['segue.sqlite']);
  });

  it('sets a corrupt store aside and starts afresh', () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'segue.sqlite'), 'not a database'.repeat(100));
    expect(storeIn(folder).recentFiles()).toEqual([]);
    expect(readdirSync(folder)).toContainEqual(expect.stringContaining('corrupt'));
  });

  it('also sets aside one that is damaged past its first page', () => {
    const folder = temporaryFolder();
    new Store(folder).close();
    const path = join(folder, 'segue.sqlite');
    writeFileSync(path, readFileSync(path).fill(0xff, 4096));
    expect(storeIn(folder).settings()).toEqual({});
  });

  it('names the folder that it cannot make', () => {
    const file = join(temporaryFolder(), 'file');
    writeFileSync(file, '');
    expect(() => new Store(join(file, 'home'))).toThrow(
      /could not be opened: part of this path is a file/,
    );
  });
});
