import { toBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../engine/errors.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { extensionOfCopy } from '../../formats/identify/kind.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { failureOf } from '../scope/api.ts';
import { currentGraphs } from '../scope/document.ts';
import {
  currentFile,
  isDirty,
  lacksSidecar,
  pathToReopen,
  speciesPathOf,
  useFile,
  type OpenFile,
} from '../scope/file.ts';
import { attempt, notify } from '../scope/notices.ts';
import { ask } from '../ui/ask.tsx';
import { settleSandbox } from '../views/run/settle-sandbox.tsx';
import { bytesFor, projectFor } from './contents.ts';
import { findGameFile, gameFileCopyRequest, pathInGameFile } from './game-file.ts';
import { findModel } from './lost-model.ts';
import { pickPath } from './pick.tsx';
import { dropRecovery } from './recovery.ts';
import { writeDocument, type Place } from './write-document.ts';

async function placeOfPet({ path }: OpenFile): Promise<Place | null> {
  const title = 'Save the pet in this folder, under models and pet_behaviors';
  const petFolder = await pickPath({ mode: 'folder', title, extensions: [] });
  return petFolder === null ? null : { path, isOwn: false, petFolder };
}

async function placeOfModel(file: OpenFile, opened: string): Promise<Place | null> {
  const document = currentGraphs();
  const modelPath = await findModel(opened, {
    base64: toBase64(bytesFor(document, file)),
    project: projectFor(document, file),
  });
  if (!modelPath) return null;
  const extension = extensionOfCopy(modelPath, file.modelKind ?? 'glb');
  const path = await pickPath({
    mode: 'save',
    title: 'Save a copy of the model, with its clip settings',
    extensions: [extension],
    suggestedName: `${baseName(stemOf(modelPath === opened ? pathToReopen(file) : modelPath))}.${extension}`,
  });
  if (path === opened && modelPath === opened && !file.isCopy)
    return { path: file.path, isOwn: true };
  return path === null ? null : { path, isOwn: false, modelPath };
}

/** With `gameFile`, a copy of that whole file is offered first. */
async function placeOfScp(file: OpenFile, gameFile: string | null): Promise<Place | null> {
  const extension = file.encoding.format === 'text' ? 'scp.txt' : 'scp';
  const chosen = await pickPath({
    mode: 'save',
    title: file.isCopy ? 'Save a copy' : 'Save as',
    extensions: ['scp', 'scp.txt'],
    suggestedName: `${baseName(stemOf(pathToReopen(file)))}.${extension}`,
    ...(gameFile && gameFileCopyRequest(gameFile)),
  });
  if (!chosen) return null;
  const path = gameFile ? pathInGameFile(file, chosen) : chosen;
  if (path === speciesPathOf(currentGraphs())) {
    throw new InputError(
      path,
      null,
      'this is the breed’s species, and a breed holds only part of it. Choose another name',
    );
  }
  const isOwn = !file.isCopy && (path === file.path || chosen === gameFile);
  return { path, isOwn, copyOf: path === chosen ? null : gameFile };
}

async function choosePlace(file: OpenFile): Promise<Place | null> {
  if (file.pet) return placeOfPet(file);
  if (file.modelPath) return placeOfModel(file, file.modelPath);
  const found = await findGameFile(file);
  return found && placeOfScp(file, found.gameFile);
}

async function ownPlace(file: OpenFile): Promise<Place | null> {
  const found = await findGameFile(file);
  if (!found) return null;
  if (found.gameFile === file.gameFile) return { path: file.path, isOwn: true };
  return found.gameFile
    ? { path: pathInGameFile(file, found.gameFile), isOwn: true }
    : placeOfScp(file, null);
}

/** Whatever stands in the way, the edits are offered another place. False if the user backs out. */
async function saveTo(findPlace: (file: OpenFile) => Promise<Place | null>): Promise<boolean> {
  const file = currentFile();
  const place = file && (await findPlace(file));
  if (!file || !place) return false;
  try {
    const outcome = await writeDocument(file, place);
    return outcome === 'Save As…' ? await saveAs() : outcome === 'saved';
  } catch (error) {
    const refusal = failureOf(error, 'unwritable game file');
    if (!refusal) throw error;
    const text = `${refusal.message} You can export the SCP with your edits, and put it in with a resource editor.`;
    const choice = await ask('The game file was not changed', text, ['Export SCP…']);
    return choice !== null && saveTo((open) => placeOfScp(open, null));
  }
}

export function saveAs(): Promise<boolean> {
  return saveTo(choosePlace);
}

export async function save(): Promise<boolean> {
  const file = currentFile();
  if (!file || file.isCopy) return saveAs();
  if (isDirty() || lacksSidecar(file) || useFile.getState().changedOnDisk) return saveTo(ownPlace);
  notify('Nothing has changed since the last save.');
  return true;
}

/** Before the document is replaced: asks about unsaved edits. Null if the user wants to stay. */
export async function settleUnsaved(): Promise<'clean' | 'saved' | 'discarded' | null> {
  if (!(await settleSandbox())) return null;
  const file = currentFile();
  if (!file || !isDirty()) return 'clean';
  const choice = await ask(
    `Save your changes to ${labelOfPath(file.modelPath ?? file.path)}?`,
    'If you do not, they are discarded.',
    ['Don’t Save', 'Save'],
  );
  if (choice === 'Save') return (await attempt(save, 'file.save')) ? 'saved' : null;
  if (choice === null) return null;
  await dropRecovery(file.id);
  return 'discarded';
}
