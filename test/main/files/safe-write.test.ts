import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  lstatSync,
  readFileSync,
  readdirSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { hashOf } from '../../../main/files/disk.ts';
import { ConflictError, writeSafely } from '../../../main/files/safe-write.ts';
import { temporaryFolder } from '../../support/folders.ts';

vi.mock('node:fs/promises', async (original) => {
  const actual = await original<typeof import('node:fs/promises')>();
  return { ...actual, open: vi.fn(actual.open), readFile: vi.fn(actual.readFile) };
});
const actual = await vi.importActual<typeof import('node:fs/promises')>('node:fs/promises');

const [OLD, NEW] = [Buffer.from('old'), Buffer.from('new')];
const isWindows = process.platform === 'win32';

function setUp() {
  const folder = temporaryFolder();
  const [path, other] = [join(folder, 'a'), join(folder, 'b')];
  writeFileSync(path, OLD);
  const contents = () =>
    Object.fromEntries(
      readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
    );
  return { folder, path, other, contents, keep: vi.fn() };
}

it('replaces a file, hands over its old version and leaves nothing else behind', async () => {
  const { path, other, contents, keep } = setUp();
  await writeSafely(
    [
      { path, bytes: NEW, expectedHash: hashOf(OLD) },
      { path: other, bytes: NEW },
    ],
    keep,
  );
  expect(contents()).toEqual({ a: 'new', b: 'new' });
  expect(keep.mock.calls).toEqual([[path, OLD]]);
});

it('does not touch a file that would not change', async () => {
  const { path, keep } = setUp();
  const before = statSync(path);
  await writeSafely([{ path, bytes: OLD }], keep);
  expect(statSync(path)).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
  expect(keep).not.toHaveBeenCalled();
});

it.skipIf(isWindows)('writes through a link, and keeps the permissions', async () => {
  const { path, other, contents, keep } = setUp();
  chmodSync(path, 0o666);
  symlinkSync(path, other);
  await writeSafely([{ path: other, bytes: NEW }], keep);
  expect([contents().a, lstatSync(other).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([
    'new',
    true,
    0o666,
  ]);
});

it('clears away what killed saves left, but not what a running one is writing', async () => {
  const { folder, path, contents, keep } = setUp();
  const ended = spawnSync(process.execPath, ['-e', '']).pid;
  const [killed, running, ancient] = [ended, process.pid, process.pid].map(
    (writer) => `.segue-${writer}-${randomUUID()}.tmp`,
  );
  for (const name of [killed, running, ancient, '.theirs.tmp'])
    writeFileSync(join(folder, name), '');
  utimesSync(join(folder, ancient), 1, 1);
  await writeSafely([{ path, bytes: NEW }], keep);
  expect(contents()).toEqual({ a: 'new', [running]: '', '.theirs.tmp': '' });
});

it('saves a file whose name is as long as the disk allows', async () => {
  const { folder, keep } = setUp();
  const path = join(folder, `${'猫'.repeat(83)}.scp`);
  await writeSafely([{ path, bytes: NEW }], keep);
  expect(readFileSync(path)).toEqual(NEW);
});

describe('nothing is written', () => {
  it.each([
    ['changed', hashOf(NEW)],
    ['appeared', null],
  ])('when a file has %s meanwhile', async (_, expectedHash) => {
    const { path, other, contents, keep } = setUp();
    await expect(
      writeSafely(
        [
          { path: other, bytes: NEW },
          { path, bytes: NEW, expectedHash },
        ],
        keep,
      ),
    ).rejects.toThrow(ConflictError);
    expect(contents()).toEqual({ a: 'old' });
  });

  it('over a read-only file', async () => {
    const { path, contents, keep } = setUp();
    chmodSync(path, 0o444);
    await expect(writeSafely([{ path, bytes: NEW }], keep)).rejects.toThrow(
      /the file is read-only/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });

  it.skipIf(isWindows)('in a read-only folder', async () => {
    const { folder, path, contents, keep } = setUp();
    chmodSync(folder, 0o555);
    await expect(writeSafely([{ path, bytes: NEW }], keep)).rejects.toThrow(
      /the folder is read-only/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });

  it('when the disk fills up halfway through the second file', async () => {
    const { path, other, contents, keep } = setUp();
    vi.mocked(open)
      .mockImplementationOnce(actual.open)
      .mockImplementationOnce(async (...args) => {
        const handle = await actual.open(...args);
        await handle.write('n');
        handle.writeFile = () =>
          Promise.reject(Object.assign(new Error('write'), { code: 'ENOSPC' }));
        return handle;
      });
    await expect(
      writeSafely(
        [
          { path, bytes: NEW },
          { path: other, bytes: NEW },
        ],
        keep,
      ),
    ).rejects.toThrow(`${other}: could not be saved: the disk is full`);
    expect(contents()).toEqual({ a: 'old' });
  });

  it('when it reads back differently', async () => {
    const { path, contents, keep } = setUp();
    vi.mocked(readFile).mockResolvedValueOnce(OLD).mockResolvedValueOnce(Buffer.from('nex'));
    await expect(writeSafely([{ path, bytes: NEW }], keep)).rejects.toThrow(
      /read back differently/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });

  it('when the old version cannot be kept', async () => {
    const { path, contents, keep } = setUp();
    keep.mockRejectedValue(new Error('the store is full'));
    await expect(writeSafely([{ path, bytes: NEW }], keep)).rejects.toThrow(
      /store is full.*as it was/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });
});
