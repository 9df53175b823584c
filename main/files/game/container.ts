import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { looksLikeGameFile } from '../../../formats/pe/headers.ts';
import { withFileNames, type NamedResource } from '../../../formats/pe/names.ts';
import { readResources } from '../../../formats/pe/resources.ts';
import { readSource } from '../disk.ts';

/**
 * A game file, read as if it were a folder. Its resource SCP/OR has the path
 * `Orange Shorthair.cat/OR.scp`, so a resource can stand wherever a file can.
 */
export interface Container {
  file: SourceFile;
  resources: NamedResource[];
}

function startOf(path: string): Uint8Array {
  const start = Buffer.alloc(2);
  // Opening a pipe would wait for ever.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return start;
  const handle = openSync(path, 'r');
  try {
    readSync(handle, start);
  } finally {
    closeSync(handle);
  }
  return start;
}

/** By content, never by extension. Every path is asked this, and two bytes are not worth four waits. */
export function isGameFile(path: string): Promise<boolean> {
  try {
    return Promise.resolve(looksLikeGameFile(startOf(path)));
  } catch {
    return Promise.resolve(false);
  }
}

/** The game file that a resource's path leads into, or null for any other path. */
export async function containerPathOf(path: string): Promise<string | null> {
  return (await isGameFile(dirname(path))) ? dirname(path) : null;
}

export async function readContainer(path: string): Promise<Container> {
  const file = await readSource(path, LIMITS.gameFileBytes);
  return { file, resources: withFileNames(readResources(file)) };
}

export function fileOf({ file }: Container, { fileName, bytes }: NamedResource): SourceFile {
  return { name: join(file.name, fileName), bytes };
}

export function filesIn(container: Container): SourceFile[] {
  return container.resources.map((resource) => fileOf(container, resource));
}
