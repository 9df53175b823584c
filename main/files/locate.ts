import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { SourceFile } from '../../formats/binary.ts';
import {
  PROJECT_EXTENSION,
  isFramesName,
  isProjectName,
  stemOf,
} from '../../formats/project/file-names.ts';
import type { Project } from '../../formats/project/project.ts';
import { findIgnoringCase, namesIn, readSource } from './disk.ts';

/** A controller file and the project that goes with it. */
export interface LocatedController {
  file: SourceFile;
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

export async function projectPathFor(controllerPath: string): Promise<string> {
  const wanted = stemOf(controllerPath) + PROJECT_EXTENSION;
  return (await findIgnoringCase(wanted)) ?? wanted;
}

function resolveReference(projectPath: string, reference: string): string {
  const path = reference.replaceAll('\\', '/');
  // On Windows, merely looking at such a path contacts that server.
  if (path.startsWith('//')) {
    throw new InputError(
      projectPath,
      null,
      `it names a network path, which Segue does not follow: ${reference}`,
    );
  }
  return resolve(dirname(projectPath), path);
}

async function findReference(
  located: Pick<LocatedController, 'projectPath' | 'project' | 'warnings'>,
  key: 'parent' | 'frames',
): Promise<string | null> {
  const reference = located.project?.[key];
  if (!reference) return null;
  const found = await findIgnoringCase(resolveReference(located.projectPath, reference));
  if (!found)
    located.warnings.push(`${located.projectPath}: its ${key} file ${reference} was not found`);
  return found;
}

async function framesBeside(controllerPath: string): Promise<string | null> {
  const names = await namesIn(dirname(controllerPath));
  const [only, another] = names.filter(isFramesName);
  const sameName = await findIgnoringCase(`${stemOf(controllerPath)}.bhd`, names);
  return sameName ?? (only && !another ? join(dirname(controllerPath), only) : null);
}

async function locateController(path: string, ignoresProject = false): Promise<LocatedController> {
  const opensProject = isProjectName(path);
  const projectPath = opensProject ? path : await projectPathFor(path);
  const hasProject =
    opensProject || (!ignoresProject && (await findIgnoringCase(projectPath)) !== null);
  const projectFile = hasProject ? await readSource(projectPath, LIMITS.textBytes) : null;
  const project =
    projectFile && (await import('../../formats/project/project.ts')).readProject(projectFile);

  let controllerPath = path;
  if (opensProject) {
    const named = project?.controller
      ? resolveReference(path, project.controller)
      : `${stemOf(path)}.scp`;
    const found = await findIgnoringCase(named);
    if (!found) throw new InputError(path, 'controller', `${named} was not found`);
    controllerPath = found;
  }
  const file = await readSource(controllerPath, LIMITS.scpBytes);
  const located = { file, projectPath, projectFile, project, warnings: [] };
  const framesPath =
    (await findReference(located, 'frames')) ?? (await framesBeside(controllerPath));
  return { ...located, framesPath };
}

/** Finds and reads all that belongs to an SCP, its text or its project. Nothing is written. */
export async function locate(path: string, parentPath?: string): Promise<Located> {
  const own = await locateController(path);
  const speciesPath = parentPath ?? (await findReference(own, 'parent'));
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
  const framesPath = own.project?.frames ? own.framesPath : null;
  return { ...own, parent, framesPath: framesPath ?? parent?.framesPath ?? own.framesPath };
}
