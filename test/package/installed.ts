import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { hashOf } from '../../main/files/disk.ts';
import type { Outcome } from '../support/command-line.ts';
import { temporaryFolder } from '../support/folders.ts';

export const pathsIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .sort();

/** Every file's hash, and every folder, by path. */
export function contentsOf(folder: string): Record<string, string> {
  const describe = (path: string) =>
    statSync(path).isFile() ? hashOf(readFileSync(path)) : 'folder';
  return Object.fromEntries(pathsIn(folder).map((path) => [path, describe(join(folder, path))]));
}

export function setWritable(folder: string, isWritable: boolean): void {
  for (const path of ['', ...pathsIn(folder)].map((name) => join(folder, name))) {
    const { mode } = statSync(path);
    chmodSync(path, isWritable ? mode | 0o200 : mode & ~0o222);
  }
}

/** Someone with an empty folder, no store and no display, whose `segue` is this command. */
export function userOf([program, ...leading]: string[]) {
  const folder = temporaryFolder();
  const options = {
    cwd: folder,
    env: {
      ...process.env,
      SEGUE_HOME: temporaryFolder(),
      DISPLAY: '',
      WAYLAND_DISPLAY: '',
      // Vitest points it at the checkout's packages.
      NODE_PATH: '',
    },
  };

  function run(...args: string[]): Promise<Outcome> {
    return new Promise((resolve) => {
      const child = execFile(program, [...leading, ...args], options, (_, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
    });
  }

  async function json(...args: string[]) {
    const { code, stdout, stderr } = await run(...args, '--json');
    expect({ code, stderr }, args.join(' ')).toEqual({ code: 0, stderr: '' });
    return JSON.parse(stdout);
  }

  /** Runs a command that serves the editor, until the test ends. */
  async function start(...args: string[]) {
    const child = spawn(program, [...leading, ...args], options);
    const closed = once(child, 'close');
    let errors = '';
    child.stderr.on('data', (text) => (errors += text));
    onTestFinished(async () => {
      child.kill();
      await closed;
    });
    for await (const address of createInterface(child.stdout)) {
      const post = (route: string, body = {}) =>
        fetch(Object.assign(new URL(address), { pathname: `/api/${route}` }), {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify(body),
        });
      const ask = async (route: string, body = {}) => {
        const response = await post(route, body);
        const answer = await response.json();
        expect(response.status, answer?.message).toBe(200);
        return answer;
      };
      return { address, post, ask };
    }
    await closed;
    throw new Error(`segue printed no address: ${errors}`);
  }

  return { folder, run, json, start };
}
