import { createHash } from 'node:crypto';
import { mkdir, readFile, readdir, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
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

/** Reads a file, unless it is larger than `limit`. */
export async function readSource(path: string, limit: number): Promise<SourceFile> {
  try {
    const stats = await stat(path);
    if (!stats.isFile())
      throw new Error(stats.isDirectory() ? CAUSES.EISDIR : 'this is not a regular file');
    if (stats.size > limit) {
      throw new Error(`the file is ${megabytes(stats.size)}; the limit is ${megabytes(limit)}`);
    }
    return { name: path, bytes: await readFile(path) };
  } catch (error) {
    throw new InputError(path, null, causeOf(error));
  }
}

export async function readIfPresent(path: string): Promise<Uint8Array | null> {
  try {
    return await readFile(path);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw new InputError(path, null, causeOf(error));
  }
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw new InputError(path, null, `could not be made: ${causeOf(error)}`);
  });
}

export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Null for a file that cannot be read. */
export async function hashOfFile(path: string): Promise<string | null> {
  const bytes = await readIfPresent(path).catch(() => null);
  return bytes && hashOf(bytes);
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

export async function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

/** Finds a file whatever its letter case, as files from Windows mix cases freely. */
export async function findIgnoringCase(
  path: string,
  names?: readonly string[],
): Promise<string | null> {
  const wanted = basename(path);
  const siblings = names ?? (await namesIn(dirname(path)));
  const found = siblings.includes(wanted)
    ? wanted
    : siblings.find((name) => name.toLowerCase() === wanted.toLowerCase());
  return found === undefined ? null : join(dirname(path), found);
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '' && way.split(sep)[0] !== '..' && !isAbsolute(way);
}
