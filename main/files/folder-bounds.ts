import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { isInside } from './disk.ts';

/** With every link followed, as far as the path exists. */
export function realPathOf(given: string): string {
  const path = resolve(given);
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
  }
}

export function isReallyInside(folder: string, path: string): boolean {
  return isInside(realPathOf(folder), realPathOf(path));
}

export function refuseOutside(folder: string, path: string): void {
  if (isReallyInside(folder, path)) return;
  const real = realPathOf(path);
  throw new InputError(path, null, `it leads out of ${folder}, to ${real}, so nothing was written`);
}

/** For a name that comes from a file. One that would leave the folder on any system is refused on all. */
export function pathBelow(folder: string, name: string): string {
  const path = join(folder, name);
  if (/^([a-z]:)?[/\\]|(^|[/\\])\.\.([/\\]|$)|\0/i.test(name) || !isInside(folder, path))
    throw new InputError(name, null, `a file of this name would not be inside ${folder}`);
  return path;
}
