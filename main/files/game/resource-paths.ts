import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { megabytes } from '../../../engine/limits.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { stemOf } from '../../../formats/file-names.ts';
import {
  describeWithoutScp,
  isGameFileName,
  isOfType,
  resourceNamed,
  type NamedResource,
} from '../../../formats/pe/names.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { findPathIgnoringCase, hashOf, hashOfFile, readSource } from '../disk.ts';
import { containerPathOf, fileOf, isGameFile, readContainer, type Container } from './container.ts';

const LISTED_NAMES = 12;

/** The file that holds a resource. Any other path stays as it is. */
export function pathOnDisk(path: string): string {
  try {
    return statSync(dirname(path)).isFile() ? dirname(path) : path;
  } catch {
    return path;
  }
}

/** Also true in a game file that is about to be written. */
export async function isResourcePath(path: string): Promise<boolean> {
  const above = dirname(path);
  return existsSync(above) ? isGameFile(above) : isGameFileName(above);
}

export async function readFileOrResource(path: string, limit: number): Promise<SourceFile> {
  const gameFile = await containerPathOf(path);
  if (!gameFile) return readSource(path, limit);
  const container = await readContainer(gameFile);
  const resource = resourceNamed(container.resources, basename(path));
  if (!resource) throw new InputError(gameFile, null, `it holds no ${basename(path)}`);
  const { length } = resource.bytes;
  if (length > limit)
    throw new InputError(
      path,
      null,
      `it is ${megabytes(length)}; the limit is ${megabytes(limit)}`,
    );
  return fileOf(container, resource);
}

/** Ignores letter case, in the names of the game file and the folders too. */
export async function findFileOrResource(path: string): Promise<string | null> {
  const above = await findPathIgnoringCase(dirname(path));
  if (!above || !(await isGameFile(above))) return findPathIgnoringCase(path);
  const container = await readContainer(above);
  const resource = resourceNamed(container.resources, basename(path));
  return resource ? fileOf(container, resource).name : null;
}

/** Null for one that cannot be read. */
export async function hashOfFileOrResource(path: string): Promise<string | null> {
  if (!(await containerPathOf(path))) return hashOfFile(path);
  const file = await readFileOrResource(path, Infinity).catch(() => null);
  return file && hashOf(file.bytes);
}

export function scpsIn({ resources }: Container): NamedResource[] {
  return resources.filter((resource) => isOfType(resource, 'scp'));
}

/** The SCP called `name`, as `OR`, `or.scp` or `SCP/OR`; or with no name, the only one. */
export function chooseScp(container: Container, name?: string): NamedResource {
  const scps = scpsIn(container);
  const wanted = name?.replace(/^scp[/\\]/i, '').replace(/(\.scp)?$/i, '.scp');
  const [only, another] = scps;
  const chosen = wanted === undefined ? !another && only : resourceNamed(scps, wanted);
  if (chosen) return chosen;
  const names = listOf(
    scps.map(({ fileName }) => stemOf(fileName)),
    LISTED_NAMES,
  );
  const reason = !only
    ? describeWithoutScp(container.file.name)
    : name === undefined
      ? `it holds the SCPs ${names}; choose one with --name`
      : `it holds no SCP called "${name}", only ${names}`;
  throw new InputError(container.file.name, null, reason);
}

/** For a game file, the path of one of its SCPs. Any other path stays as it is. */
export async function scpPathOf(path: string, name?: string): Promise<string> {
  if (!(await isGameFile(path))) return path;
  const container = await readContainer(path);
  return fileOf(container, chooseScp(container, name)).name;
}
