import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { causeOf, isFolder, spelledAsOnDisk } from './disk.ts';
import { isGameFile } from './game/container.ts';

export interface Listing {
  folder: string;
  /** Null at the top of the disk. */
  above: string | null;
  entries: { name: string; path: string; isFolder: boolean }[];
}

/** Windows has no folder above its drives, so the top of each one leads to the others. */
async function drivesBeside(top: string): Promise<Listing['entries']> {
  const letters = process.platform === 'win32' ? [...'CDEFGHIJKLMNOPQRSTUVWXYZ'] : [];
  const drives = letters.map(async (letter) => {
    const path = `${letter}:\\`;
    return { name: `${letter}:`, path, isFolder: path !== top && (await isFolder(path)) };
  });
  return (await Promise.all(drives)).filter((drive) => drive.isFolder);
}

/** A folder's visible contents, folders first, for the in-app file picker. */
export async function listFolder(path: string): Promise<Listing> {
  // The picker starts beside the last file, and a resource's folder is its game file.
  const folder = (await isGameFile(path)) ? dirname(resolve(path)) : resolve(path);
  const found = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new InputError(folder, null, causeOf(error));
  });
  const entries = await Promise.all(
    found
      .filter(({ name }) => !name.startsWith('.'))
      .map(async (entry) => {
        const entryPath = join(folder, entry.name);
        const real = entry.isSymbolicLink() ? await stat(entryPath).catch(() => entry) : entry;
        return { name: entry.name, path: entryPath, isFolder: real.isDirectory() };
      }),
  );
  const { compare } = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });
  entries.sort(
    (one, other) => Number(other.isFolder) - Number(one.isFolder) || compare(one.name, other.name),
  );
  if (dirname(folder) !== folder) return { folder, above: dirname(folder), entries };
  return { folder, above: null, entries: [...(await drivesBeside(folder)), ...entries] };
}

export async function describePath(
  folder: string,
  name: string,
): Promise<{ path: string; kind: 'file' | 'folder' | 'none' }> {
  const path = spelledAsOnDisk(resolve(folder, name));
  const stats = await stat(path).catch(() => null);
  return { path, kind: !stats ? 'none' : stats.isDirectory() ? 'folder' : 'file' };
}
