import { toBase64 } from '@exodus/bytes/base64.js';
import { Hono } from 'hono';
import { z } from 'zod';
import { mapLookFiles } from '../../formats/lnz/load.ts';
import { findLookFiles } from '../files/looks.ts';
import { pathSchema } from '../files/schemas.ts';
import type { Services } from './services.ts';
import { jsonBody } from './validate.ts';

const requestSchema = z.object({
  path: pathSchema,
  framesPath: pathSchema.nullable(),
  chosen: pathSchema.nullable(),
});

export function lookRoutes({ gameIndex }: Services) {
  return new Hono().post('/find', jsonBody(requestSchema), async (context) => {
    const files = await findLookFiles(context.req.valid('json'), gameIndex);
    return context.json(
      mapLookFiles(files, ({ name, bytes }) => ({ name, base64: toBase64(bytes) })),
    );
  });
}
