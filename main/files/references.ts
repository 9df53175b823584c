import systemPaths, { type PlatformPath } from 'node:path';
import { InputError } from '../../engine/errors.ts';

/** `//host/share` for a Windows network path that is spelled plainly, and null for any other path. */
export function shareOf(path: string): string | null {
  const share = /^\/\/(?![?.]\/)[^/]+\/[^/]+/.exec(path.replaceAll('\\', '/'));
  return share && share[0].toLowerCase();
}

interface ResolveOptions {
  /** Whether the user has chosen files on a share, and so lets a project name it. */
  isChosen?: (share: string) => boolean;
  paths?: PlatformPath;
}

/** The path that a project means by one of its references. It touches no file. */
export function resolveReference(
  projectPath: string,
  reference: string,
  { isChosen, paths = systemPaths }: ResolveOptions = {},
): string {
  const path = reference.replaceAll('\\', '/');
  const share = shareOf(path);
  // On Windows, merely looking at such a path contacts that server, and sends it the user's credentials.
  if (path.startsWith('//') && !(share && (share === shareOf(projectPath) || isChosen?.(share)))) {
    throw new InputError(
      projectPath,
      null,
      `it names a network path, which Segue does not follow until you have chosen a file there yourself: ${reference}`,
    );
  }
  return paths.resolve(paths.dirname(projectPath), path);
}

/** Relative where it can be. No `..` leads from one drive or share to another. */
export function referenceTo(
  target: string,
  projectPath: string,
  paths: PlatformPath = systemPaths,
): string {
  const isApart = shareOf(target) !== shareOf(projectPath) && paths.sep === '\\';
  const way = isApart ? target : paths.relative(paths.dirname(projectPath), target);
  return way.split(paths.sep).join('/');
}
