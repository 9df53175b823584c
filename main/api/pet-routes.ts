import { zValidator } from '@hono/zod-validator';
import { Hono } from 'hono';
import { z } from 'zod';
import { toBase64 } from '../../formats/base64.ts';
import { PROJECT_EXTENSION, stemOf } from '../../formats/project/file-names.ts';
import { projectSchema } from '../../formats/project/project.ts';
import { draftPet, textHashes } from '../files/pets/locate-pet.ts';
import { placeExport } from '../files/pets/place-export.ts';
import { copyPet, savePet } from '../files/pets/save-pet.ts';
import type { SaveServices } from '../files/save.ts';
import type { OpenedFiles } from './file-routes.ts';
import type { Services } from './services.ts';
import { pathSchema, rejectInvalid } from './validate.ts';

const petSchema = z.object({
  path: pathSchema,
  text: z.string(),
  modules: z.array(z.object({ name: z.string(), text: z.string() })),
  project: projectSchema.nullable(),
  overwrites: z.boolean(),
});

const saveSchema = petSchema.extend({
  modulesFolder: pathSchema,
  projectPath: pathSchema,
  known: z.object({
    controller: z.string(),
    project: z.string().nullable(),
    files: z.record(z.string(), z.string()).optional(),
  }),
});

const copySchema = petSchema.extend({ folder: pathSchema, modelPaths: z.array(pathSchema) });

export function petRoutes(services: Services) {
  const saving: SaveServices = {
    isBorrowed: (path) => services.isBorrowed(path),
    keepVersion: (path, bytes) => services.store.keepVersion(path, bytes),
  };
  return new Hono()
    .post(
      '/draft',
      zValidator('json', z.object({ modelPath: pathSchema, name: z.string() }), rejectInvalid),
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
    )
    .post(
      '/place',
      zValidator(
        'json',
        z.object({ folder: pathSchema, files: petSchema.shape.modules }),
        rejectInvalid,
      ),
      async (context) => {
        const { folder, files } = context.req.valid('json');
        return context.json(await placeExport(folder, files));
      },
    )
    .post('/save', zValidator('json', saveSchema, rejectInvalid), async (context) =>
      context.json(await savePet(context.req.valid('json'), saving)),
    )
    .post('/copy', zValidator('json', copySchema, rejectInvalid), async (context) =>
      context.json({ path: await copyPet(context.req.valid('json'), saving) }),
    );
}
