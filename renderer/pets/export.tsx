import type { ReactElement } from 'react';
import { exportPet } from '../../formats/pet/export/export-pet.ts';
import { packPet } from '../../formats/pet/pack.ts';
import { baseName, isBlockbenchName, stemOf } from '../../formats/project/file-names.ts';
import { offerExport } from '../files/ExportDialog.tsx';
import { currentFile } from '../files/file.ts';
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

const OFFER = { title: TITLE, advice: ADVICE, asksBeforeReplacing: true };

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
  const { files, notes } = packPet(pet, check);
  const messages = (severity: string): string[] =>
    (problems ?? [])
      .filter(
        (one) =>
          one.severity === severity &&
          files.some(({ name }) => name.endsWith(`/${one.place.file}`)),
      )
      .map(({ place, message }) => `${place.file}, line ${place.line}: ${message}`);
  await offerExport({
    ...OFFER,
    files,
    errors: messages('error'),
    notes: [...notes, ...messages('warning')],
  });
}
