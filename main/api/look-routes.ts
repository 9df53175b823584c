import { zValidator } from '@hono/zod-validator';
import { Hono } from 'hono';
import { z } from 'zod';
import { toBase64 } from '@exodus/bytes/base64.js';
import { mapLookFiles } from '../../formats/lnz/load.ts';
import { findLookFiles } from '../files/looks.ts';
import type { Services } from './services.ts';
import { pathSchema, rejectInvalid } from './validate.ts';

const requestSchema = z.object({
  path: pathSchema,
  framesPath: pathSchema.nullable(),
  chosen: pathSchema.nullable(),
});

export function lookRoutes({ gameIndex }: Services) {
  return new Hono().post(
    '/find',
    zValidator('json', requestSchema, rejectInvalid),
    async (context) => {
      const files = await findLookFiles(context.req.valid('json'), gameIndex);
      return context.json(
        mapLookFiles(files, ({ name, bytes }) => ({ name, base64: toBase64(bytes) })),
      );
    },
  );
}
