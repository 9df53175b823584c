import { rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { codeOf, namesIn } from '../disk.ts';

const TEMPORARY_NAME = /^\.segue-(\d+)-[\w-]+?(?:@(\w*))?\.(tmp|lock)$/;

/**
 * A file that is older was left by a killed process, whose id may be another program's by now.
 * No save takes an hour, and a lock is touched for as long as it is held.
 */
export const ABANDONED_MILLISECONDS = { tmp: 60 * 60 * 1000, lock: 20 * 1000 };

type Purpose = keyof typeof ABANDONED_MILLISECONDS;

/** A process id says nothing about a writer on another computer that shares the folder. */
function thisComputer(): string {
  return hostname().replace(/\W/g, '').slice(0, 64);
}

export function temporaryPathIn(folder: string, purpose: Purpose): string {
  const unique = Math.random().toString(36).slice(2);
  return join(folder, `.segue-${process.pid}-${unique}@${thisComputer()}.${purpose}`);
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Removes what killed writers have left in a folder, and returns the paths of running writers' files. */
export async function sweep(folder: string): Promise<string[]> {
  const inUse: string[] = [];
  for (const name of await namesIn(folder)) {
    const [, writer, computer = thisComputer(), purpose] = TEMPORARY_NAME.exec(name) ?? [];
    const path = join(folder, name);
    const stats = writer !== undefined && (await stat(path).catch(() => null));
    if (!stats) continue;
    const isOld = Date.now() - stats.mtimeMs > ABANDONED_MILLISECONDS[purpose as Purpose];
    const hasEnded = computer === thisComputer() && !isRunning(Number(writer));
    if (isOld || hasEnded) await rm(path, { force: true }).catch(() => null);
    else inUse.push(path);
  }
  return inUse;
}
