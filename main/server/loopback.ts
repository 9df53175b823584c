import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { parse, serialize } from 'hono/utils/cookie';
import { InputError } from '../../engine/errors.ts';
import type { Handler } from '../api/handler.ts';
import { causeOf, codeOf } from '../files/disk.ts';

export interface LoopbackServer {
  /** With the token. */
  address: string;
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';

function isToken(given: string | null | undefined, token: string): boolean {
  const bytes = Buffer.from(given ?? '');
  return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
}

function refuse(status: number, reason: string): Response {
  return new Response(`${reason}\n`, { status, headers: { 'content-type': 'text/plain' } });
}

/** The handler reads and writes the user's files, so no other page or user may reach it. */
function guard(handler: Handler, token: string, port: number): Handler {
  const hosts = [`${LOOPBACK}:${port}`, `localhost:${port}`];
  // Cookies ignore the port, and two editors may be open at once.
  const cookieName = `segue-${port}`;
  return async (request) => {
    const host = request.headers.get('host') ?? '';
    const origin = request.headers.get('origin');
    if (!hosts.includes(host)) return refuse(403, 'This server answers only to its own address.');
    if (origin !== null && origin !== `http://${host}`)
      return refuse(403, 'Other sites may not use this server.');
    if (isToken(parse(request.headers.get('cookie') ?? '')[cookieName], token))
      return handler(request);
    if (!isToken(new URL(request.url).searchParams.get('token'), token)) {
      return refuse(401, 'Open the full address that Segue printed, with its token.');
    }
    const response = await handler(request);
    response.headers.append(
      'set-cookie',
      serialize(cookieName, token, { httpOnly: true, sameSite: 'Strict', path: '/' }),
    );
    return response;
  };
}

/** Port 0 takes any free one. */
export async function serveOnLoopback(
  handler: Handler,
  wantedPort: number,
): Promise<LoopbackServer> {
  const server = createServer().listen(wantedPort, LOOPBACK);
  await once(server, 'listening').catch((error: unknown) => {
    const cause =
      codeOf(error) === 'EADDRINUSE' ? 'it is in use; choose another with --port' : causeOf(error);
    throw new InputError(`port ${wantedPort}`, null, cause);
  });
  const { port } = server.address() as AddressInfo;
  const token = randomBytes(24).toString('hex');
  const listener = getRequestListener(guard(handler, token, port), {
    overrideGlobalObjects: false,
  });
  server.on('request', (request, response) => void listener(request, response));
  return {
    address: `http://${LOOPBACK}:${port}/?token=${token}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
