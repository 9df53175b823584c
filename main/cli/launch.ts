import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { createHandler } from '../api/handler.ts';
import { createServices } from '../api/services.ts';
import { findFileOrResource } from '../files/game/resource-paths.ts';
import { INSTALL_ROOT, dataFolder } from '../install.ts';
import { serveOnLoopback, type LoopbackServer } from '../server/loopback.ts';

const DOWNLOAD_MILLISECONDS = 5 * 60 * 1000;
/** A failure sooner than this is Electron not starting, rather than the editor ending. */
const STARTUP_MILLISECONDS = 10_000;

async function existing(files: readonly string[]): Promise<string[]> {
  return Promise.all(
    files.map(async (file) => {
      const found = await findFileOrResource(resolve(file));
      if (found) return found;
      const hint = /[./\\]/.test(file) ? '' : ', and no such command; see "segue --help"';
      throw new InputError(file, null, `no such file${hint}`);
    }),
  );
}

/** Prints the address as the first line, and returns it. The server runs until the process ends. */
export async function serve(files: readonly string[], port: number): Promise<string> {
  const services = createServices(dataFolder(), await existing(files), null);
  const listen = (wanted: number): Promise<LoopbackServer> =>
    serveOnLoopback(createHandler(services), wanted);
  // A browser keeps storage by port, so on the last one it still has the edits that it could not hand over.
  const last = Number(services.store.settings().port ?? 0);
  const { address } = await (port ? listen(port) : listen(last).catch(() => listen(0)));
  services.store.setSetting('port', new URL(address).port);
  process.stdout.write(`${address}\n`);
  return address;
}

function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}

/** Electron's package holds no binary until its install script has fetched one. */
function findElectron(): { binary: string } | { obstacle: string } {
  let folder: string;
  try {
    folder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return { obstacle: 'Electron is not installed' };
  }
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer)) {
    process.stderr.write('Downloading Electron…\n');
    spawnSync(process.execPath, [join(folder, 'install.js')], {
      stdio: 'ignore',
      timeout: DOWNLOAD_MILLISECONDS,
    });
  }
  if (!existsSync(pointer))
    return {
      obstacle: 'Electron could not be downloaded (it needs a network and Node 22.12 or later)',
    };
  return { binary: join(folder, 'dist', readFileSync(pointer, 'utf8').trim()) };
}

/** Returns once the window has closed, or with the reason why there is none. */
async function runElectron(files: readonly string[]): Promise<string | null> {
  if (!hasDisplay()) return 'There is no display';
  const electron = findElectron();
  if ('obstacle' in electron) return electron.obstacle;
  const started = Date.now();
  // Editors built on Electron hand this down to what they start, and it would open no window.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(electron.binary, [INSTALL_ROOT, ...files], { stdio: 'inherit', env });
  const [code] = (await once(child, 'exit').catch(() => [1])) as [number | null];
  return code !== 0 && Date.now() - started < STARTUP_MILLISECONDS
    ? 'Electron could not start'
    : null;
}

export async function launch(files: readonly string[]): Promise<void> {
  const obstacle = await runElectron(await existing(files));
  if (!obstacle) return;
  process.stderr.write(
    `${obstacle}, so Segue runs in a browser at this address. Ctrl+C stops it.\n`,
  );
  const address = await serve(files, 0);
  // If no browser opens, the address is on screen.
  if (hasDisplay()) await (await import('open')).default(address).catch(() => null);
}
