import {
  closeSync,
  lstatSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { open, readFile, readdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError, messageOf } from '../../engine/errors.ts';
import { megabytes } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'part of this path is a file, not a folder',
  EISDIR: 'this is a folder, not a file',
  EACCES: 'permission denied',
  EPERM: 'permission denied, or another program has the file open',
  EBUSY: 'another program has the file open',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  ENAMETOOLONG: 'the name is too long',
};

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function causeOf(error: unknown): string {
  if (error instanceof InputError) return error.reason;
  return CAUSES[codeOf(error)] ?? messageOf(error);
}

async function statOfFile(path: string): Promise<Stats> {
  const stats = await stat(path);
  if (stats.isFile()) return stats;
  throw new Error(stats.isDirectory() ? CAUSES.EISDIR : 'this is not a regular file');
}

/** Reads a file, unless it is larger than `limit`. */
export async function readSource(path: string, limit: number): Promise<SourceFile> {
  try {
    const stats = await statOfFile(path);
    if (stats.size > limit) {
      throw new Error(`the file is ${megabytes(stats.size)}; the limit is ${megabytes(limit)}`);
    }
    return { name: path, bytes: await readFile(path) };
  } catch (error) {
    throw new InputError(path, null, causeOf(error), { cause: error });
  }
}

/** Up to `length` bytes, or null for what is no readable file. It blocks, as so short a read is not worth four waits. */
export function readStart(path: string, length: number): Uint8Array | null {
  let handle: number | undefined;
  try {
    // Opening a pipe would wait for ever.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return null;
    handle = openSync(path, 'r');
    const start = Buffer.allocUnsafe(length);
    return start.subarray(0, readSync(handle, start));
  } catch {
    return null;
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
}

export async function readIfPresent(path: string): Promise<Uint8Array | null> {
  try {
    // Reading a pipe or a device would never end.
    await statOfFile(path);
    return await readFile(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw new InputError(path, null, causeOf(error), { cause: error });
  }
}

export function hashOf(bytes: Uint8Array): string {
  // Loaded here, as a command that only writes a new file hashes nothing.
  return process.getBuiltinModule('node:crypto').createHash('sha256').update(bytes).digest('hex');
}

/** Of the text as `decodeText` gives it, so that line ends and encodings make no difference. */
export function hashOfText(text: string): string {
  return hashOf(Buffer.from(text));
}

/** Null for a file that cannot be read. */
export async function hashOfFile(path: string): Promise<string | null> {
  const bytes = await readIfPresent(path).catch(() => null);
  return bytes && hashOf(bytes);
}

/** On Windows a program can keep a file to itself, as many do while they write it. */
export async function isHeld(path: string): Promise<boolean> {
  try {
    await statOfFile(path);
    await (await open(path)).close();
    return false;
  } catch (error) {
    return codeOf(error) === 'EBUSY';
  }
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

export async function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

/** macOS may store an accent apart from its letter. */
function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/**
 * Windows and macOS open a file under any spelling of its name. Segue tells files apart by their
 * paths, so a path that a person typed gets the disk's own spelling first. Links stay links.
 */
export function spelledAsOnDisk(given: string): string {
  const path = resolve(given);
  const above = dirname(path);
  if (above === path) return path.replace(/^[a-z]:/, (drive) => drive.toUpperCase());
  let name = basename(path);
  try {
    const real = basename(realpathSync.native(path));
    const inodeOf = (one: string): bigint => lstatSync(join(above, one), { bigint: true }).ino;
    // A link leads to another name, and a file of that name may lie beside the link.
    if (real !== name && folded(real) === folded(name) && inodeOf(real) === inodeOf(name))
      name = real;
  } catch {
    // What is not there yet keeps the spelling that it was given.
  }
  return join(spelledAsOnDisk(above), name);
}

/** Finds a file whatever its letter case, as files from Windows mix cases freely. */
export async function findIgnoringCase(
  path: string,
  names?: readonly string[],
): Promise<string | null> {
  const wanted = basename(path);
  const siblings = names ?? (await namesIn(dirname(path)));
  const key = folded(wanted);
  const found = siblings.includes(wanted) ? wanted : siblings.find((name) => folded(name) === key);
  return found === undefined ? null : join(dirname(path), found);
}

/** The same, for each folder on the way too. */
export async function findPathIgnoringCase(path: string): Promise<string | null> {
  const above = dirname(path);
  const folder =
    above === path || (await isFolder(above)) ? above : await findPathIgnoringCase(above);
  return folder && findIgnoringCase(join(folder, basename(path)));
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '' && way.split(sep)[0] !== '..' && !isAbsolute(way);
}
