import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

export interface RunningEditor {
  address: string;
  /** Ends the process with no warning, as a crash would. */
  kill(): Promise<void>;
}

const COMMAND = join(import.meta.dirname, '..', 'bin', 'segue.js');

/** Starts `segue serve` from the build, working in `folder` and with its data folder inside it. */
export async function startServer(
  folder: string,
  files: readonly string[] = [],
): Promise<RunningEditor> {
  const child = spawn(process.execPath, [COMMAND, 'serve', ...files], {
    cwd: folder,
    env: { ...process.env, SEGUE_HOME: join(folder, '.segue-home') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  for await (const address of createInterface(child.stdout)) {
    const kill = async (): Promise<void> => {
      child.kill('SIGKILL');
      await exited;
    };
    return { address, kill };
  }
  throw new Error('segue serve ended without printing an address');
}
