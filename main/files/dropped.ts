import { mkdir, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { baseName } from '../../formats/file-names.ts';
import { namesIn } from './disk.ts';

const KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** A browser gives no path for a dropped file, so it is copied here and opened like any other. */
export async function keepDropped(dropFolder: string, files: readonly File[]): Promise<string[]> {
  await mkdir(dropFolder, { recursive: true });
  for (const name of await namesIn(dropFolder)) {
    const old = join(dropFolder, name);
    if (Date.now() - (await stat(old)).mtimeMs > KEPT_MILLISECONDS)
      await rm(old, { recursive: true, force: true });
  }
  const folder = await mkdtemp(join(dropFolder, 'drop-'));
  const paths: string[] = [];
  for (const file of files) {
    const path = join(folder, baseName(file.name).replace(/^\.*$|:/g, '_'));
    await writeFile(path, new Uint8Array(await file.arrayBuffer()));
    paths.push(path);
  }
  return paths;
}
