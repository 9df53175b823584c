import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { REPOSITORY } from '../support/data.ts';
import { everyCommand } from './every-command.ts';
import { itServesItsApi } from './installed-checks.ts';
import { contentsOf, setWritable, userOf } from './installed.ts';

const COMPILED_SQLITE = 'node_modules/better-sqlite3-node20/build/Release/better_sqlite3.node';

let folder, root, packed, asInstalled;
const installed = () => ({ root, command: [join(folder, 'bin', 'segue')] });
const sample = (path: string) => join(root, 'samples', path);

/** No script runs: one would rebuild `dist` under the other tests, and one compile SQLite again. */
async function npm(cwd: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)('npm', [...args, '--ignore-scripts'], { cwd })).stdout;
}

// Windows lays a global install out differently, and starts its commands only through a shell.
describe.skipIf(process.platform === 'win32')('a global install of the tarball', () => {
  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), 'segue global é ')));
    root = join(folder, 'lib', 'node_modules', 'segue');
    [packed] = Object.values(
      JSON.parse(await npm(REPOSITORY, 'pack', '--json', '--pack-destination', folder)),
    );
    const tarball = join(folder, packed.filename);
    await npm(folder, 'install', '--global', '--prefix', folder, '--prefer-offline', tarball);
    if (existsSync(join(REPOSITORY, COMPILED_SQLITE)))
      cpSync(join(REPOSITORY, COMPILED_SQLITE), join(root, COMPILED_SQLITE));
    asInstalled = contentsOf(root);
  }, 300_000);

  afterAll(() => rmSync(folder, { recursive: true }));

  it('holds the build, the manual and the samples, and no sources', () => {
    const paths = packed.files.map(({ path }) => path);
    expect(new Set(paths.map((path) => path.split('/')[0]))).toEqual(
      new Set([
        'CHANGELOG.md',
        'LICENSE',
        'README.md',
        'bin',
        'dist',
        'docs',
        'package.json',
        'samples',
      ]),
    );
    expect(paths.filter((path) => /\.tsx?$|stamp/.test(path))).toEqual([]);
  });

  // Elsewhere there is always a display, and a real browser would open.
  it.skipIf(process.platform !== 'linux')('opens the editor', async () => {
    const { address, ask } = await userOf(installed().command).start(sample('pup/pup.glb'));
    expect(await (await fetch(address)).text()).toMatch(/<!doctype html>/i);
    expect((await ask('host/start')).startFiles).toEqual([sample('pup/pup.glb')]);
  });

  itServesItsApi(installed);

  it('runs every command on the samples from an unrelated folder', async () => {
    const user = userOf(installed().command);
    const commands = everyCommand(sample);
    const { stdout: help } = await user.run('--help');
    const listed = help.split('Commands:')[1].match(/(?<=^ {2})\w+/gm);
    expect(new Set(['serve', ...commands.map(([name]) => name)])).toEqual(new Set(listed));
    for (const args of commands) await user.json(...args);
  }, 180_000);

  it('opens a sample as a copy, even through a link', async () => {
    const user = userOf(installed().command);
    symlinkSync(sample(''), join(user.folder, 'linked'));
    const { ask } = await user.start('serve');
    const path = join(user.folder, 'linked', 'mouse', 'mouse.scp');
    expect((await ask('files/open', { path })).isCopy).toBe(true);
  });

  it('copies the samples out of a read-only install, as files that can be saved', async () => {
    setWritable(root, false);
    onTestFinished(() => setWritable(root, true));
    const user = userOf(installed().command);
    const { samples } = await user.json('samples', 'mine');
    expect(contentsOf(join(user.folder, 'mine'))).toEqual(contentsOf(sample('')));
    expect(samples[0].path).toBe(join(user.folder, 'mine', 'mouse', 'mouse.scp'));
    expect(statSync(samples[0].path).mode & 0o200).toBeTruthy();

    await user.json('convert', sample('dormouse/Dormouse.cat'), samples[0].path);
    const edited = contentsOf(user.folder);
    expect(await user.run('samples', 'mine')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/mouse\.scp: another file of this name is there/),
    });
    expect(contentsOf(user.folder)).toEqual(edited);
  });

  it.skipIf(Number(process.versions.napi) >= 10)(
    'says what to do if SQLite was not compiled, and still runs what needs none',
    async () => {
      const binary = join(root, COMPILED_SQLITE);
      rmSync(binary);
      onTestFinished(() => cpSync(join(REPOSITORY, COMPILED_SQLITE), binary));
      const user = userOf(installed().command);
      expect(await user.run('serve')).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/^segue: .*SQLite is not installed.*Node 22.*\n$/),
      });
      await user.json('routes', sample('mouse/mouse.scp'));
    },
  );

  it('is as it was after all that', () => {
    expect(contentsOf(root)).toEqual(asInstalled);
  });
});
