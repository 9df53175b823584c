import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf, namesIn } from './disk.ts';

const TEMPORARY_NAME = /^\.segue-(\d+)-[\w-]+\.tmp$/;

/** No save takes this long, so by then the process id is another program's. */
const ABANDONED_MILLISECONDS = 60 * 60 * 1000;

export function temporaryPathIn(folder: string): string {
  return join(folder, `.segue-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Removes what saves that were killed have left, but not what a running one is writing. */
export async function removeAbandoned(folder: string): Promise<void> {
  const removeIfAbandoned = async (name: string): Promise<void> => {
    const writer = TEMPORARY_NAME.exec(name)?.[1];
    if (writer === undefined) return;
    const path = join(folder, name);
    const age = Date.now() - (await stat(path)).mtimeMs;
    if (age > ABANDONED_MILLISECONDS || !isRunning(Number(writer))) await rm(path);
  };
  await Promise.allSettled((await namesIn(folder)).map(removeIfAbandoned));
}
