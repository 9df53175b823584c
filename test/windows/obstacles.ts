import { chmodSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { wine } from '../e2e/host.ts';

/** Has another Windows program open the file, and returns what makes it let go. */
export async function heldOpen(path: string, sharing: 'read' | 'nothing') {
  const holder = wine.tool('hold-open', sharing, path);
  onTestFinished(() => holder.kill());
  await holder.firstLine();
  return () => holder.kill();
}

/** Makes a folder refuse new files, as Program Files does. */
export function protect(folder: string): void {
  chmodSync(folder, 0o555);
  onTestFinished(() => chmodSync(folder, 0o755));
}
