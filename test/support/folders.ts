import { chmodSync, cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { SAMPLE_FOLDER } from './data.ts';

/** An empty folder that is removed when the running test ends. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'segue-test-')));
  onTestFinished(() => {
    chmodSync(folder, 0o700);
    rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}

/** A temporary folder with the sample's SCP, project and frames. */
export function copyOfSample(): string {
  const folder = temporaryFolder();
  cpSync(SAMPLE_FOLDER, folder, { recursive: true, filter: (path) => basename(path) !== 'source' });
  return folder;
}
