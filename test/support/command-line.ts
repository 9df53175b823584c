import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { runCommandLine } from '../../main/cli/program.ts';
import { temporaryFolder } from './folders.ts';

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

let homeOfTest: string | null = null;

/** The folder of the store that the running test's commands share. */
export function testHome(): string {
  if (homeOfTest === null) onTestFinished(() => void (homeOfTest = null));
  return (homeOfTest ??= temporaryFolder());
}

/** Runs a command in this process, with the store in `home`. */
export async function segueWith(home: string, ...args: string[]): Promise<Outcome> {
  vi.stubEnv('SEGUE_HOME', home);
  let [stdout, stderr] = ['', ''];
  const code = await runCommandLine(args, {
    print: async (text) => void (stdout += text),
    printError: (text) => void (stderr += text),
  });
  return { code, stdout, stderr };
}

export function segue(...args: string[]): Promise<Outcome> {
  return segueWith(testHome(), ...args);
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
