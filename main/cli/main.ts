import { once } from 'node:events';
import { codeOf } from '../files/disk.ts';
import { runCommandLine } from './program.ts';
import { EXIT } from './report.ts';

// A reader such as `head` closing the pipe is no failure.
process.stdout.on('error', (error) =>
  process.exit(codeOf(error) === 'EPIPE' ? undefined : EXIT.badInput),
);

/** Writes to standard output, and waits while a pipe is full. */
async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

void runCommandLine(process.argv.slice(2), {
  print,
  printError: (text) => process.stderr.write(text),
}).then((exitCode) => (process.exitCode = exitCode));
