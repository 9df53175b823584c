import { isAbsolute } from 'node:path';
import { z } from 'zod';

export const pathSchema = z
  .string()
  .refine((path) => isAbsolute(path) && !path.includes('\0'), 'expected a full path');

export const agreedSchema = z.record(z.string(), z.string()).optional();
