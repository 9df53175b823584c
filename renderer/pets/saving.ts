import type { LuaPet } from '../../engine/behavior/model.ts';
import { listOf } from '../../engine/prose.ts';
import { findModel, modelsOf } from '../../formats/pet/folder-checks.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { petProjectOf } from '../../formats/project/pet-codec.ts';
import type { Project } from '../../formats/project/project.ts';
import { encodeText, type TextFile } from '../../formats/text.ts';
import type { PetSaveRequest } from '../../main/files/pets/save-pet.ts';
import { ApiError, answer, api } from '../api.ts';
import { updateFile, useFile, type OpenFile } from '../files/file.ts';
import { openPath, rememberFile } from '../files/open.ts';
import { pickPath } from '../files/pick.tsx';
import { currentDocument, markSaved } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { whileBusy } from '../state/view.ts';
import { ask } from '../ui/ask.tsx';
import { speciesOf } from './state.ts';

/** Null until there is a scenario to keep, so that a plugin's folder gets no file of ours. */
function projectToSave(file: OpenFile): Project | null {
  const project = petProjectOf(currentDocument(), file.project);
  return file.hashes.project !== null || project.scenarios?.length ? project : null;
}

/** Null if a file is in the way, and the user would not have it replaced. */
async function askingToOverwrite<Result>(
  question: (message: string) => [title: string, text: string],
  write: (overwrites: boolean) => Promise<Result>,
): Promise<Result | null> {
  try {
    return await whileBusy('Saving…', () => write(false));
  } catch (error) {
    if (!(error instanceof ApiError) || error.failure.kind !== 'conflict') throw error;
    const choice = await ask(...question(error.message), ['Overwrite']);
    return choice === null ? null : whileBusy('Saving…', () => write(true));
  }
}

function contentsOf(
  file: OpenFile,
  { species, modules }: LuaPet,
): Pick<PetSaveRequest, 'path' | 'text' | 'project'> & { modules: TextFile[] } {
  return {
    path: file.path,
    text: species.text,
    modules: modules.map(({ name, text }) => ({ name, text })),
    project: projectToSave(file),
  };
}

export async function savePet(file: OpenFile, pet: LuaPet): Promise<boolean> {
  const document = currentDocument();
  const json = {
    ...contentsOf(file, pet),
    modulesFolder: file.pet?.modulesFolder ?? '',
    projectPath: file.projectPath,
    known: file.hashes,
  };
  const saved = await askingToOverwrite(
    (message) => [
      'The file has changed on disk',
      `${message} If you overwrite it, that version is kept in History.`,
    ],
    (overwrites) => answer(api.pets.save.$post({ json: { ...json, overwrites } })),
  );
  if (!saved) return false;
  const { hashes, written } = saved;
  updateFile({ hashes, project: json.project, onDisk: { bytes: encodeText(json.text), document } });
  useFile.setState({ changedOnDisk: null });
  markSaved(document);
  if (hashes.controller) await rememberFile(file.path);
  notify(
    written.length > 0
      ? `Saved ${listOf(written.map(baseName))}. On the server, run /fmm reload.`
      : 'The files on disk say this already.',
  );
  return true;
}

export async function savePetAs(file: OpenFile, pet: LuaPet): Promise<boolean> {
  const folder = await pickPath({
    mode: 'folder',
    title: 'Save the pet in this folder, under models and pet_behaviors',
    extensions: [],
  });
  if (!folder) return false;
  const modelPaths = modelsOf(speciesOf(pet)).flatMap(
    (name) => findModel(file.pet?.models ?? [], name) ?? [],
  );
  const json = { ...contentsOf(file, pet), folder, modelPaths };
  const copy = await askingToOverwrite(
    () => [
      'Replace files in that folder?',
      'It holds other files with the names of this pet’s species, modules or model. Those that you overwrite are kept in History.',
    ],
    (overwrites) => answer(api.pets.copy.$post({ json: { ...json, overwrites } })),
  );
  if (!copy) return false;
  markSaved(currentDocument());
  await openPath(copy.path);
  notify(`Saved the pet in ${folder}.`);
  return true;
}
