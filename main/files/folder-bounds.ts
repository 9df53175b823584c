import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { isInside } from './disk.ts';

/** With every link followed, as far as the path exists. */
async function realPathOf(path: string): Promise<string> {
  const real = await realpath(path).catch(() => null);
  if (real !== null || dirname(path) === path) return real ?? path;
  return join(await realPathOf(dirname(path)), basename(path));
}

export async function isReallyInside(folder: string, path: string): Promise<boolean> {
  return isInside(await realPathOf(resolve(folder)), await realPathOf(resolve(path)));
}

export async function refuseOutside(folder: string, path: string): Promise<void> {
  if (await isReallyInside(folder, path)) return;
  const real = await realPathOf(resolve(path));
  throw new InputError(path, null, `it leads out of ${folder}, to ${real}, so nothing was written`);
}

/** For a name that comes from a file. One that would leave the folder on any system is refused on all. */
export function pathBelow(folder: string, name: string): string {
  const path = join(folder, name);
  if (/^([a-z]:)?[/\\]|(^|[/\\])\.\.([/\\]|$)|\0/i.test(name) || !isInside(folder, path))
    throw new InputError(name, null, `a file of this name would not be inside ${folder}`);
  return path;
}
