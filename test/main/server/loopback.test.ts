import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { serveOnLoopback } from '../../../main/server/loopback.ts';

async function start() {
  const handler = vi.fn(() => Promise.resolve(new Response('hello')));
  const server = await serveOnLoopback(handler, 0);
  onTestFinished(() => server.close());
  const address = new URL(server.address);
  /** Always connects to the server above, whatever the headers claim. */
  async function ask(
    query: string,
    headers: Record<string, string> = {},
  ): Promise<IncomingMessage> {
    const [response] = (await once(get(`${address.origin}/${query}`, { headers }), 'response')) as [
      IncomingMessage,
    ];
    return response.resume();
  }
  return { handler, address, ask };
}

it('lets in its token, and from then on the cookie that it set', async () => {
  const { address, ask } = await start();
  const first = await ask(address.search);
  const [cookie = ''] = first.headers['set-cookie'] ?? [];
  expect([address.hostname, first.statusCode]).toEqual(['127.0.0.1', 200]);
  expect(cookie).toMatch(/HttpOnly.*SameSite=Strict/);
  expect(
    (await ask('', { cookie: cookie.split(';')[0] ?? '', origin: address.origin })).statusCode,
  ).toBe(200);
});

it('turns away a missing or wrong token', async () => {
  const [{ handler, address, ask }, other] = [await start(), await start()];
  for (const query of [
    '',
    '?token=',
    address.search.slice(0, -1),
    `${address.search.slice(0, -1)}%C3%A9`,
    other.address.search,
  ]) {
    expect((await ask(query)).statusCode).toBe(401);
  }
  expect((await ask('', { cookie: `segue-${address.port}=wrong` })).statusCode).toBe(401);
  expect(handler).not.toHaveBeenCalled();
});

it('turns away another Host or Origin header, even with the token', async () => {
  const [{ handler, address, ask }, other] = [await start(), await start()];
  const claims: Record<string, string>[] = [
    { host: `elsewhere.invalid:${address.port}` },
    { origin: 'http://elsewhere.invalid' },
    { origin: other.address.origin },
    { origin: 'null' },
  ];
  for (const headers of claims) expect((await ask(address.search, headers)).statusCode).toBe(403);
  expect(handler).not.toHaveBeenCalled();
});

it('says what to do when its port is taken', async () => {
  const { handler, address } = await start();
  await expect(serveOnLoopback(handler, Number(address.port))).rejects.toThrow(/in use.*--port/);
});
