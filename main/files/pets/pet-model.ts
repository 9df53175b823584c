import type { LuaPet } from '../../../engine/behavior/model.ts';
import { InputError } from '../../../engine/errors.ts';
import type { LoadedModel } from '../../../formats/model/loaded.ts';
import { findModel, wornModel } from '../../../formats/pet/folder-checks.ts';
import { readSpecies } from '../../../formats/pet/species/read.ts';
import type { LocatedController } from '../locate.ts';
import { readModel } from '../model-files.ts';

/** A pet runs without its model too, so a broken one only adds to `warnings`. */
export async function readPetModel(
  { species, variant }: LuaPet,
  { pet, warnings }: LocatedController,
): Promise<{ modelPath: string | null; model: LoadedModel | null }> {
  const modelPath = findModel(pet?.models ?? [], wornModel(readSpecies(species).species, variant));
  try {
    return { modelPath, model: modelPath === null ? null : await readModel(modelPath) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(error.message);
    return { modelPath, model: null };
  }
}
