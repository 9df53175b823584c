import { resolve } from 'node:path';
import { writeSafely } from '../files/safe-write.ts';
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

export async function writeOutput(path: string, bytes: Uint8Array): Promise<Report> {
  await writeSafely([{ path, bytes }], keepVersion);
  return { json: { files: [path] }, lines: () => [`Wrote ${path}`] };
}
