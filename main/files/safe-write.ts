import { open, readFile, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { encodeText, type TextFile } from '../../formats/text.ts';
import { causeOf, hashOf, makeFolder, readIfPresent } from './disk.ts';
import { pathBelow, refuseOutside } from './folder-bounds.ts';
import { removeAbandoned, temporaryPathIn } from './temporary-files.ts';

export interface Write {
  path: string;
  bytes: Uint8Array;
  /** The hash that the file had when it was read, or null if there was none. Omit it to overwrite. */
  expectedHash?: string | null | undefined;
  /** The folder that the user chose. No link may lead the file out of it, and folders below it are made. */
  within?: string | undefined;
}

export class ConflictError extends Error {
  constructor(readonly path: string) {
    super(`${path} has changed on disk since it was opened.`);
  }
}

export type KeepVersion = (path: string, bytes: Uint8Array) => void | Promise<void>;

interface Staged extends Write {
  target: string;
  temporary: string;
  old: Uint8Array | null;
}

const WRITE_BITS = 0o222;

/** Renaming would get around a read-only file, and an administrator around a read-only folder. */
async function modeToWrite(target: string): Promise<number | undefined> {
  const folder = await stat(dirname(target));
  // Windows marks ordinary folders, Documents among them, as read-only.
  if (process.platform !== 'win32' && !(folder.mode & WRITE_BITS))
    throw new Error('the folder is read-only');
  const file = await stat(target).catch(() => null);
  if (file && !(file.mode & WRITE_BITS)) throw new Error('the file is read-only');
  return file?.mode;
}

async function stage({ target, temporary, bytes }: Staged): Promise<void> {
  const mode = await modeToWrite(target);
  const handle = await open(temporary, 'wx', mode);
  try {
    // Puts back what the umask took away. Some disks have no permissions to set.
    if (mode !== undefined) await handle.chmod(mode).catch(() => null);
    await handle.writeFile(bytes);
    await handle.sync();
  } finally {
    await handle.close();
  }
  if (!(await readFile(temporary)).equals(bytes))
    throw new Error('what was written read back differently');
}

async function changesAmong(writes: readonly Write[]): Promise<Staged[]> {
  const changes: Staged[] = [];
  for (const write of writes) {
    const old = await readIfPresent(write.path);
    if (old && Buffer.compare(old, write.bytes) === 0) continue;
    if (write.within !== undefined) refuseOutside(write.within, write.path);
    // A file that has vanished holds nothing to lose.
    if (old && write.expectedHash !== undefined && hashOf(old) !== write.expectedHash) {
      throw new ConflictError(write.path);
    }
    const target = await realpath(write.path).catch(() => write.path);
    const temporary = temporaryPathIn(dirname(target));
    changes.push({ ...write, target, temporary, old });
  }
  return changes;
}

/**
 * Writes files so that each is either whole and new, or whole and old. All are written to temporary
 * files and read back, and the old versions kept, before the first is renamed into place.
 * A file that already has these bytes is not touched. Returns the paths of the others.
 */
export async function writeSafely(
  writes: readonly Write[],
  keepVersion: KeepVersion,
): Promise<string[]> {
  const changes = await changesAmong(writes);
  for (const { path, within } of changes)
    if (within !== undefined && dirname(path) !== within) await makeFolder(dirname(path));
  for (const folder of new Set(changes.map(({ target }) => dirname(target))))
    await removeAbandoned(folder);
  const phases: ((change: Staged) => void | Promise<void>)[] = [
    stage,
    ({ target, old }) => (old ? keepVersion(target, old) : undefined),
    ({ temporary, target }) => rename(temporary, target),
  ];
  try {
    for (const phase of phases) {
      for (const change of changes) {
        try {
          await phase(change);
        } catch (error) {
          const outcome = change.old
            ? 'The file on disk is as it was.'
            : 'Nothing was written there.';
          throw new InputError(
            change.path,
            null,
            `could not be saved: ${causeOf(error)}. ${outcome}`,
          );
        }
      }
    }
  } catch (error) {
    await Promise.allSettled(changes.map(({ temporary }) => rm(temporary, { force: true })));
    throw error;
  }
  return changes.map(({ path }) => path);
}

/** Writes an export, and returns its paths. Its names come from a user's files, so none may lead out of the folder. */
export async function writeInto(
  folder: string,
  files: readonly TextFile[],
  keepVersion: KeepVersion,
): Promise<string[]> {
  const writes = files.map(({ name, text }) => ({
    path: pathBelow(folder, name),
    bytes: encodeText(text),
    within: folder,
  }));
  await makeFolder(folder);
  await writeSafely(writes, keepVersion);
  return writes.map(({ path }) => path);
}
