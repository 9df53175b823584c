import { lacksSidecar } from '../../documents/paths.ts';
import { InputError } from '../../engine/errors.ts';
import { failureOf } from '../scope/api.ts';
import { ask } from '../scope/ask.tsx';
import { currentFile, fileIn, folderOf, isDirty, useFile, type OpenFile } from '../scope/file.ts';
import { notify } from '../scope/notices.ts';
import { currentScope } from '../scope/scope.ts';
import { useSession } from '../scope/session.ts';
import { useTabs } from '../scope/tabs.ts';
import { currentFiling } from './filing.ts';
import { findGameFile, pathInGameFile } from './game-file.ts';
import { placeOfScp } from './scp-filing.ts';
import { writeDocument, type Place } from './write-document.ts';

async function ownPlace(file: OpenFile): Promise<Place | null> {
  const found = await findGameFile(file);
  if (!found) return null;
  if (found.gameFile === file.gameFile) return { path: file.path, isOwn: true };
  return found.gameFile
    ? { path: pathInGameFile(file, found.gameFile), isOwn: true }
    : placeOfScp(file, null);
}

/** Two tabs of one file would each save over the other's edits. */
function refuseOtherTabs({ path, copyOf }: Place): void {
  const others = useTabs.getState().tabs.filter((tab) => tab !== currentScope());
  const paths = others.map(fileIn).flatMap((file) => [file?.path, file?.modelPath, file?.gameFile]);
  if (paths.includes(path) || (copyOf && paths.includes(folderOf(path).slice(0, -1))))
    throw new InputError(
      path,
      null,
      'it is open in another tab. Close that, or choose another name',
    );
}

async function offerAnotherPlace(reason: string, refused: Place): Promise<boolean> {
  const choice = await ask('Your edits are not saved yet', reason, ['Try Again', 'Save a Copy…']);
  if (choice === 'Try Again') return saveTo(() => Promise.resolve(refused));
  // The picker would otherwise start in the very folder that has refused.
  const { homeFolder } = useSession.getState();
  return choice !== null && saveTo((file) => currentFiling().choosePlace(file, homeFolder));
}

/** Whatever stands in the way, the edits are offered another place. False if the user backs out. */
async function saveTo(findPlace: (file: OpenFile) => Promise<Place | null>): Promise<boolean> {
  const file = currentFile();
  const place = file && (await findPlace(file));
  if (!file || !place) return false;
  if (!place.isOwn && place.path !== file.path) refuseOtherTabs(place);
  try {
    const outcome = await writeDocument(file, place);
    return outcome === 'Save As…' ? await saveAs() : outcome === 'saved';
  } catch (error) {
    const denial = failureOf(error, 'unwritable place');
    if (denial) return offerAnotherPlace(denial.message, place);
    const refusal = failureOf(error, 'unwritable game file');
    if (!refusal) throw error;
    const text = `${refusal.message} You can export the SCP with your edits, and put it in with a resource editor.`;
    const choice = await ask('The game file was not changed', text, ['Export SCP…']);
    return choice !== null && saveTo((open) => placeOfScp(open, null));
  }
}

export function saveAs(): Promise<boolean> {
  return saveTo((file) => currentFiling().choosePlace(file));
}

export async function save(): Promise<boolean> {
  const file = currentFile();
  if (!file || file.isCopy) return saveAs();
  if (isDirty() || lacksSidecar(file) || useFile.getState().changedOnDisk) return saveTo(ownPlace);
  notify('Nothing has changed since the last save.');
  return true;
}
