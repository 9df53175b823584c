import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../engine/errors.ts';

export const pathSchema = z
  .string()
  .refine((path) => isAbsolute(path) && !path.includes('\0'), 'expected a full path');

export const agreedSchema = z.record(z.string(), z.string()).optional();

/** A hook for the validator: an invalid request fails like any other bad input. */
export function rejectInvalid(
  result: { success: true } | { success: false; error: z.core.$ZodError },
): void {
  if (!result.success) throw new InputError('The request', null, z.prettifyError(result.error));
}
