import { dirname, join } from 'node:path';
import { canHaveSpecies, requireScp } from '../../documents/paths.ts';
import { InputError, messageOf } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import {
  PROJECT_EXTENSION,
  isFramesName,
  isPetName,
  isProjectName,
  isSidecarName,
  stemOf,
} from '../../formats/file-names.ts';
import type { ModelKind } from '../../formats/identify/kind.ts';
import { stemBesideGameFile } from '../../formats/pe/names.ts';
import type { Project } from '../../formats/project/project.ts';
import {
  findIgnoringCase,
  findPathIgnoringCase,
  isFolder,
  namesIn,
  readIfPresent,
  readSource,
  spelledAsOnDisk,
} from './disk.ts';
import { containerPathOf } from './game/container.ts';
import type { GameIndex } from './game/finder.ts';
import {
  findFileOrResource,
  isResourcePath,
  pathOnDisk,
  readFileOrResource,
  scpPathOf,
} from './game/resource-paths.ts';
import { modelKindAt, requireOpenable } from './identify.ts';
import type { LocatedPet, PetFiles, PetOptions } from './pets/locate-pet.ts';
import { resolveReference } from './references.ts';

/** A controller file, or a model's sidecar, and the project that goes with it. */
export interface LocatedController {
  file: SourceFile;
  /** A sidecar that is not on disk yet. */
  isNew: boolean;
  modelPath: string | null;
  modelKind?: ModelKind;
  /** With it, `file` is a species. */
  pet?: PetFiles;
  projectPath: string;
  /** Without `project`, this is a broken one that was skipped. */
  projectFile: SourceFile | null;
  project: Project | null;
  framesPath: string | null;
  /** Files that the project names and that are not there. */
  warnings: string[];
}

export interface Located extends LocatedController {
  parent: LocatedController | null;
}

export interface LocateOptions extends PetOptions {
  /** A project that cannot be read is left out, unless it is the file that was asked for. */
  skipBrokenProject?: boolean | undefined;
}

/** The file that was asked for could be opened without this project. */
export class BrokenProject extends InputError {}

type ProjectRead = Pick<LocatedController, 'projectFile' | 'project'>;

async function readProjectAt(path: string): Promise<ProjectRead> {
  const projectFile = await readSource(path, LIMITS.textBytes);
  const { readProject } = await import('../../formats/project/project.ts');
  return { projectFile, project: readProject(projectFile) };
}

/** The project at `path`, if there is one, of a file that could do without it. */
async function readProjectBeside(
  path: string | null,
  warnings: string[],
  { skipBrokenProject }: LocateOptions,
): Promise<ProjectRead> {
  if (!path) return { projectFile: null, project: null };
  return readProjectAt(path).catch(async (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    if (!skipBrokenProject) throw new BrokenProject(error.file, error.place, error.reason);
    warnings.push(error.message);
    const bytes = (await readIfPresent(path).catch(() => null)) ?? new Uint8Array();
    return { projectFile: { name: path, bytes }, project: null };
  });
}

/** `x.segue.json`; but where `x.scp` and `x.glb` share a folder, the second to get one has its extension in it. */
export async function projectPathFor(path: string, names?: readonly string[]): Promise<string> {
  const isModel = modelKindAt(path) !== null;
  const stem = isModel
    ? await (await import('./locate-model.ts')).stemOfCompanions(path)
    : (await isResourcePath(path))
      ? stemBesideGameFile(path)
      : stemOf(path);
  const spelledOut = isModel && (await findIgnoringCase(path + PROJECT_EXTENSION, names));
  if (spelledOut) return spelledOut;
  const wanted = stem + PROJECT_EXTENSION;
  const found = await findIgnoringCase(wanted, names);
  const project = found && (await readProjectAt(found).catch(() => null))?.project;
  if (!project || isModel === (project.model !== undefined)) return found ?? wanted;
  return (await findIgnoringCase(path + PROJECT_EXTENSION)) ?? path + PROJECT_EXTENSION;
}

