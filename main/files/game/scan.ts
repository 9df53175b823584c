import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { InputError, messageOf } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { causeOf, readSource } from '../disk.ts';
import { speciesKeyOf } from './companions.ts';
import { filesIn, isGameFile, readContainer } from './container.ts';
import { EXTENSIONS } from './finder.ts';

/** A loose file, or a resource of a game file, of a kind that a creature may need. */
export interface GameEntry {
  /** The name that it is found by, in lower case. */
  name: string;
  /** The file on disk. */
  file: string;
  isResource: boolean;
  speciesKey: string | null;
}

export interface Scan {
  entries: GameEntry[];
  /** What could not be read, and why. */
  skipped: string[];
}

/** `total` is null while the files are still being listed. */
export interface ScanProgress {
  done: number;
  total: number | null;
  path: string;
}

export interface ScanOptions {
  onProgress?: (progress: ScanProgress) => void;
  signal?: AbortSignal;
}

function isWanted(path: string): boolean {
  return Object.values(EXTENSIONS).includes(extname(path).toLowerCase());
}

function isScp(path: string): boolean {
  return extname(path).toLowerCase() === EXTENSIONS.scp;
}

async function filesBelow(top: string, skipped: string[], options: ScanOptions): Promise<string[]> {
  const files: string[] = [];
  const folders = [top];
  // Links are followed, as a Wine or Steam install has them, but no folder is read twice.
  const visited = new Set<string>();
  for (const folder of folders) {
    options.signal?.throwIfAborted();
    options.onProgress?.({ done: files.length, total: null, path: folder });
    try {
      const real = await realpath(folder);
      if (visited.has(real)) continue;
      visited.add(real);
      for (const entry of await readdir(folder, { withFileTypes: true })) {
        if (entry.name.startsWith('.')) continue;
        const path = join(folder, entry.name);
        const kind = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
        if (kind.isDirectory()) folders.push(path);
        else if (kind.isFile()) files.push(path);
      }
    } catch (error) {
      if (folder === top) throw new InputError(top, null, causeOf(error));
      skipped.push(`${folder}: ${causeOf(error)}`);
    }
    if (files.length + folders.length > LIMITS.gameFolderFiles) {
      const limit = LIMITS.gameFolderFiles.toLocaleString('en');
      throw new InputError(top, null, `it holds over ${limit} files; choose the game’s own folder`);
    }
  }
  return files.sort();
}

async function entriesOf(file: string): Promise<GameEntry[]> {
  const entry = (path: string, scp: SourceFile | null): GameEntry => ({
    name: basename(path).toLowerCase(),
    file,
    isResource: path !== file,
    speciesKey: scp && speciesKeyOf(scp),
  });
  if (isWanted(file))
    return [entry(file, isScp(file) ? await readSource(file, LIMITS.scpBytes) : null)];
  if (!(await isGameFile(file))) return [];
  return filesIn(await readContainer(file))
    .filter(({ name }) => isWanted(name))
    .map((held) => entry(held.name, isScp(held.name) ? held : null));
}

/** Reads every file below a folder. One that is broken costs only itself. */
export async function scanGameFolder(folder: string, options: ScanOptions = {}): Promise<Scan> {
  const scan: Scan = { entries: [], skipped: [] };
  const files = await filesBelow(folder, scan.skipped, options);
  for (const [done, path] of files.entries()) {
    options.signal?.throwIfAborted();
    options.onProgress?.({ done, total: files.length, path });
    try {
      scan.entries.push(...(await entriesOf(path)));
    } catch (error) {
      scan.skipped.push(messageOf(error));
    }
  }
  options.signal?.throwIfAborted();
  if (scan.entries.length === 0)
    throw new InputError(folder, null, scan.skipped[0] ?? 'no Petz files were found in it');
  return scan;
}
