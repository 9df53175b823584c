import type { ReactElement } from 'react';
import { exportPet } from '../../formats/pet/export/export-pet.ts';
import { packPet } from '../../formats/pet/pack.ts';
import {
  baseName,
  isBlockbenchName,
  isSpeciesName,
  stemOf,
} from '../../formats/project/file-names.ts';
import type { TextFile } from '../../formats/text.ts';
import { answer, api } from '../api.ts';
import { offerExport } from '../files/ExportDialog.tsx';
import { currentFile } from '../files/file.ts';
import type { Keepable, Placed } from '../files/replacing.ts';
import { useAnalysis } from '../state/analysis.ts';
import { currentDocument } from '../state/document.ts';
import { currentClips } from '../state/model.ts';
import { usePreview } from '../state/preview.ts';
import { askPetOptions } from './PetOptions.tsx';
import { currentPet } from './state.ts';

const TITLE = 'Export pet';

const ADVICE: ReactElement = (
  <>
    Export into the server’s <code>plugins/FreeMinecraftModels</code> folder, with the Blockbench
    model in its <code>models</code>. Then run <code>/fmm reload</code>.
  </>
);

async function place(folder: string, files: readonly TextFile[]): Promise<Placed[]> {
  const placed = await answer(api.pets.place.$post({ json: { folder, files: [...files] } }));
  return placed.map(({ name, text, replaces }) => ({ name, text, isReplacing: replaces !== null }));
}

const SPECIES: Keepable = {
  matches: isSpeciesName,
  choices: ['Keep the Species', 'Replace'],
  keeps: 'Keep the Species',
};

const OFFER = { title: TITLE, advice: ADVICE, place, keepable: SPECIES };

async function exportGraph(path: string): Promise<void> {
  const model = stemOf(baseName(path));
  const options = await askPetOptions({
    title: TITLE,
    submitLabel: 'Preview…',
    advice:
      'The behavior graph becomes a Lua module that carries the controller’s routes, with a species file that lists it.',
    first: { name: model, locomotion: 'GROUNDED', keepsOwnerFirst: true },
  });
  if (!options) return;
  const exported = exportPet(currentDocument(), {
    species: options.name,
    model,
    locomotion: options.locomotion,
    clips: currentClips(),
    isBlockbench: isBlockbenchName(path),
    rule: usePreview.getState().rule,
    keepsOwnerFirst: options.keepsOwnerFirst ?? true,
  });
  await offerExport({ ...OFFER, ...exported });
}

export async function showPetExport(): Promise<void> {
  const [file, pet] = [currentFile(), currentPet()];
  const { pet: check, problems } = useAnalysis.getState();
  if (!file) return;
  if (!pet) return exportGraph(file.modelPath ?? file.path);
  if (!check) return;
  const { files, notes, errors } = packPet(pet, { ...check, problems: [...(problems ?? [])] });
  await offerExport({ ...OFFER, files, errors, notes });
}
