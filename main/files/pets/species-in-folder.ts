import { dirname } from 'node:path';
import { LIMITS } from '../../../engine/limits.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import { namesIn, readSource } from '../disk.ts';
import { withSpeciesProject, type LocatedController } from '../locate.ts';
import type { PetFiles } from './locate-pet.ts';

/** Locates further species of a plugin's folder that has been read already. */
export async function locateSpeciesIn(
  pet: PetFiles,
  paths: readonly string[],
): Promise<LocatedController[]> {
  const listings = new Map<string, Promise<string[]>>();
  const located: LocatedController[] = [];
  for (const path of paths) {
    const file = await readSource(path, LIMITS.textBytes);
    const names = await getOrCreate(listings, dirname(path), () => namesIn(dirname(path)));
    located.push(await withSpeciesProject({ file, isNew: false, pet, warnings: [] }, names));
  }
  return located;
}
