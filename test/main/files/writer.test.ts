import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  linkSync,
  lstatSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import promises, { open, readFile, rename, writeFile } from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { hashOf } from '../../../main/files/disk.ts';
import { carryOut } from '../../../main/files/writer/carry-out.ts';
import { InTheWay } from '../../../main/files/writer/plan.ts';
import { Unwritable } from '../../../main/files/writer/unwritable.ts';
import { temporaryFolder } from '../../support/folders.ts';

const actual = { ...promises };
beforeEach(() => {
  for (const name of ['open', 'readFile', 'rename', 'writeFile'])
    promises[name] = vi.fn(actual[name]);
  syncBuiltinESMExports();
  return () => {
    Object.assign(promises, actual);
    syncBuiltinESMExports();
  };
});

const [OLD, NEW] = [Buffer.from('old'), Buffer.from('new')];
const isWindows = process.platform === 'win32';

/** Higher than any system's process ids. */
const NO_SUCH_PROCESS = 2 ** 30;

const write = (files, keepVersion, agreed?) =>
  carryOut({ files, agreed }, () => ({
    keepVersion,
    lastWritten: () => undefined,
    noteWritten() {},
  }));
const refusal = (code: string) => Object.assign(new Error(code), { code });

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
  await write(
    [
      { path, contents: NEW, readAs: hashOf(OLD) },
      { path: other, contents: NEW, isNamed: true },
    ],
    keep,
  );
  expect(contents()).toEqual({ a: 'new', b: 'new' });
  expect(keep.mock.calls).toEqual([[path, OLD]]);
});

it('does not touch a file that would not change', async () => {
  const { path, keep } = setUp();
  const before = statSync(path);
  await write([{ path, contents: OLD, isNamed: true }], keep);
  expect(statSync(path)).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs });
  expect(keep).not.toHaveBeenCalled();
});

