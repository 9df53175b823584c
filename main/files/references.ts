import systemPaths, { type PlatformPath } from 'node:path';
import { InputError } from '../../engine/errors.ts';

/** The path that a project means by one of its references. It touches no file. */
export function resolveReference(
  projectPath: string,
  reference: string,
  paths: PlatformPath = systemPaths,
): string {
  const path = reference.replaceAll('\\', '/');
  // On Windows, merely looking at such a path contacts that server.
  if (path.startsWith('//')) {
    throw new InputError(
      projectPath,
      null,
      `it names a network path, which Segue does not follow: ${reference}`,
    );
  }
  return paths.resolve(paths.dirname(projectPath), path);
}

export function referenceTo(target: string, projectPath: string): string {
  const way = systemPaths.relative(systemPaths.dirname(projectPath), target);
  return way.split(systemPaths.sep).join('/');
}
