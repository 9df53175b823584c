import { baseName } from '../../formats/file-names.ts';
import type { OpenFile } from '../scope/file.ts';
import { pickPath } from './pick.tsx';
import { modulePath } from './reload-pet.ts';
import type { Place } from './write-document.ts';

export async function placeOfPet({ path }: OpenFile): Promise<Place | null> {
  const title = 'Save the pet in this folder, under models and pet_behaviors';
  const petFolder = await pickPath({ mode: 'folder', title, extensions: [] });
  return petFolder === null ? null : { path, isOwn: false, petFolder };
}

export function hashesOfPetFiles(file: OpenFile): Record<string, string> {
  const byPath = Object.entries(file.hashes.files ?? {}).map(([name, hash]): [string, string] => [
    name === baseName(file.path) ? file.path : modulePath(file, name),
    hash,
  ]);
  return Object.fromEntries(byPath);
}
