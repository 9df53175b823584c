import { dirname } from 'node:path';
import { fromBase64 } from '@exodus/bytes/base64.js';
import { Hono } from 'hono';
import { z } from 'zod';
import { decodeText } from '../../formats/text.ts';
import { MERGE_KINDS } from '../../targets/exporter.ts';
import { refuseLosingResources } from '../files/game/plan-resource.ts';
import { planExport } from '../files/plan-export.ts';
import { refuseBorrowed, write } from '../files/saving/save.ts';
import { agreedSchema, pathSchema } from '../files/schemas.ts';
import { review } from '../files/writer/review.ts';
import type { Services } from './services.ts';
import { jsonBody } from './validate.ts';

const exportSchema = z.object({
  folder: pathSchema,
  files: z.array(
    z.object({
      name: z.string(),
      text: z.string(),
      isBase64: z.boolean().optional(),
      merges: z.enum(MERGE_KINDS).optional(),
      goesBeside: z.string().optional(),
      sourceModel: z.string().optional(),
      settingIds: z.record(z.string(), z.array(z.string())).optional(),
    }),
  ),
  isForPlugin: z.boolean().optional(),
  projectPath: pathSchema,
  modelPath: pathSchema.nullish(),
  part: z.string().optional(),
  open: z.record(pathSchema, z.string()),
  agreed: agreedSchema,
});

const namedSchema = z.object({ path: pathSchema, base64: z.string(), agreed: agreedSchema });

export function exportRoutes(services: Services) {
  const anExport = jsonBody(exportSchema);
  return new Hono()
    .post('/review', anExport, async (context) => {
      const plan = await planExport(context.req.valid('json'));
      refuseBorrowed(plan, services);
      const files = (await review(plan, () => services.ledger)).map(({ outcome, bytes }) => ({
        ...outcome,
        mergedText: outcome.fate === 'merged' ? decodeText({ name: outcome.path, bytes }) : null,
      }));
      return context.json({ folder: plan.folder, own: plan.own, files });
    })
    .post('/write', anExport, async (context) => {
      const { agreed, ...request } = context.req.valid('json');
      const plan = await planExport(request);
      return context.json({
        folder: plan.folder,
        files: await write({ ...plan, agreed }, services),
      });
    })
    .post('/named', jsonBody(namedSchema), async (context) => {
      const { path, base64, agreed } = context.req.valid('json');
      const contents = fromBase64(base64);
      function merge(bytes: Uint8Array): Uint8Array {
        refuseLosingResources({ name: path, bytes });
        return contents;
      }
      const file = { path, contents, merge, within: dirname(path) };
      return context.json(await write({ files: [file], agreed }, services));
    });
}
