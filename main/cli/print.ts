import { writeSync } from 'node:fs';
import { codeOf } from '../files/disk.ts';

export const EXIT = { fine: 0, finding: 1, badInput: 2 };

const STANDARD_OUTPUT = 1;
/** A pipe takes this much whole or not at all, and any console shows it right whatever its code page. */
const SHORT_PLAIN_TEXT = /^[\n -~]{0,512}$/;

let isStreaming = false;

/** Setting up `process.stdout` takes a tenth of a quick command's time, so a short line goes around it. */
export function print(text: string): void {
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
  process.stdout.write(text);
}
