import { InputError } from '../engine/errors.ts';
import { PROJECT_EXTENSION, isSidecarName, isSpeciesName, stemOf } from '../formats/file-names.ts';
import { stemBesideGameFile } from '../formats/pe/names.ts';
import type { SegueDocument } from './document.ts';

// What the names of a document's files say, before they have been decoded.

/** `name` is that of the document's own file: for a model, its sidecar. */
export function kindOfName(name: string): SegueDocument['kind'] {
  return isSpeciesName(name) ? 'pet' : isSidecarName(name) ? 'model' : 'scp';
}

/** Whether it may be a breed, which overlays a species and plays its frames. */
export function canHaveSpecies(ownName: string): boolean {
  return kindOfName(ownName) === 'scp';
}

/** Throws for a model or a pet, which the user knows as `path`. `use` is what only an SCP can do. */
export function requireScp(ownName: string, path: string, use: string): void {
  const kind = kindOfName(ownName);
  if (kind !== 'scp') throw new InputError(path, null, `a ${kind} cannot ${use}`);
}

/** The hash of a file that is not on disk is empty. */
export interface DocumentPaths {
  path: string;
  projectPath: string;
  hashes: { controller: string };
  modelPath?: string | null;
  modelKind?: string | undefined;
  pet?: { modulesFolder: string; openedModule?: string | null } | undefined;
}

/** Whether a model's loop flags are only guesses until it is saved. A Blockbench model has its own. */
export function lacksSidecar({
  path,
  hashes,
  modelKind,
}: Pick<DocumentPaths, 'path' | 'hashes' | 'modelKind'>): boolean {
  return hashes.controller === '' && kindOfName(path) === 'model' && modelKind !== 'bbmodel';
}

/** The file that the user knows the document by: for a model, the model and not its sidecar. */
export function subjectOf({ path, modelPath }: Pick<DocumentPaths, 'path' | 'modelPath'>): string {
  return modelPath ?? path;
}

/** The path that opens the same document again. A project with a name of its own would not be found from its controller. */
export function pathToReopen(file: DocumentPaths): string {
  const { projectPath, pet } = file;
  // A module on its own runs in a species that is made up for it.
  if (pet?.openedModule && !file.hashes.controller)
    return `${pet.modulesFolder}/${pet.openedModule}`;
  if (pet) return file.path;
  const path = subjectOf(file);
  if ([path, stemBesideGameFile(path)].some((stem) => projectPath === stem + PROJECT_EXTENSION))
    return path;
  return stemOf(path).toLowerCase() === stemOf(projectPath).toLowerCase() ? path : projectPath;
}
