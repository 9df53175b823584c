import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';

export const BLENDER =
  process.env.SEGUE_TEST_BLENDER ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, 'blender'), join(folder, 'blender.exe')])
    .find((path) => existsSync(path));

export async function runInBlender(script, ...words) {
  const options = ['--background', '--factory-startup', '--python-exit-code', '1'];
  // Debian's Blender takes its libraries from the first Python on the PATH, which must be its own.
  const PATH = [dirname(realpathSync(BLENDER)), process.env.PATH].join(delimiter);
  await promisify(execFile)(BLENDER, [...options, '--python', script, '--', ...words], {
    env: { ...process.env, PATH },
    maxBuffer: Infinity,
  });
}
