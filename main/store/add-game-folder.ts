import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { scanGameFolder, type ScanOptions } from '../files/game/scan.ts';
import type { GameFolders } from './game-folders.ts';

/** One folder has one entry, however it is spelled. One that has gone can still be named. */
export function canonicalFolder(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** Indexes a folder, or indexes it again. Returns what could not be read. */
export async function addGameFolder(
  folders: GameFolders,
  path: string,
  options?: ScanOptions,
): Promise<string[]> {
  const folder = await canonicalFolder(path);
  const { entries, skipped } = await scanGameFolder(folder, options);
  folders.replace(folder, entries);
  return skipped;
}
