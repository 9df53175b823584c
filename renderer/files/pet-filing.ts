import type { SegueDocument } from '../../documents/document.ts';
import { petOf } from '../../documents/kinds.ts';
import { baseName } from '../../formats/file-names.ts';
import type { SaveRequest } from '../../main/files/saving/request.ts';
import { findModel, modelsOf } from '../../targets/fmm/folder-checks.ts';
import type { OpenFile } from '../scope/file.ts';
import { handledModules, speciesOf } from '../scope/pet.ts';
import { pickPath } from './pick.tsx';
import { modulePath } from './reload-pet.ts';
import type { Place } from './write-document.ts';

export async function placeOfPet({ path }: OpenFile, firstFolder?: string): Promise<Place | null> {
  const title = 'Save the pet in this folder, under models and pet_behaviors';
  const petFolder = await pickPath({ mode: 'folder', title, extensions: [] }, firstFolder);
  return petFolder === null ? null : { path, isOwn: false, petFolder };
}

export function hashesOfPetFiles(file: OpenFile): Record<string, string> {
  const byPath = Object.entries(file.hashes.files ?? {}).map(([name, hash]): [string, string] => [
    name === baseName(file.path) ? file.path : modulePath(file, name),
    hash,
  ]);
  return Object.fromEntries(byPath);
}

export function modulesOfPet(
  document: SegueDocument,
  file: OpenFile,
  folder?: string,
): SaveRequest['pet'] {
  const [pet, { modulesFolder = '', models = [] } = {}] = [petOf(document), file.pet];
  const modelPaths = (pet ? modelsOf(speciesOf(pet)) : []).flatMap(
    (name) => findModel(models, name) ?? [],
  );
  const modules = pet?.modules.map(({ name, text }) => ({ name, text })) ?? [];
  return {
    modulesFolder,
    modules,
    removed: [...handledModules()],
    copy: folder === undefined ? undefined : { folder, modelPaths },
  };
}