/** The SCP opens without its species or frames, so whatever keeps them away is only a warning. */
async function findReference(
  {
    project,
    projectPath,
    warnings,
  }: Pick<LocatedController, 'projectPath' | 'project' | 'warnings'>,
  key: 'parent' | 'frames',
  index: GameIndex | undefined,
): Promise<string | null> {
  const reference = project?.[key];
  if (!reference) return null;
  try {
    const isChosen = (share: string): boolean => index?.isChosenShare(share) ?? false;
    const found = await findFileOrResource(resolveReference(projectPath, reference, { isChosen }));
    if (!found) warnings.push(`${projectPath}: its ${key} file ${reference} was not found`);
    return found && spelledAsOnDisk(found);
  } catch (error) {
    warnings.push(messageOf(error));
    return null;
  }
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
  options: LocateOptions = {},
): Promise<LocatedController> {
  const wanted = stemOf(located.file.name) + PROJECT_EXTENSION;
  const found = await findIgnoringCase(wanted, names);
  const read = await readProjectBeside(found, located.warnings, options);
  return { ...located, ...read, projectPath: found ?? wanted, modelPath: null, framesPath: null };
}

async function locateSpecies(path: string, options: LocateOptions): Promise<LocatedController> {
  const located = await (await import('./pets/locate-pet.ts')).locatePet(path, options);
  return withSpeciesProject(located, undefined, options);
}

/** One file and its project, without a breed's species. */
export async function locateController(
  given: string,
  options: LocateOptions = {},
  index?: GameIndex,
): Promise<LocatedController> {
  await requireOpenable(given);
  // A resource's project is named after it, so it gets the game file's own spelling.
  const resource = (await containerPathOf(given)) && (await findFileOrResource(given));
  const opened = resource || (await scpPathOf(given));
  if (isPetName(opened) || (await isFolder(opened))) return locateSpecies(opened, options);
  const path = isSidecarName(opened)
    ? await (await import('./locate-model.ts')).modelOfSidecar(opened)
    : opened;
  const opensProject = isProjectName(path) && modelKindAt(path) === null;
  // A species' folder holds hundreds of BDTs, so it is listed once.
  const folder = dirname(pathOnDisk(path));
  const names = await namesIn(folder);
  const projectPath = opensProject ? path : await projectPathFor(path, names);
  const warnings: string[] = [];
  const read = opensProject
    ? await readProjectAt(projectPath)
    : await readProjectBeside(await findIgnoringCase(projectPath, names), warnings, options);
  const located = { ...read, projectPath, warnings };

  if (opensProject && read.project?.species !== undefined) {
    const named = resolveReference(path, read.project.species);
    const species = await locateSpecies((await findPathIgnoringCase(named)) ?? named, options);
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
    ownPath = spelledAsOnDisk(found);
  }
  if (ownPath !== given) await requireOpenable(ownPath);
  const modelKind = modelKindAt(ownPath);
  if (modelKind) {
    const sidecar = await (await import('./locate-model.ts')).readSidecarOf(ownPath, warnings);
    return { ...located, ...sidecar, framesPath: null, modelPath: ownPath, modelKind };
  }
  const file = await readFileOrResource(ownPath, LIMITS.scpBytes);
  const beside = dirname(ownPath) === folder ? names : await namesIn(dirname(ownPath));
  const framesPath =
    (await findReference(located, 'frames', index)) ?? (await framesBeside(ownPath, beside));
  return { ...located, file, isNew: false, framesPath, modelPath: null };
}

/** Finds and reads all that belongs to an SCP, its text, a model, a pet or a project. Nothing is written. */
export async function locate(
  path: string,
  parentPath?: string,
  index?: GameIndex,
  options?: LocateOptions,
): Promise<Located> {
  const own = await locateController(path, options, index);
  if (!canHaveSpecies(own.file.name)) return { ...own, parent: null };
  const { findFrames, findSpecies, speciesPathIn } = await import('./game/companions.ts');
  const named = parentPath ?? (await findReference(own, 'parent', index));
  const speciesPath = named
    ? await speciesPathIn(named, own.file)
    : await findSpecies(own.file, index, own.warnings);
  // A species' project only lends its names, so a broken one need not keep the breed from opening.
  const parent = speciesPath
    ? await locateController(speciesPath, { skipBrokenProject: true }, index)
    : null;
  if (parent?.projectFile && !parent.project) own.warnings.push(...parent.warnings);
  if (parent) requireScp(parent.file.name, parent.modelPath ?? parent.file.name, 'be a species');

  const framesPath =
    (own.project?.frames ? own.framesPath : null) ??
    parent?.framesPath ??
    own.framesPath ??
    (await findFrames((parent ?? own).file.name, index));
  return { ...own, parent, framesPath };
}
