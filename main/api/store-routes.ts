import { toBase64 } from '@exodus/bytes/base64.js';
import { Hono } from 'hono';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import { realPathOf } from '../files/folder-bounds.ts';
import type { Services } from './services.ts';
import { atPath, jsonBody } from './validate.ts';

const byId = jsonBody(z.object({ id: z.string() }));

function gone(what: string): never {
  throw new InputError('The store', null, `it no longer holds ${what}`);
}

export function storeRoutes({ store, claims }: Services) {
  // Two editors may offer the same edits, and the first to restore them then has them.
  const isAnothers = (id: string): boolean => claims.holderOf(id) === 'another process';
  return new Hono()
    .post('/setting', jsonBody(z.object({ key: z.string(), value: z.string() })), (context) => {
      const { key, value } = context.req.valid('json');
      store.setSetting(key, value);
      return context.json(null);
    })
    .post(
      '/recovery/keep',
      jsonBody(z.object({ id: z.string(), path: z.string(), snapshot: z.string() })),
      (context) => {
        const { id, path, snapshot } = context.req.valid('json');
        store.keepRecovery(id, path, snapshot);
        return context.json(null);
      },
    )
    .post('/recovery/read', byId, (context) => {
      const { id } = context.req.valid('json');
      if (isAnothers(id))
        throw new InputError('The store', null, 'those edits are open in another Segue');
      return context.json({ snapshot: store.recovery(id) ?? gone('those edits') });
    })
    .post('/recovery/drop', byId, (context) => {
      const { id } = context.req.valid('json');
      if (!isAnothers(id)) store.dropRecovery(id);
      return context.json(null);
    })
    .post('/history/list', atPath, (context) =>
      context.json(store.history.versions(realPathOf(context.req.valid('json').path))),
    )
    .post('/history/read', jsonBody(z.object({ id: z.int() })), (context) =>
      context.json({
        base64: toBase64(store.history.version(context.req.valid('json').id)),
      }),
    );
}
