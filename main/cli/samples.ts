import { readFile, readdir } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { makeFolder, readIfPresent } from '../files/disk.ts';
import { SAMPLES, SAMPLES_FOLDER } from '../install.ts';
import { writeOutput } from './output.ts';
import type { Report } from './report.ts';

/** Leaves out the generators, which only a checkout has. */
async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const nested = entries
    .filter(({ name }) => name !== 'source' && !name.startsWith('.'))
    .map(async (entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(path) : [path];
    });
  return (await Promise.all(nested)).flat();
}

/** Writes new files, since a plain copy of a read-only install would be read-only too. */
async function copySamples(moved: (path: string) => string): Promise<void> {
  const copies = [];
  for (const source of await filesUnder(SAMPLES_FOLDER)) {
    const [path, bytes] = [moved(source), await readFile(source)];
    const old = await readIfPresent(path);
    if (old && !bytes.equals(old))
      throw new InputError(path, null, 'this differs from the sample; choose another folder');
    copies.push({ path, bytes });
  }
  for (const { path, bytes } of copies) {
    await makeFolder(dirname(path));
    await writeOutput(path, bytes, null);
  }
}

/** Lists the samples where they are installed, or copies them to `folder` and lists them there. */
export async function samples(folder?: string): Promise<Report> {
  const moved = (path: string): string =>
    resolve(folder ?? SAMPLES_FOLDER, relative(SAMPLES_FOLDER, path));
  if (folder !== undefined) await copySamples(moved);
  const listed = SAMPLES.map((sample) => ({ ...sample, path: moved(sample.path) }));
  return {
    json: { samples: listed },
    lines: () =>
      listed.flatMap(({ title, description, path }) => [`${title}: ${description}`, `  ${path}`]),
  };
}
