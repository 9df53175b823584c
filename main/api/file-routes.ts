import { dirname, join } from 'node:path';
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { Hono } from 'hono';
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { packFrames } from '../../formats/ballz/pack.ts';
import { isPetName } from '../../formats/file-names.ts';
import type { ModelKind } from '../../formats/identify/kind.ts';
import { packModel } from '../../formats/model/pack.ts';
import type { Project } from '../../formats/project/project.ts';
import { describePath, listFolder } from '../files/browse.ts';
import { hashOf, hashOfFile, readSource, spelledAsOnDisk } from '../files/disk.ts';
import { keepDropped } from '../files/dropped.ts';
import { isReallyInside } from '../files/folder-bounds.ts';
import { readFrameFiles } from '../files/frame-files.ts';
import { containerPathOf } from '../files/game/container.ts';
import { pathOnDisk } from '../files/game/resource-paths.ts';
import { kindAt } from '../files/identify.ts';
import { locate, type LocatedController } from '../files/locate.ts';
import { readModel, readResources } from '../files/model-files.ts';
import { textHashes, type PetFiles } from '../files/pets/locate-pet.ts';
import { shareOf } from '../files/references.ts';
import { saveSchema, type Hashes } from '../files/saving/request.ts';
import { saveDocument } from '../files/saving/save.ts';
import { pathSchema } from '../files/schemas.ts';
import type { Services } from './services.ts';
import { atPath, jsonBody } from './validate.ts';

export interface SentController {
  path: string;
  base64: string;
  project: Project | null;
  /** With it, `path` is a species. */
  pet?: PetFiles | undefined;
}

export interface OpenedFiles extends SentController {
  projectPath: string;
  hashes: Hashes;
  /** The project on disk cannot be read, and was left out. */
  hasBrokenProject?: boolean | undefined;
  parent: SentController | null;
  framesPath: string | null;
  /** With it, `path` is the model's sidecar, whose hash is empty until it has been written. */
  modelPath?: string | null;
  modelKind?: ModelKind | undefined;
  /** The game file that `path` leads into. */
  gameFile?: string | null;
  /** Saving has to ask for a place: the file is a sample, was dropped, or lies outside its project's folder. */
  isCopy: boolean;
  warnings: string[];
}

function sent({ file, project, pet }: LocatedController): SentController {
  return { path: file.name, base64: toBase64(file.bytes), project, pet };
}

const openSchema = z.object({ path: pathSchema, skipBrokenProject: z.boolean().optional() });

/** Of a model's other files, this many are watched for a new export. */
const WATCHED_RESOURCES = 12;

/** Whether what was opened leads, by a reference or a link, to a file outside its folder. */
function liesElsewhere(opened: string, found: string): boolean {
  if (isPetName(opened) || pathOnDisk(found) === pathOnDisk(opened)) return false;
  return !isReallyInside(dirname(opened), found);
}

export function fileRoutes(services: Services) {
  const { store } = services;
  const remember = (path: string): void => {
    if (services.isBorrowed(path)) return;
    store.addRecentFile(path);
    services.native?.addRecentFile(pathOnDisk(path));
  };

  return new Hono()
    .post('/open', jsonBody(openSchema), async (context) => {
      const { path: given, skipBrokenProject } = context.req.valid('json');
      const path = spelledAsOnDisk(given);
      const options = { prefersSpecies: true, skipBrokenProject };
      const located = await locate(path, undefined, services.gameIndex, options);
      const opened: OpenedFiles = {
        ...sent(located),
        projectPath: located.projectPath,
        hashes: {
          controller: located.isNew ? '' : hashOf(located.file.bytes),
          project: located.projectFile && hashOf(located.projectFile.bytes),
          files: located.pet && textHashes(located.file, located.pet),
        },
        hasBrokenProject: located.projectFile !== null && located.project === null,
        parent: located.parent && sent(located.parent),
        framesPath: located.framesPath,
        modelPath: located.modelPath,
        modelKind: located.modelKind,
        gameFile: await containerPathOf(located.file.name),
        isCopy:
          services.isBorrowed(located.file.name) ||
          services.isBorrowed(path) ||
          liesElsewhere(path, located.file.name),
        warnings: located.warnings,
      };
      return context.json(opened);
    })
    .post('/openable', jsonBody(z.object({ paths: z.array(pathSchema) })), (context) =>
      context.json(context.req.valid('json').paths.filter((path) => kindAt(path) !== null)),
    )
    .post('/remember', atPath, (context) => {
      remember(spelledAsOnDisk(context.req.valid('json').path));
      return context.json(store.recentFiles());
    })
    .post('/packed-frames', atPath, async (context) => {
      const files = await readFrameFiles(context.req.valid('json').path);
      return new Response(packFrames(files) as Uint8Array<ArrayBuffer>);
    })
    .post('/model', atPath, async (context) => {
      const { path } = context.req.valid('json');
      const before = await hashOfFile(path);
      const model = await readModel(path);
      const { json, chunks } = packModel(model);
      const form = new FormData();
      form.append('json', new Blob([json]));
      form.append('arrays', new Blob(chunks as Uint8Array<ArrayBuffer>[]));
      const hashes = [[path, before]];
      for (const name of model.resources.slice(0, WATCHED_RESOURCES))
        hashes.push([join(dirname(path), name), await hashOfFile(join(dirname(path), name))]);
      form.append('hashes', JSON.stringify(hashes));
      return new Response(form);
    })
    .post('/save', jsonBody(saveSchema), async (context) => {
      const { base64, ...request } = context.req.valid('json');
      const saved = await saveDocument({ ...request, bytes: fromBase64(base64) }, services);
      // The user has these open, so the project that now names them may lead there again.
      for (const share of [saved.parentPath, saved.framesPath].map((path) => shareOf(path ?? '')))
        if (share) store.gameFolders.chooseShare(share);
      return context.json(saved);
    })
    .post('/read', atPath, async (context) => {
      const { bytes } = await readSource(context.req.valid('json').path, LIMITS.modelBytes);
      return context.json({ base64: toBase64(bytes) });
    })
    .post('/resources', atPath, async (context) => {
      const files = await readResources(context.req.valid('json').path);
      return context.json(files.map(({ name, bytes }) => ({ name, base64: toBase64(bytes) })));
    })
    .post('/list', atPath, async (context) =>
      context.json(await listFolder(context.req.valid('json').path)),
    )
    .post(
      '/resolve',
      jsonBody(z.object({ folder: pathSchema, name: z.string() })),
      async (context) => {
        const { folder, name } = context.req.valid('json');
        return context.json(await describePath(folder, name));
      },
    )
    .post('/drop', async (context) => {
      const files = (await context.req.formData())
        .getAll('file')
        .filter((entry) => entry instanceof File);
      return context.json(await keepDropped(services.dropFolder, files));
    });
}
