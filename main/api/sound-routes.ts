import { zValidator } from '@hono/zod-validator';
import { Hono } from 'hono';
import { z } from 'zod';
import { toBase64 } from '@exodus/bytes/base64.js';
import { readSoundList } from '../../formats/sound/list.ts';
import { findSoundList, findWav } from '../files/sounds.ts';
import type { Services } from './services.ts';
import { pathSchema, rejectInvalid } from './validate.ts';

const listSchema = z.object({
  path: pathSchema,
  framesPath: pathSchema.nullable(),
  chosen: pathSchema.nullable(),
});
const wavSchema = z.object({ path: pathSchema, listPath: pathSchema, wav: z.string().min(1) });

/** Both answer null for what is not found: most pets have only some of their sounds at hand. */
export function soundRoutes({ gameIndex }: Services) {
  return new Hono()
    .post('/list', zValidator('json', listSchema, rejectInvalid), async (context) => {
      const file = await findSoundList(context.req.valid('json'), gameIndex);
      return context.json(file && { listPath: file.name, wavs: readSoundList(file) });
    })
    .post('/wav', zValidator('json', wavSchema, rejectInvalid), async (context) => {
      const file = await findWav(context.req.valid('json'), gameIndex);
      return context.json(file && { name: file.name, base64: toBase64(file.bytes) });
    });
}
