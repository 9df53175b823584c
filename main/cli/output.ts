import { resolve } from 'node:path';
import type { TextFile } from '../../formats/text.ts';
import { writeInto, writeSafely } from '../files/safe-write.ts';
import { dataFolder } from '../install.ts';
import type { Report } from './report.ts';

/** The store is opened only when there is something to keep. */
async function keepVersion(path: string, bytes: Uint8Array): Promise<void> {
  const store = new (await import('../store/store.ts')).Store(dataFolder());
  try {
    store.keepVersion(resolve(path), bytes);
  } finally {
    store.close();
  }
}

function written(files: string[], notes: readonly string[] = []): Report {
  return {
    json: { files, ...(notes.length > 0 && { notes }) },
    lines: () => [...notes, ...files.map((path) => `Wrote ${path}`)],
  };
}

export async function writeOutput(
  path: string,
  bytes: Uint8Array,
  expectedHash?: string | null,
): Promise<Report> {
  await writeSafely([{ path, bytes, expectedHash }], keepVersion);
  return written([path]);
}

/** `notes` say what could not be carried over. */
export async function writeExport(
  folder: string,
  { files, notes }: { files: readonly TextFile[]; notes: readonly string[] },
): Promise<Report> {
  return written(await writeInto(folder, files, keepVersion), notes);
}
