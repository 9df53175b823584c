import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setWritable } from '../package/installed.ts';
import { stageApp } from '../package/stage.ts';
import { COMPILER, wineIn } from './wine.ts';

const isInstalled = (program) => spawnSync(program, ['--version']).status === 0;

/** Installs the packaged app, read-only, under Program Files in a new Wine prefix. */
export default async function setUp({ provide }) {
  if (!process.env.SEGUE_TEST_WINDOWS_NODE || !['wine', COMPILER].every(isInstalled)) return;
  const prefix = realpathSync(mkdtempSync(join(tmpdir(), 'segue-wine-')));
  const wine = wineIn(prefix);
  // Left to itself, Wine would stop and start again between two commands.
  const server = wine.start(['wineserver', '--foreground', '--persistent']);
  const staged = await stageApp(mkdtempSync(join(prefix, 'staged-')));
  await wine.start(['wine', 'winecfg', '-v', 'win10']).ended;
  mkdirSync(wine.drives.D);
  symlinkSync(wine.drives.D, join(prefix, 'dosdevices', 'd:'));
  renameSync(staged, wine.app);
  setWritable(wine.app, false);
  for (const name of ['read-resources', 'hold-open']) {
    const source = join(import.meta.dirname, `${name}.c`);
    execFileSync(COMPILER, ['-municode', '-O1', source, '-o', join(wine.drives.C, `${name}.exe`)]);
  }
  provide('winePrefix', prefix);
  return async () => {
    await server.kill('SIGINT');
    setWritable(wine.app, true);
    rmSync(prefix, { recursive: true, maxRetries: 3 });
  };
}
