import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { getMimeType } from 'hono/utils/mime';
import { InputError } from '../../engine/errors.ts';
import { RewriteRefusal } from '../../formats/pe/refusal.ts';
import { BrokenProject } from '../files/locate.ts';
import { InTheWay, type Obstacle } from '../files/writer/plan.ts';
import { isUnwritable } from '../files/writer/unwritable.ts';
import { RENDERER_FOLDER } from '../install.ts';
import { exportRoutes } from './export-routes.ts';
import { fileRoutes } from './file-routes.ts';
import { gameRoutes } from './game-routes.ts';
import { hostRoutes } from './host-routes.ts';
import { lookRoutes } from './look-routes.ts';
import { petRoutes } from './pet-routes.ts';
import type { Services } from './services.ts';
import { soundRoutes } from './sound-routes.ts';
import { storeRoutes } from './store-routes.ts';

export type Handler = (request: Request) => Promise<Response>;

export interface Failure {
  /**
   * `unwritable game file`: its SCP can still be saved on its own.
   * `unwritable place`: a folder is protected or a file is in use, so another folder or a later try may help.
   * `broken project`: the file can be opened without it.
   */
  kind:
    | 'input'
    | 'in the way'
    | 'unwritable game file'
    | 'unwritable place'
    | 'broken project'
    | 'internal';
  message: string;
  obstacles: readonly Obstacle[];
}

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  // CodeMirror and Radix add style elements at run time.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "connect-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

function apiRoutes(services: Services) {
  return new Hono()
    .route('/host', hostRoutes(services))
    .route('/files', fileRoutes(services))
    .route('/export', exportRoutes(services))
    .route('/pets', petRoutes(services))
    .route('/game', gameRoutes(services))
    .route('/looks', lookRoutes(services))
    .route('/sounds', soundRoutes(services))
    .route('/store', storeRoutes(services));
}

export type Api = ReturnType<typeof apiRoutes>;

async function builtFile(name: string): Promise<Response> {
  const bytes = await readFile(join(RENDERER_FOLDER, name)).catch(() => null);
  if (!bytes) return new Response('Not found', { status: 404 });
  return new Response(bytes, {
    headers: { 'content-type': getMimeType(name) ?? 'application/octet-stream' },
  });
}

function kindOf(error: Error): Failure['kind'] {
  if (error instanceof InTheWay) return 'in the way';
  if (error instanceof RewriteRefusal) return 'unwritable game file';
  if (isUnwritable(error)) return 'unwritable place';
  if (error instanceof BrokenProject) return 'broken project';
  return error instanceof InputError || error instanceof HTTPException ? 'input' : 'internal';
}

function failure(error: Error): Response {
  const kind = kindOf(error);
  const status = kind === 'internal' ? 500 : kind === 'in the way' ? 409 : 422;
  const obstacles = error instanceof InTheWay ? error.obstacles : [];
  return Response.json({ kind, message: error.message, obstacles } satisfies Failure, { status });
}

/** The editor and its API as one function, which both Electron and the loopback server mount. */
export function createHandler(services: Services): Handler {
  const app = new Hono()
    .use(async (context, next) => {
      await next();
      for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    })
    .route('/api', apiRoutes(services))
    .get('/', () => builtFile('index.html'))
    // A name with no separator and no leading dot cannot lead out of the build.
    .get('/:folder{(?:assets|web|manual)}/:name{\\w[\\w.-]*}', (context) =>
      builtFile(join(context.req.param('folder'), context.req.param('name'))),
    )
    .onError(failure);
  return async (request) => app.fetch(request);
}
