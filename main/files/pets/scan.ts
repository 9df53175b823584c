import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside } from '../disk.ts';

/** A plugin folder holds a few hundred files. This keeps a wrongly chosen folder from being walked for minutes. */
const MOST_ENTRIES = 20_000;

export interface Scan {
  /** Paths from the folder, with forward slashes, sorted as the plugin loads them. */
  names: string[];
  warnings: string[];
}

/** The files in a folder, and with `descends` those below it. A link that leads out of it is skipped. */
export async function scanFolder(folder: string, descends: boolean): Promise<Scan> {
  const scan: Scan = { names: [], warnings: [] };
  const root = await realpath(folder).catch(() => null);
  if (!root) return scan;
  const visited = new Set([root]);
  const pending = [''];
  let seen = 0;
  for (const below of pending) {
    const entries = await readdir(join(root, below), { withFileTypes: true }).catch(() => []);
    if ((seen += entries.length) > MOST_ENTRIES) {
      scan.warnings.push(`${folder}: only its first ${MOST_ENTRIES} files were looked at`);
      break;
    }
    for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
      const name = below + entry.name;
      const real = entry.isSymbolicLink()
        ? await realpath(join(root, name)).catch(() => null)
        : join(root, name);
      if (!real || !isInside(root, real)) {
        if (descends)
          scan.warnings.push(`${join(folder, name)}: it links outside ${folder}, so it is skipped`);
        continue;
      }
      const kind = entry.isSymbolicLink() ? await stat(real) : entry;
      if (kind.isFile()) scan.names.push(name);
      else if (descends && kind.isDirectory() && visited.size < visited.add(real).size)
        pending.push(`${name}/`);
    }
  }
  scan.names.sort();
  return scan;
}