it.skipIf(isWindows)('writes through a link, and keeps the permissions', async () => {
  const { path, other, contents, keep } = setUp();
  chmodSync(path, 0o666);
  symlinkSync(path, other);
  await write([{ path: other, contents: NEW, isNamed: true }], keep);
  expect([contents().a, lstatSync(other).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([
    'new',
    true,
    0o666,
  ]);
});

it('clears away what killed saves left, but not what a running one is writing', async () => {
  const { folder, path, contents, keep } = setUp();
  const [killed, running, ancient] = [NO_SUCH_PROCESS, process.pid, process.pid].map(
    (writer) => `.segue-${writer}-${randomUUID()}.tmp`,
  );
  for (const name of [killed, running, ancient, '.theirs.tmp'])
    writeFileSync(join(folder, name), '');
  utimesSync(join(folder, ancient), 1, 1);
  await write([{ path, contents: NEW, isNamed: true }], keep);
  expect(contents()).toEqual({ a: 'new', [running]: '', '.theirs.tmp': '' });
});

it('saves a file whose name is as long as the disk allows', async () => {
  const { folder, keep } = setUp();
  const path = join(folder, `${'猫'.repeat(83)}.scp`);
  await write([{ path, contents: NEW, isNamed: true }], keep);
  expect(readFileSync(path)).toEqual(NEW);
});

it('lets only one of two saves land that expect the same file', async () => {
  const { path, contents, keep } = setUp();
  const saves = ['one', 'other'].map((text) =>
    write([{ path, contents: text, readAs: hashOf(OLD) }], keep).then(
      () => text,
      (error) => error,
    ),
  );
  const outcomes = await Promise.all(saves);
  expect(outcomes).toContainEqual(expect.any(InTheWay));
  expect(contents()).toEqual({ a: outcomes.find((outcome) => typeof outcome === 'string') });
});

it('merges each of many writes into the file as the one before left it', async () => {
  const { path, contents, keep } = setUp();
  const append = (letter) =>
    write([{ path, contents: letter, merge: (there) => `${there}${letter}` }], keep);
  await Promise.all([...'123456'].map(append));
  expect([...contents().a].sort().join('')).toBe('123456dlo');
  expect(keep).toHaveBeenCalledTimes(6);
});

it('waits for the lock of a writer on another computer, but not for a killed one’s', async () => {
  const { folder, path, contents, keep } = setUp();
  const [theirs, stale] = ['a', 'b'].map((name) =>
    join(folder, `.segue-${NO_SUCH_PROCESS}-${name}@elsewhere.lock`),
  );
  for (const lock of [theirs, stale]) writeFileSync(lock, '');
  utimesSync(stale, 1, 1);
  const writing = write([{ path, contents: NEW, isNamed: true }], keep);
  await expect.poll(() => existsSync(stale)).toBe(false);
  expect(readFileSync(path)).toEqual(OLD);
  rmSync(theirs);
  await writing;
  expect(contents()).toEqual({ a: 'new' });
});

it('tries a rename again that Windows refuses for a moment', async () => {
  const { path, contents, keep } = setUp();
  vi.mocked(rename).mockRejectedValueOnce(refusal('EPERM')).mockRejectedValueOnce(refusal('EBUSY'));
  await write([{ path, contents: NEW, isNamed: true }], keep);
  expect(contents()).toEqual({ a: 'new' });
});

it('says which files were written before one failed', async () => {
  const { path, other, contents, keep } = setUp();
  vi.mocked(rename).mockImplementationOnce(actual.rename).mockRejectedValueOnce(refusal('EROFS'));
  const files = [other, path].map((one) => ({ path: one, contents: NEW, isNamed: true }));
  await expect(write(files, keep)).rejects.toThrow(`as it was. Already written: ${other}.`);
  expect(contents()).toEqual({ a: 'old', b: 'new' });
});

describe.skipIf(process.getuid?.() !== 0)('another user’s file', () => {
  it('keeps its owner and group', async () => {
    const { path, keep } = setUp();
    chownSync(path, 1234, 5678);
    await write([{ path, contents: NEW, isNamed: true }], keep);
    expect(statSync(path)).toMatchObject({ uid: 1234, gid: 5678, size: NEW.length });
  });

  it('is refused where they cannot be kept', async () => {
    const { path, contents, keep } = setUp();
    chownSync(path, 1234, 5678);
    vi.mocked(open).mockImplementationOnce(async (...args) =>
      Object.assign(await actual.open(...args), { chown: () => Promise.reject(refusal('EPERM')) }),
    );
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      'its owner',
    );
    expect(contents()).toEqual({ a: 'old' });
  });
});

describe('nothing is written', () => {
  it('over a file with a hard link', async () => {
    const { path, other, contents, keep } = setUp();
    linkSync(path, other);
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      'hard link',
    );
    expect(contents()).toEqual({ a: 'old', b: 'old' });
  });

  it('over a change that was made after the user agreed', async () => {
    const { path, contents, keep } = setUp();
    const agreed = { [path]: hashOf(Buffer.from('what they saw')) };
    await expect(write([{ path, contents: NEW }], keep, agreed)).rejects.toThrow(InTheWay);
    expect(contents()).toEqual({ a: 'old' });
  });

  it('over what another program writes during the save', async () => {
    const { path, contents, keep } = setUp();
    keep.mockImplementation(() => writeFileSync(path, 'theirs'));
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      'another program',
    );
    expect(contents()).toEqual({ a: 'theirs' });
  });

  it('and no folder is made, while a file is in the way', async () => {
    const { folder, path, contents, keep } = setUp();
    const files = [join(folder, 'new', 'b'), path].map((one) => ({
      path: one,
      contents: NEW,
      within: folder,
    }));
    await expect(write(files, keep)).rejects.toThrow(InTheWay);
    expect(contents()).toEqual({ a: 'old' });
  });

  it.each([
    ['changed', hashOf(NEW)],
    ['appeared', null],
  ])('when a file has %s meanwhile', async (_, readAs) => {
    const { path, other, contents, keep } = setUp();
    await expect(
      write(
        [
          { path: other, contents: NEW, isNamed: true },
          { path, contents: NEW, readAs },
        ],
        keep,
      ),
    ).rejects.toThrow(InTheWay);
    expect(contents()).toEqual({ a: 'old' });
  });

  it('over a read-only file', async () => {
    const { path, contents, keep } = setUp();
    chmodSync(path, 0o444);
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      /the file is read-only/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });

  it.skipIf(isWindows)('in a read-only folder', async () => {
    const { folder, path, contents, keep } = setUp();
    chmodSync(folder, 0o555);
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      /the folder is read-only/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });

  it.each([
    ['EACCES', true, /you may not write to this folder. .*a folder of your own/],
    ['ENOSPC', false, /the disk is full$/],
  ])(
    'in a folder that answers %s, and a copy is offered only for a refusal',
    async (code, isOffered, message) => {
      const { path, contents, keep } = setUp();
      vi.mocked(writeFile).mockRejectedValueOnce(refusal(code));
      const error = await write([{ path, contents: NEW, isNamed: true }], keep).catch(
        (thrown) => thrown,
      );
      expect([error instanceof Unwritable, error.message]).toEqual([
        isOffered,
        expect.stringMatching(message),
      ]);
      expect(contents()).toEqual({ a: 'old' });
    },
  );

  it('when the disk fills up halfway through the second file', async () => {
    const { path, other, contents, keep } = setUp();
    vi.mocked(open)
      .mockImplementationOnce(actual.open)
      .mockImplementationOnce(async (...args) => {
        const handle = await actual.open(...args);
        await handle.write('n');
        handle.writeFile = () => Promise.reject(refusal('ENOSPC'));
        return handle;
      });
    await expect(
      write(
        [
          { path, contents: NEW, isNamed: true },
          { path: other, contents: NEW, isNamed: true },
        ],
        keep,
      ),
    ).rejects.toThrow(`${other}: could not be saved: the disk is full`);
    expect(contents()).toEqual({ a: 'old' });
  });

  it('when it reads back differently', async () => {
    const { path, contents, keep } = setUp();
    vi.mocked(readFile)
      .mockResolvedValueOnce(OLD)
      .mockResolvedValueOnce(OLD)
      .mockResolvedValueOnce(Buffer.from('nex'));
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      /read back differently/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });

  it('when the old version cannot be kept', async () => {
    const { path, contents, keep } = setUp();
    keep.mockImplementation(() => {
      throw new Error('the store is full');
    });
    await expect(write([{ path, contents: NEW, isNamed: true }], keep)).rejects.toThrow(
      /store is full.*as it was/,
    );
    expect(contents()).toEqual({ a: 'old' });
  });
});
