import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { RENDERER_FOLDER } from '../../../main/install.ts';
import { REPOSITORY } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { startRemote } from './remote.ts';

/** Sends the path as it is written, which `fetch` would tidy. */
async function start() {
  const server = await startRemote(temporaryFolder());
  onTestFinished(server.kill);
  const { hostname, port, search } = new URL(server.address);
  return async (path: string, { query = search, ...options } = {}) => {
    const sent = request({ hostname, port, path: path + query, ...options }).end();
    return (await once(sent, 'response'))[0].resume().statusCode;
  };
}

const asset = () => `/assets/${readdirSync(join(RENDERER_FOLDER, 'assets'))[0]}`;

it('serves the built editor, and no other file however its path is spelled', async () => {
  const statusOf = await start();
  expect([await statusOf('/'), await statusOf(asset())]).toEqual([200, 200]);
  const ups = ['../', '%2e%2e/', '..%2f', '..\\', '..%5c', '%252e%252e%252f'];
  for (const path of [
    ...ups.flatMap((up) => [
      `/${up.repeat(2)}package.json`,
      `/assets/${up.repeat(3)}package.json`,
      `/assets/a%2f${up.repeat(4)}package.json`,
    ]),
    `/assets/${encodeURIComponent(join(REPOSITORY, 'package.json'))}`,
    encodeURI(join('/', REPOSITORY, 'package.json')),
    `${asset()}%00`,
    '/assets/',
    '/samples/mouse/mouse.scp',
    '/.segue-home/segue.sqlite',
  ])
    expect([path, await statusOf(path)]).toEqual([path, expect.toBeOneOf([400, 404])]);
});

it('guards the page, its assets and the API alike', async () => {
  const statusOf = await start();
  for (const [method, path] of [
    ['GET', '/'],
    ['GET', asset()],
    ['POST', '/api/host/start'],
  ]) {
    expect([
      await statusOf(path, { method }),
      await statusOf(path, { method, query: '' }),
      await statusOf(path, { method, headers: { host: 'elsewhere.invalid' } }),
      await statusOf(path, { method, headers: { origin: 'null' } }),
    ]).toEqual([200, 401, 403, 403]);
  }
});
