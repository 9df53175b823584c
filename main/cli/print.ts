import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { codeOf } from '../files/disk.ts';
import { EXIT } from './report.ts';

const STANDARD_OUTPUT = 1;
/** A pipe takes this much whole or not at all, and any console shows it right whatever its code page. */
const SHORT_PLAIN_TEXT = /^[\n -~]{0,512}$/;

let isStreaming = false;

/** Setting up `process.stdout` takes a tenth of a quick command's time, so a short line goes around it. */
export async function print(text: string): Promise<void> {
  if (!isStreaming && SHORT_PLAIN_TEXT.test(text)) {
    try {
      writeSync(STANDARD_OUTPUT, text);
      return;
    } catch {
      // The stream waits for a pipe that is full, and reports any other fault.
    }
  }
  // A reader such as `head` closing the pipe is no failure.
  if (!isStreaming)
    process.stdout.on('error', (error) =>
      process.exit(codeOf(error) === 'EPIPE' ? undefined : EXIT.badInput),
    );
  isStreaming = true;
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
