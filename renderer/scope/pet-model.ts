import { messageOf } from '../../engine/errors.ts';
import type { PetModels } from '../../targets/fmm/check/check-pet.ts';
import { findModel, modelsOf, wornModel } from '../../targets/fmm/folder-checks.ts';
import { petModelOf, type PetModel } from '../../targets/fmm/simulation/pet-model.ts';
import { onDocumentChange } from './document.ts';
import { currentFile, useFile } from './file.ts';
import { NO_MODEL, fetchModel, useModel } from './model.ts';
import { currentPet, speciesOf } from './pet.ts';
import { inThisScope, scopedStore } from './scope.ts';

interface PetModelState {
  /** As the species or its variant names it. */
  name: string;
  path: string | null;
  /** Why it could not be read. */
  fault: string | null;
  /** Those of the other variants, and of the babies. They are checked, but not shown. */
  others: PetModels;
}

export const usePetModel = scopedStore<PetModelState>(() => ({
  name: '',
  path: null,
  fault: null,
  others: new Map(),
}));

export function currentPetModels(): PetModels {
  const [{ name, others }, { model }] = [usePetModel.getState(), useModel.getState()];
  return model ? new Map([...others, [name, petModelOf(model.skeleton)]]) : others;
}

/** One that is missing is a problem of its own, and one that is broken says why when it is chosen. */
async function fetchOthers(
  paths: readonly (readonly [string, string | null])[],
): Promise<PetModels> {
  const models = new Map<string, PetModel>();
  for (const [name, path] of paths) {
    const fetched = path === null ? null : await fetchModel(path).catch(() => null);
    if (fetched) models.set(name, petModelOf(fetched.model.skeleton));
  }
  return models;
}

/** Keeps the model on the stage the one that the species names. */
export function runPetModel(): void {
  let loaded: string | null = null;
  let loadedOthers: string | null = null;

  async function refreshOthers(): Promise<void> {
    const [file, pet] = [currentFile(), currentPet()];
    const paths = (pet ? modelsOf(speciesOf(pet)) : [])
      .filter((name) => pet && name !== wornModel(speciesOf(pet), pet.variant))
      .map((name) => [name, findModel(file?.pet?.models ?? [], name)] as const);
    const wanted = JSON.stringify(paths);
    if (wanted === loadedOthers) return;
    loadedOthers = wanted;
    const others = await inThisScope(fetchOthers(paths));
    if (loadedOthers === wanted && others.size + usePetModel.getState().others.size > 0)
      usePetModel.setState({ others });
  }

  async function refresh(): Promise<void> {
    const [file, pet] = [currentFile(), currentPet()];
    if (!file?.pet || !pet) return;
    const name = wornModel(speciesOf(pet), pet.variant);
    const path = findModel(file.pet.models, name);
    const wanted = JSON.stringify([name, path]);
    if (wanted === loaded) return;
    loaded = wanted;
    usePetModel.setState({ name, path, fault: null });
    const result = path ? await inThisScope(fetchModel(path)).catch(messageOf) : null;
    if (loaded !== wanted) return;
    useModel.setState({ ...NO_MODEL, ...(typeof result === 'object' && result) });
    if (typeof result === 'string') usePetModel.setState({ fault: result });
  }

  const refreshAll = (): void => void Promise.all([refresh(), refreshOthers()]);
  refreshAll();
  useFile.subscribe(refreshAll);
  onDocumentChange(refreshAll);
}
