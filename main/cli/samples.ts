import { readFile, readdir } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { SAMPLES, SAMPLES_FOLDER } from '../install.ts';
import { writeAndReport, type ForceOption } from './output.ts';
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
async function copySamples(moved: (path: string) => string, options: ForceOption): Promise<void> {
  const files = (await filesUnder(SAMPLES_FOLDER)).map(async (source) => ({
    path: moved(source),
    contents: await readFile(source),
    within: moved(SAMPLES_FOLDER),
  }));
  await writeAndReport({ files: await Promise.all(files) }, options);
}

/** Lists the samples where they are installed, or copies them to `folder` and lists them there. */
export async function samples(folder: string | undefined, options: ForceOption): Promise<Report> {
  const moved = (path: string): string =>
    resolve(folder ?? SAMPLES_FOLDER, relative(SAMPLES_FOLDER, path));
  if (folder !== undefined) await copySamples(moved, options);
  const listed = SAMPLES.map((sample) => ({ ...sample, path: moved(sample.path) }));
  return {
    json: { samples: listed },
    lines: () =>
      listed.flatMap(({ title, description, path }) => [`${title}: ${description}`, `  ${path}`]),
  };
}
