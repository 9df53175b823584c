import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { vi } from 'vitest';
import { isInside } from '../../main/files/disk.ts';

export const COMPILER = 'x86_64-w64-mingw32-gcc';

/** Root may write anywhere, so it gives that right up: a user's Program Files is not writable. */
const AS_A_USER = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];

/** A Windows installation in the folder `prefix`, with the drives C: and D:. */
export function wineIn(prefix: string) {
  const drives = { C: join(prefix, 'drive_c'), D: join(prefix, 'drive_d'), Z: '/' };
  const environment = {
    ...process.env,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // Wine would offer to download the first two, and the third adds entries to the user's menus.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=',
    LC_ALL: 'C.UTF-8',
    DISPLAY: '',
    NODE_PATH: '',
    SEGUE_HOME: undefined,
  };

  /** An absolute path as Windows spells it. Any other text stays as it is. */
  function pathOf(path: string): string {
    if (!isAbsolute(path)) return path;
    const [letter, top] = Object.entries(drives).find(([, folder]) => isInside(folder, path));
    return `${letter}:\\${relative(top, path).replaceAll('/', '\\')}`;
  }

  /** Output goes to files, since Node cannot write to a Unix pipe under Wine. */
  function start(command: string[], { cwd = prefix, env = {} } = {}) {
    const logs = mkdtempSync(join(prefix, 'output-'));
    const outputs = ['stdout', 'stderr'].map((name) => openSync(join(logs, name), 'w'));
    const [program, ...args] = [...AS_A_USER, ...command];
    const child = spawn(program, args, {
      cwd,
      env: { ...environment, ...env },
      stdio: ['ignore', ...outputs],
    });
    outputs.forEach((output) => closeSync(output));
    const read = (name) => readFileSync(join(logs, name), 'utf8');
    const ended = once(child, 'exit').then(([code]) => ({
      code,
      stdout: read('stdout'),
      stderr: read('stderr'),
    }));
    return {
      ended,
      firstLine: () =>
        vi.waitFor(
          () => {
            const [line, after] = read('stdout').split(/\r?\n/);
            if (after === undefined) throw new Error(`Nothing was printed. ${read('stderr')}`);
            return line;
          },
          { timeout: 40_000 },
        ),
      async kill(signal = 'SIGKILL') {
        child.kill(signal);
        await ended;
      },
    };
  }

  const app = join(drives.C, 'Program Files', 'Segue');
  const tool = (name, ...args) =>
    start(['wine', join(drives.C, `${name}.exe`), ...args.map(pathOf)]);

  /** Starts the packaged command line. With `home` null, it uses the store under %APPDATA%. */
  function segue(cwd: string, args: string[], home: string | null = join(cwd, '.segue-home')) {
    const script = join(app, 'bin', 'segue.js');
    const command = ['wine', process.env.SEGUE_TEST_WINDOWS_NODE, ...[script, ...args].map(pathOf)];
    return start(command, { cwd, env: home ? { SEGUE_HOME: pathOf(home) } : {} });
  }

  const programFiles = join(drives.C, 'Program Files (x86)');
  return { drives, app, programFiles, pathOf, start, tool, segue };
}
