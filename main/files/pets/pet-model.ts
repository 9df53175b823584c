import { InputError } from '../../../engine/errors.ts';
import type { LoadedModel } from '../../../formats/model/loaded.ts';
import { findModel, modelsOf, wornModel } from '../../../targets/fmm/folder-checks.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import { petModelOf, type PetModel } from '../../../targets/fmm/simulation/pet-model.ts';
import { readSpecies } from '../../../targets/fmm/species/read.ts';
import type { LocatedController } from '../locate.ts';
import { readModel } from '../model-files.ts';

interface WornModel {
  modelPath: string | null;
  model: LoadedModel | null;
}

/** A pet runs without its model too, so a broken one only adds to `warnings`. */
async function readNamed(name: string, { pet, warnings }: LocatedController): Promise<WornModel> {
  const modelPath = findModel(pet?.models ?? [], name);
  try {
    return { modelPath, model: modelPath === null ? null : await readModel(modelPath) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(error.message);
    return { modelPath, model: null };
  }
}

export function readPetModel(
  { species, variant }: LuaPet,
  located: LocatedController,
): Promise<WornModel> {
  return readNamed(wornModel(readSpecies(species).species, variant), located);
}

/** Those of every variant and baby. `worn` is the chosen variant's, which has been read already. */
export async function readPetModels(
  pet: LuaPet,
  located: LocatedController,
  worn: LoadedModel | null,
): Promise<Map<string, PetModel>> {
  const { species } = readSpecies(pet.species);
  const models = new Map<string, PetModel>();
  for (const name of modelsOf(species)) {
    const model =
      name === wornModel(species, pet.variant) ? worn : (await readNamed(name, located)).model;
    if (model) models.set(name, petModelOf(model.skeleton));
  }
  return models;
}
