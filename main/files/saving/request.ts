import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import { InputError, WouldLose } from '../../../engine/errors.ts';
import {
  projectSchema,
  readProject,
  writeProject,
  type Project,
} from '../../../formats/project/project.ts';
import { causeOf } from '../disk.ts';
import { agreedSchema, pathSchema } from '../schemas.ts';
import type { Plan, PlannedFile } from '../writer/plan.ts';

export interface Hashes {
  controller: string;
  project: string | null;
  /** Of the texts of a pet's species and modules, by name. */
  files?: Record<string, string> | undefined;
}

export const saveSchema = z.object({
  path: pathSchema,
  base64: z.string(),
  /** Null leaves the project file alone. */
  project: projectSchema.nullable(),
  /** Null for the one that goes with `path`. */
  projectPath: pathSchema.nullable(),
  parentPath: pathSchema.nullable(),
  framesPath: pathSchema.nullable(),
  /** With it, the bytes are its sidecar. If `path` names another model, this one is copied there. */
  modelPath: pathSchema.nullish(),
  /** With it, `path` leads into a new copy of this game file. */
  copyOf: pathSchema.nullish(),
  /** With it, the bytes are a species. */
  pet: z
    .object({
      modulesFolder: pathSchema,
      modules: z.array(z.object({ name: z.string(), text: z.string() })),
      removed: z.array(z.string()).optional(),
      /** The pet is laid out in this folder, with copies of these models. */
      copy: z.object({ folder: pathSchema, modelPaths: z.array(pathSchema) }).optional(),
    })
    .optional(),
  /** What the files were when they were read. Null for Save As, where the user has named the place. */
  expected: z
    .object({
      controller: z.string(),
      project: z.string().nullable(),
      files: z.record(z.string(), z.string()).optional(),
    })
    .nullable(),
  /** The hashes of a model's files that have no edits. Whatever is on disk under their names stays. */
  unedited: z.object({ controller: z.string(), project: z.string() }).partial().optional(),
  agreed: agreedSchema,
});

export type SaveRequest = Omit<z.infer<typeof saveSchema>, 'base64'> & { bytes: Uint8Array };

/** Where the document is once it has been saved. */
export interface SavedPlaces {
  path: string;
  projectPath: string;
  parentPath: string | null;
  framesPath: string | null;
  modelPath?: string;
  /** The game file that `path` leads into. */
  gameFile?: string;
  /** What the user should know of this save. */
  notes?: string[];
  hashes: Hashes;
}

export interface SavePlan extends Pick<Plan, 'removals'> {
  files: PlannedFile[];
  saved: SavedPlaces;
}

/** A mistyped or moved folder is not made. */
export async function requireFolderOf(path: string): Promise<void> {
  await stat(dirname(path)).catch((error: unknown) => {
    throw new InputError(dirname(path), null, causeOf(error));
  });
}

/** A project that was not opened with the document is never replaced unasked. */
export function planProject(
  path: string,
  project: Project,
  { expected }: Pick<SaveRequest, 'expected'>,
): PlannedFile & { contents: Uint8Array } {
  const planned = { path, contents: writeProject(project), within: dirname(path) };
  if (expected?.project) return { ...planned, readAs: expected.project };
  function merge(bytes: Uint8Array): never {
    try {
      readProject({ name: path, bytes });
    } catch {
      throw new WouldLose('it is a project that cannot be read, and may still hold your work');
    }
    throw new WouldLose('it is another project, with names, positions and behavior of its own');
  }
  return { ...planned, merge };
}
