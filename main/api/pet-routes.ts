import { toBase64 } from '@exodus/bytes/base64.js';
import { Hono } from 'hono';
import { z } from 'zod';
import { PROJECT_EXTENSION, stemOf } from '../../formats/file-names.ts';
import { draftPet, textHashes } from '../files/pets/locate-pet.ts';
import { pathSchema } from '../files/schemas.ts';
import type { OpenedFiles } from './file-routes.ts';
import type { Services } from './services.ts';
import { jsonBody } from './validate.ts';

export function petRoutes(services: Services) {
  return new Hono().post(
    '/draft',
    jsonBody(z.object({ modelPath: pathSchema, name: z.string() })),
    async (context) => {
      const { modelPath, name } = context.req.valid('json');
      const { file, pet, warnings } = await draftPet(modelPath, name);
      const opened: OpenedFiles = {
        path: file.name,
        base64: toBase64(file.bytes),
        project: null,
        projectPath: stemOf(file.name) + PROJECT_EXTENSION,
        hashes: { controller: '', project: null, files: textHashes(file, pet) },
        parent: null,
        framesPath: null,
        pet,
        isCopy: services.isBorrowed(file.name),
        warnings,
      };
      return context.json(opened);
    },
  );
}
