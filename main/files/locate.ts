import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { stemBesideGameFile } from '../../formats/pe/names.ts';
import {
  PROJECT_EXTENSION,
  isFramesName,
  isModelName,
  isPetName,
  isProjectName,
  isSidecarName,
  stemOf,
} from '../../formats/project/file-names.ts';
import type { Project } from '../../formats/project/project.ts';
import { findIgnoringCase, findPathIgnoringCase, isFolder, namesIn, readSource } from './disk.ts';
import type { LocatedPet, PetFiles, PetOptions } from './pets/locate-pet.ts';
import { resolveReference } from './references.ts';
import { findFrames, findSpecies, speciesPathIn } from './game/companions.ts';
import type { GameIndex } from './game/finder.ts';
import {
  findFileOrResource,
  isResourcePath,
  pathOnDisk,
  readFileOrResource,
  scpPathOf,
} from './game/resource-paths.ts';

/** A controller file, or a model's sidecar, and the project that goes with it. */
export interface LocatedController {
  file: SourceFile;
  /** A sidecar that is not on disk yet. */
  isNew: boolean;
  modelPath: string | null;
  /** With it, `file` is a species. */
  pet?: PetFiles;
  projectPath: string;
  projectFile: SourceFile | null;
  project: Project | null;
  framesPath: string | null;
  /** Files that the project names and that are not there. */
  warnings: string[];
}

export interface Located extends LocatedController {
  parent: LocatedController | null;
}

async function readProjectAt(
  path: string,
): Promise<Pick<LocatedController, 'projectFile' | 'project'>> {
  const projectFile = await readSource(path, LIMITS.textBytes);
  const { readProject } = await import('../../formats/project/project.ts');
  return { projectFile, project: readProject(projectFile) };
}

/** `x.segue.json`; but where `x.scp` and `x.glb` share a folder, the second to get one has its extension in it. */
export async function projectPathFor(path: string, names?: readonly string[]): Promise<string> {
  const stem = (await isResourcePath(path)) ? stemBesideGameFile(path) : stemOf(path);
  const wanted = stem + PROJECT_EXTENSION;
  const found = await findIgnoringCase(wanted, names);
  const project = found && (await readProjectAt(found).catch(() => null))?.project;
  if (!project || isModelName(path) === (project.model !== undefined)) return found ?? wanted;
  return (await findIgnoringCase(path + PROJECT_EXTENSION)) ?? path + PROJECT_EXTENSION;
}

async function findReference(
  located: Pick<LocatedController, 'projectPath' | 'project' | 'warnings'>,
  key: 'parent' | 'frames',
): Promise<string | null> {
  const reference = located.project?.[key];
  if (!reference) return null;
  const path = resolveReference(located.projectPath, reference);
  const found = await findFileOrResource(path).catch((error: unknown) => {
    located.warnings.push(messageOf(error));
    return null;
  });
  if (!found)
    located.warnings.push(`${located.projectPath}: its ${key} file ${reference} was not found`);
  return found;
}

async function framesBeside(
  controllerPath: string,
  names: readonly string[],
): Promise<string | null> {
  const [only, another] = names.filter(isFramesName);
  const sameName = await findIgnoringCase(`${stemOf(controllerPath)}.bhd`, names);
  return sameName ?? (only && !another ? join(dirname(controllerPath), only) : null);
}

/** `names` are those in the species' folder, if it has been listed already. */
export async function withSpeciesProject(
  located: LocatedPet,
  names?: readonly string[],
): Promise<LocatedController> {
  const wanted = stemOf(located.file.name) + PROJECT_EXTENSION;
  const found = await findIgnoringCase(wanted, names);
  const read = found ? await readProjectAt(found) : { projectFile: null, project: null };
  return { ...located, ...read, projectPath: found ?? wanted, modelPath: null, framesPath: null };
}

async function locateSpecies(path: string, options?: PetOptions): Promise<LocatedController> {
  return withSpeciesProject(await (await import('./pets/locate-pet.ts')).locatePet(path, options));
}

/** One file and its project, without a breed's species. */
export async function locateController(
  given: string,
  ignoresProject = false,
  petOptions?: PetOptions,
): Promise<LocatedController> {
  if (isPetName(given) || (await isFolder(given))) return locateSpecies(given, petOptions);
  const path = isSidecarName(given)
    ? await (await import('./locate-model.ts')).modelOfSidecar(given)
    : await scpPathOf(given);
  const opensProject = isProjectName(path);
  // A species' folder holds hundreds of BDTs, so it is listed once.
  const folder = dirname(pathOnDisk(path));
  const names = await namesIn(folder);
  const projectPath = opensProject ? path : await projectPathFor(path, names);
  const hasProject =
    opensProject || (!ignoresProject && (await findIgnoringCase(projectPath, names)) !== null);
  const read = hasProject ? await readProjectAt(projectPath) : { projectFile: null, project: null };
  const located = { ...read, projectPath, warnings: [] };

  if (opensProject && read.project?.species !== undefined) {
    const named = resolveReference(path, read.project.species);
    const species = await locateSpecies((await findPathIgnoringCase(named)) ?? named, petOptions);
    return { ...species, ...read, projectPath };
  }
  let ownPath = path;
  if (opensProject) {
    const reference = read.project?.model ?? read.project?.controller;
    const named = reference ? resolveReference(path, reference) : `${stemOf(path)}.scp`;
    const found = await findFileOrResource(named);
    if (!found)
      throw new InputError(
        path,
        read.project?.model ? 'model' : 'controller',
        `${named} was not found`,
      );
    ownPath = found;
  }
  if (isModelName(ownPath)) {
    const sidecar = await (await import('./locate-model.ts')).readSidecarOf(ownPath);
    return { ...located, ...sidecar, framesPath: null, modelPath: ownPath };
  }
  const file = await readFileOrResource(ownPath, LIMITS.scpBytes);
  const beside = dirname(ownPath) === folder ? names : await namesIn(dirname(ownPath));
  const framesPath =
    (await findReference(located, 'frames')) ?? (await framesBeside(ownPath, beside));
  return { ...located, file, isNew: false, framesPath, modelPath: null };
}

/** Finds and reads all that belongs to an SCP, its text, a model, a pet or a project. Nothing is written. */
export async function locate(
  path: string,
  parentPath?: string,
  index?: GameIndex,
  petOptions?: PetOptions,
): Promise<Located> {
  const own = await locateController(path, false, petOptions);
  if (own.modelPath || own.pet) return { ...own, parent: null };
  const named = parentPath ?? (await findReference(own, 'parent'));
  const speciesPath = named
    ? await speciesPathIn(named, own.file)
    : await findSpecies(own.file, index, own.warnings);
  // A species' project only lends its names, so a broken one need not keep the breed from opening.
  const withoutProject = async (species: string, error: unknown): Promise<LocatedController> => {
    const located = await locateController(species, true);
    own.warnings.push(messageOf(error));
    return located;
  };
  const parent = speciesPath
    ? await locateController(speciesPath).catch((error: unknown) =>
        withoutProject(speciesPath, error),
      )
    : null;
  if (parent?.modelPath)
    throw new InputError(parent.modelPath, null, 'a model cannot be a species');
  if (parent?.pet) throw new InputError(parent.file.name, null, 'a breed’s species is an SCP');

  const framesPath =
    (own.project?.frames ? own.framesPath : null) ??
    parent?.framesPath ??
    own.framesPath ??
    (await findFrames((parent ?? own).file.name, index));
  return { ...own, parent, framesPath };
}
