import { basename, dirname, join } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import {
  MODELS_FOLDER,
  MODULES_FOLDER,
  PROJECT_EXTENSION,
  isModuleName,
  isSpeciesName,
  stemOf,
} from '../../../formats/project/file-names.ts';
import { writeProject, type Project } from '../../../formats/project/project.ts';
import { decodeText, encodeText, type TextFile } from '../../../formats/text.ts';
import { hashOf, isInside, makeFolder, readIfPresent, readSource } from '../disk.ts';
import { pathBelow } from '../folder-bounds.ts';
import { referenceTo } from '../references.ts';
import { ConflictError, writeSafely, type Write } from '../safe-write.ts';
import { refuseBorrowed, type Hashes, type SaveServices } from '../save.ts';
import { hashOfText } from './locate-pet.ts';

export interface PetSaveRequest {
  path: string;
  text: string;
  modulesFolder: string;
  modules: readonly TextFile[];
  /** Null leaves the project file alone. */
  project: Project | null;
  projectPath: string;
  /** What the files were when they were read. */
  known: Hashes;
  overwrites: boolean;
}

export interface PetCopyRequest extends Pick<
  PetSaveRequest,
  'path' | 'text' | 'modules' | 'project' | 'overwrites'
> {
  folder: string;
  modelPaths: readonly string[];
}

const CARRIAGE_RETURN = 13;

function modulePath(folder: string, name: string): string {
  const path = pathBelow(folder, name);
  if (!isModuleName(name)) throw new InputError(path, null, 'a module has to be a .lua file');
  return path;
}

/** The folder that a pet's file has to stay in: the plugin's, or the one that it lies loose in. */
function boundsOf(path: string, modulesFolder: string): string {
  const isPlugin = basename(modulesFolder).toLowerCase() === MODULES_FOLDER;
  const root = isPlugin ? dirname(modulesFolder) : modulesFolder;
  return isInside(root, path) ? root : dirname(path);
}

/** The plugin reads UTF-8, so that is what an edited file becomes. Its line ends stay. */
async function writeOf(
  path: string,
  text: string,
  known: string | undefined,
  overwrites: boolean,
): Promise<Write[]> {
  if (hashOfText(text) === known) return [];
  const old = await readIfPresent(path);
  const oldText = old && decodeText({ name: path, bytes: old });
  if (oldText === text) return [];
  // A module that is gone may have been moved, and a second of its name would hide that one.
  const hasChanged =
    oldText === null ? known !== undefined && isModuleName(path) : hashOfText(oldText) !== known;
  if (hasChanged && !overwrites) throw new ConflictError(path);
  const bytes = encodeText(old?.includes(CARRIAGE_RETURN) ? text.replaceAll('\n', '\r\n') : text);
  return [{ path, bytes, expectedHash: old && hashOf(old) }];
}

/** Writes only the files that were edited, so that one which changed on disk meanwhile is left alone. */
async function writePet(
  request: PetSaveRequest,
  others: readonly Write[],
  services: SaveServices,
): Promise<{ written: string[]; hashes: Hashes }> {
  const { path, text, modulesFolder, modules, project, projectPath, known, overwrites } = request;
  if (!isSpeciesName(path)) throw new InputError(path, null, 'the name has to end in .pet.yml');
  const files = [
    { name: basename(path), path, text },
    ...modules.map((module) => ({ ...module, path: modulePath(modulesFolder, module.name) })),
  ];
  const writes = [...others];
  for (const file of files)
    writes.push(...(await writeOf(file.path, file.text, known.files?.[file.name], overwrites)));
  const projectBytes =
    project && writeProject({ ...project, species: referenceTo(path, projectPath) });
  if (projectBytes && hashOf(projectBytes) !== known.project) {
    const expectedHash = overwrites ? undefined : known.project;
    writes.push({ path: projectPath, bytes: projectBytes, expectedHash });
  }
  for (const write of writes) refuseBorrowed(write.path, services);
  const bounded = writes.map((write) => ({
    ...write,
    within: boundsOf(write.path, modulesFolder),
  }));
  for (const { within } of bounded) await makeFolder(within);
  await writeSafely(bounded, services.keepVersion);
  const species = await readIfPresent(path);
  return {
    written: writes.map((write) => write.path),
    hashes: {
      controller: species ? hashOf(species) : '',
      project: projectBytes ? hashOf(projectBytes) : known.project,
      files: Object.fromEntries(files.map((file) => [file.name, hashOfText(file.text)])),
    },
  };
}

export function savePet(
  request: PetSaveRequest,
  services: SaveServices,
): Promise<{ written: string[]; hashes: Hashes }> {
  return writePet(request, [], services);
}

/** Lays a pet out in a folder as the plugin wants it, and returns the species' new path. */
export async function copyPet(request: PetCopyRequest, services: SaveServices): Promise<string> {
  const models = join(request.folder, MODELS_FOLDER);
  const path = join(models, basename(request.path));
  const copies: Write[] = [];
  for (const source of request.modelPaths) {
    copies.push({
      path: join(models, basename(source)),
      bytes: (await readSource(source, LIMITS.modelBytes)).bytes,
      expectedHash: request.overwrites ? undefined : null,
    });
  }
  const places = {
    path,
    modulesFolder: join(request.folder, MODULES_FOLDER),
    projectPath: stemOf(path) + PROJECT_EXTENSION,
    known: { controller: '', project: null },
  };
  await writePet({ ...request, ...places }, copies, services);
  return path;
}
