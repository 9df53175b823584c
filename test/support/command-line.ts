import { execFile, type ChildProcess } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { REPOSITORY } from './data.ts';
import { temporaryFolder } from './folders.ts';

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the built command, with its own store unless given one, and ends it with the test. */
export function startSegue(
  args: string[],
  home = temporaryFolder(),
): { child: ChildProcess; outcome: Promise<Outcome> } {
  const env = { ...process.env, SEGUE_HOME: home, DISPLAY: '', WAYLAND_DISPLAY: '' };
  let settle: (outcome: Outcome) => void;
  const outcome = new Promise<Outcome>((resolve) => (settle = resolve));
  const child = execFile(
    process.execPath,
    [join(REPOSITORY, 'bin', 'segue.js'), ...args],
    { env },
    (_, stdout, stderr) => settle({ code: child.exitCode, stdout, stderr }),
  );
  onTestFinished(async () => {
    child.kill();
    await outcome;
  });
  return { child, outcome };
}

export function segue(...args: string[]): Promise<Outcome> {
  return startSegue(args).outcome;
}

export async function segueJson(
  ...args: string[]
): Promise<{ code: number | null; json: unknown }> {
  const { code, stdout, stderr } = await segue(...args, '--json');
  if (stderr) throw new Error(stderr);
  return { code, json: JSON.parse(stdout) };
}

/** Writes a `.scp.txt` file with the wildcard 0, the states 1 to 3 and the neutral state 4. */
export function controllerFile(actions: string): string {
  const path = join(temporaryFolder(), 'tiny.scp.txt');
  writeFileSync(path, `scp 1\nstates 5\nneutral 4\nwildcard 0\n${actions}`);
  return path;
}
