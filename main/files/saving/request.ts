import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError, WouldLose } from '../../../engine/errors.ts';
import { readProject, writeProject, type Project } from '../../../formats/project/project.ts';
import type { TextFile } from '../../../formats/text.ts';
import { causeOf } from '../disk.ts';
import type { Agreed, PlannedFile } from '../writer/plan.ts';

export interface Hashes {
  controller: string;
  project: string | null;
  /** Of the texts of a pet's species and modules, by name. */
  files?: Record<string, string> | undefined;
}

export interface SaveRequest {
  path: string;
  bytes: Uint8Array;
  /** Null leaves the project file alone. */
  project: Project | null;
  /** Null for the one that goes with `path`. */
  projectPath: string | null;
  parentPath: string | null;
  framesPath: string | null;
  /** With it, `bytes` are its sidecar. If `path` names another model, this one is copied there. */
  modelPath?: string | null | undefined;
  /** With it, `path` leads into a new copy of this game file. */
  copyOf?: string | null | undefined;
  /** With it, `bytes` are a species. */
  pet?:
    | {
        modulesFolder: string;
        modules: readonly TextFile[];
        /** The pet is laid out in this folder, with copies of these models. */
        copy?: { folder: string; modelPaths: readonly string[] } | undefined;
      }
    | undefined;
  /** What the files were when they were read. Null for Save As, where the user has named the place. */
  expected: Hashes | null;
  /** The hashes of a model's files that have no edits. Whatever is on disk under their names stays. */
  unedited?: { controller?: string | undefined; project?: string | undefined } | undefined;
  agreed?: Agreed | undefined;
}

/** Where the document is once it has been saved. */
export interface SavedPlaces {
  path: string;
  projectPath: string;
  parentPath: string | null;
  framesPath: string | null;
  modelPath?: string;
  /** The game file that `path` leads into. */
  gameFile?: string;
  hashes: Hashes;
}

export interface SavePlan {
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
  { expected }: SaveRequest,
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
