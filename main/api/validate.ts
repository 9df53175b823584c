import { zValidator } from '@hono/zod-validator';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';
import { pathSchema } from '../files/schemas.ts';

/** Checks a request's JSON. An invalid request fails like any other bad input. */
export function jsonBody<Schema extends z.ZodType>(schema: Schema) {
  return zValidator('json', schema, (result) => {
    if (!result.success) throw new InputError('The request', null, z.prettifyError(result.error));
  });
}

export const atPath = jsonBody(z.object({ path: pathSchema }));
