import { execFile, type ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Outcome } from './command-line.ts';
import { REPOSITORY } from './data.ts';
import { temporaryFolder } from './folders.ts';

/** Starts the built command, with its own store unless given one, and ends it with the test. */
export function startSegue(
  args: string[],
  home = temporaryFolder(),
  nodeOptions: string[] = [],
): { child: ChildProcess; outcome: Promise<Outcome> } {
  const env = { ...process.env, SEGUE_HOME: home, DISPLAY: '', WAYLAND_DISPLAY: '' };
  let settle: (outcome: Outcome) => void;
  const outcome = new Promise<Outcome>((resolve) => (settle = resolve));
  const child = execFile(
    process.execPath,
    [...nodeOptions, join(REPOSITORY, 'bin', 'segue.js'), ...args],
    { env, maxBuffer: Infinity },
    (_, stdout, stderr) => settle({ code: child.exitCode, stdout, stderr }),
  );
  onTestFinished(async () => {
    child.kill();
    await outcome;
  });
  return { child, outcome };
}
