import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it, vi } from 'vitest';
import { hashOf } from '../../../main/files/disk.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { startApi } from './client.ts';

it('knows the first launch, and offers settings and unsaved edits on the next', async () => {
  const { call } = startApi();
  expect(await call('host/start')).toMatchObject({
    isFirstLaunch: true,
    isNative: false,
    recoveries: [],
  });
  await call('store/setting', { key: 'theme', value: 'light' });
  await call('store/recovery/keep', { id: 'tab', path: 'a.scp', snapshot: 'edits' });
  expect(await call('host/start')).toMatchObject({
    isFirstLaunch: false,
    settings: { theme: 'light' },
    recoveries: [{ id: 'tab' }],
  });
  expect(await call('store/recovery/read', { id: 'tab' })).toEqual({ snapshot: 'edits' });
  await call('store/recovery/drop', { id: 'tab' });
  await expect(call('store/recovery/read', { id: 'tab' })).rejects.toThrow('no longer holds');
});

it('hands dialogs and menus to the desktop', async () => {
  const native = {
    pick: vi.fn().mockResolvedValue(resolve('chosen.scp')),
    setMenus: vi.fn(),
    addRecentFile: vi.fn(),
  };
  const { call } = startApi(native);
  const menus = [{ label: 'File', items: [] }];
  await call('host/menus', menus);
  expect(native.setMenus).toHaveBeenCalledWith(menus);
  expect(
    await call('host/pick', { mode: 'open', title: 'Open', extensions: ['scp'], folder: null }),
  ).toEqual({ path: resolve('chosen.scp') });
});

it('streams commands, and changes to watched files', async () => {
  const { send, services } = startApi();
  const path = join(temporaryFolder(), 'a.scp');
  writeFileSync(path, 'old');
  const reader = (await send('host/events', { watch: [path] })).body?.getReader();
  const next = async (): Promise<unknown> =>
    JSON.parse(new TextDecoder().decode((await reader?.read())?.value));
  expect([await next(), await next()]).toEqual([
    { type: 'ready' },
    { type: 'changed', path, hash: hashOf(Buffer.from('old')) },
  ]);
  services.events.send({ type: 'command', id: 'file.save' });
  expect(await next()).toEqual({ type: 'command', id: 'file.save' });
  writeFileSync(path, 'newer');
  expect(await next()).toEqual({ type: 'changed', path, hash: hashOf(Buffer.from('newer')) });
  await reader?.cancel();
});

it.each([
  ['no path', '{}'],
  ['a relative path', '{"path": "a.scp"}'],
  ['broken JSON', '{'],
])('answers a request with %s as bad input', async (_, body) => {
  const response = await startApi().request('/api/files/open', {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json' },
  });
  expect([response.status, await response.json()]).toEqual([
    422,
    { kind: 'input', message: expect.any(String), obstacles: [] },
  ]);
});

it('sends a strict CSP with every kind of answer', async () => {
  const { request, send } = startApi();
  for (const response of [
    await request('/'),
    await request('/nothing'),
    await send('host/start'),
    await send('files/open'),
  ]) {
    const policy = response.headers.get('content-security-policy');
    expect(policy).toMatch(
      /default-src 'none'.*script-src 'self' 'wasm-unsafe-eval';.*worker-src 'self'.*img-src[^;]*blob:/,
    );
  }
});

it.each([
  '/package.json',
  '/assets/..%2F..%2F..%2Fpackage.json',
  '/assets/a%2F..%2F..%2Findex.html',
])('serves nothing but built assets: %s', async (path) => {
  expect((await startApi().request(path)).status).toBe(404);
});
