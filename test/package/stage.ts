import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { REPOSITORY } from '../support/data.ts';

const BUILDER = createRequire(import.meta.url).resolve('electron-builder/cli.js');

export const readBuilderConfig = () =>
  parse(readFileSync(join(REPOSITORY, 'electron-builder.yml'), 'utf8'));

/**
 * Has electron-builder package the app in `folder`, and returns where it put the app's files.
 * An empty file takes the place of Electron, so nothing is downloaded and there are no fuses to set.
 */
export async function stageApp(folder: string): Promise<string> {
  const electronDist = join(folder, 'electron');
  mkdirSync(electronDist);
  writeFileSync(join(electronDist, 'electron'), '');
  const config = join(folder, 'config.json');
  const changes = { electronDist, electronFuses: null, directories: { output: folder } };
  writeFileSync(config, JSON.stringify({ ...readBuilderConfig(), ...changes }));
  await promisify(execFile)(process.execPath, [BUILDER, '--linux', 'dir', '--config', config], {
    cwd: REPOSITORY,
    // Under Vitest it would link to the checkout's files instead of copying them.
    env: { ...process.env, VITEST: undefined, NO_UPDATE_NOTIFIER: '1' },
  });
  const arch = process.arch === 'x64' ? '' : `-${process.arch}`;
  return join(folder, `linux${arch}-unpacked`, 'resources', 'app');
}
