import { once } from 'node:events';
import { codeOf } from '../files/disk.ts';
import { EXIT } from './report.ts';

/** A reader such as `head` closing the pipe is no failure. */
function exitAfter(error: Error): void {
  process.exit(codeOf(error) === 'EPIPE' ? undefined : EXIT.badInput);
}

/** Writes to standard output, and waits while a pipe is full. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.listeners('error').includes(exitAfter)) process.stdout.on('error', exitAfter);
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
