import { toBase64 } from '@exodus/bytes/base64.js';
import { Hono } from 'hono';
import { z } from 'zod';
import { readSoundList } from '../../formats/sound/list.ts';
import { pathSchema } from '../files/schemas.ts';
import { findSoundList, findWav } from '../files/sounds.ts';
import type { Services } from './services.ts';
import { jsonBody } from './validate.ts';

const listSchema = z.object({
  path: pathSchema,
  framesPath: pathSchema.nullable(),
  chosen: pathSchema.nullable(),
});
const wavSchema = z.object({ path: pathSchema, listPath: pathSchema, wav: z.string().min(1) });

/** Both answer null for what is not found: most pets have only some of their sounds at hand. */
export function soundRoutes({ gameIndex }: Services) {
  return new Hono()
    .post('/list', jsonBody(listSchema), async (context) => {
      const file = await findSoundList(context.req.valid('json'), gameIndex);
      return context.json(file && { listPath: file.name, wavs: readSoundList(file) });
    })
    .post('/wav', jsonBody(wavSchema), async (context) => {
      const file = await findWav(context.req.valid('json'), gameIndex);
      return context.json(file && { name: file.name, base64: toBase64(file.bytes) });
    });
}
