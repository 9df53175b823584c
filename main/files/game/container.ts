import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LIMITS } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { looksLikeGameFile } from '../../../formats/pe/headers.ts';
import { isGameFileName, withFileNames, type NamedResource } from '../../../formats/pe/names.ts';
import { readResources } from '../../../formats/pe/resources.ts';
import { readSource, readStart } from '../disk.ts';

/**
 * A game file, read as if it were a folder. Its resource SCP/OR has the path
 * `Orange Shorthair.cat/OR.scp`, so a resource can stand wherever a file can.
 */
export interface Container {
  file: SourceFile;
  resources: NamedResource[];
}

/** By content. Only a file that cannot be read goes by its name, so that opening it says why. */
export async function isGameFile(path: string): Promise<boolean> {
  const start = readStart(path, 2);
  if (start) return looksLikeGameFile(start);
  return isGameFileName(path) && (await stat(path).catch(() => null))?.isFile() === true;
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
