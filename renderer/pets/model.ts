import { create } from 'zustand';

import { messageOf } from '../../engine/errors.ts';
import { findModel, wornModel } from '../../formats/pet/folder-checks.ts';
import { currentFile, useFile } from '../files/file.ts';
import { useDocumentStore } from '../state/document.ts';
import { NO_MODEL, fetchModel, useModel } from '../state/model.ts';
import { currentPet, speciesOf } from './state.ts';

interface PetModelState {
  /** As the species or its variant names it. */
  name: string;
  path: string | null;
  /** Why it could not be read. */
  fault: string | null;
}

export const usePetModel = create<PetModelState>(() => ({ name: '', path: null, fault: null }));

/** Keeps the model on the stage the one that the species names. */
export function runPetModel(): void {
  let loaded: string | null = null;

  async function refresh(): Promise<void> {
    const [file, pet] = [currentFile(), currentPet()];
    if (!file?.pet || !pet) {
      loaded = null;
      return;
    }
    const name = wornModel(speciesOf(pet), pet.variant);
    const path = findModel(file.pet.models, name);
    const wanted = JSON.stringify([file.id, name, path]);
    if (wanted === loaded) return;
    loaded = wanted;
    usePetModel.setState({ name, path, fault: null });
    const result = path ? await fetchModel(path).catch(messageOf) : null;
    if (loaded !== wanted) return;
    useModel.setState({ ...NO_MODEL, ...(typeof result === 'object' && result) });
    if (typeof result === 'string') usePetModel.setState({ fault: result });
  }

  useFile.subscribe(() => void refresh());
  useDocumentStore.subscribe(() => void refresh());
}
