import { pathToReopen } from '../../documents/paths.ts';
import { InputError, messageOf } from '../../engine/errors.ts';
import {
  MODEL_EXTENSIONS,
  baseName,
  formatOfName,
  isBlockbenchName,
  isFramesName,
  isModelName,
  isModuleName,
  isProjectName,
  isSpeciesName,
} from '../../formats/file-names.ts';
import { isGameFileName, labelOfPath } from '../../formats/pe/names.ts';
import { answerForWindow, api, failureOf } from '../scope/api.ts';
import { ask } from '../scope/ask.tsx';
import { can } from '../scope/document.ts';
import { currentFile } from '../scope/file.ts';
import { showInCode } from '../scope/pet.ts';
import { currentScope, type Scope } from '../scope/scope.ts';
import { useSession } from '../scope/session.ts';
import { showScope, useTabs } from '../scope/tabs.ts';
import { whileBusy } from '../scope/view.ts';
import { adopt, tabOf } from './adopt.ts';
import { settleTabOf } from './close.ts';
import { adoptFrames } from './companions.ts';
import { decodeFiles, fetchFiles, type DecodedFiles } from './fetching.ts';
import { CONTROLLER_EXTENSIONS, pickPath } from './pick.tsx';
import { chooseResource } from './resources.tsx';

export async function rememberFile(path: string): Promise<void> {
  useSession.setState({
    recentFiles: await answerForWindow(api.files.remember.$post({ json: { path } })),
  });
}

function readFiles(path: string, skipBrokenProject = false): Promise<DecodedFiles> {
  return whileBusy(`Opening ${baseName(path)}…`, async () =>
    decodeFiles(await fetchFiles(path, skipBrokenProject)),
  );
}

/** Null if its project is broken, and the user will not do without it. */
async function readOffering(path: string): Promise<DecodedFiles | null> {
  try {
    return await readFiles(path);
  } catch (error) {
    const fault = failureOf(error, 'broken project')?.message;
    if (!fault) throw error;
    const text = `${fault}\n\nYou can open ${labelOfPath(path)} without the names, positions and behavior that the project holds. Segue will not replace the project unasked.`;
    if (!(await ask('Its project cannot be read', text, ['Open Without It']))) return null;
    const opened = await readFiles(path, true);
    return { ...opened, warnings: opened.warnings.filter((warning) => warning !== fault) };
  }
}

/** Asks which SCP of a game file is meant. Null if the user chooses none. */
async function readChosen(given: string): Promise<[path: string, opened: DecodedFiles] | null> {
  async function read(path: string | null): ReturnType<typeof readChosen> {
    const opened = path && (await readOffering(path));
    return path && opened ? [path, opened] : null;
  }
  if (!formatOfName(given)) return read(await chooseResource(given, 'scp'));
  // What is named as an SCP is seldom a game file, so that is asked only if it does not open.
  return read(given).catch(async (error: unknown) => {
    const path = await chooseResource(given, 'scp');
    if (path === given) throw error;
    return read(path);
  });
}

/** Openings are numbered, so that a slow one does not take the screen from a later. */
const openings = { begun: 0, shown: 0 };

/** A file that is open already is only shown, unless it is wanted afresh from the disk. False if it does not end up on screen. */
export async function openPath(given: string, { isAfresh = false } = {}): Promise<boolean> {
  const number = ++openings.begun;
  // Read before asking, so that a broken file never costs the user their edits.
  const chosen = await readChosen(given);
  if (!chosen) return false;
  const [path, opened] = chosen;
  const [tab, before] = [tabOf(opened), currentScope()];
  if (tab && !isAfresh) {
    showScope(tab);
    showInCode({ file: opened.pet?.openedModule ?? undefined });
  } else {
    const settled = await settleTabOf(opened);
    if (!settled) return false;
    // What was read is from before that save.
    if (settled === 'saved') return openPath(path, { isAfresh });
    adopt(opened);
  }
  const isOvertaken = number < openings.shown;
  if (!isOvertaken) openings.shown = number;
  else if (useTabs.getState().tabs.includes(before)) showScope(before);
  await rememberFile(path);
  return !isOvertaken;
}

/** Reads the shown document from the disk again. */
export async function reopen(): Promise<boolean> {
  const file = currentFile();
  return file !== null && openPath(pathToReopen(file), { isAfresh: true });
}

/** Opens a tab for each, and shows the one for `shownPath`. One that fails does not stop the rest. */
export async function openEach(paths: readonly string[], shownPath = paths[0]): Promise<boolean> {
  const [tabs, faults] = [new Map<string, Scope>(), [] as unknown[]];
  for (const path of paths) {
    try {
      if (await openPath(path)) tabs.set(path, currentScope());
    } catch (error) {
      faults.push(error);
    }
  }
  const wanted = tabs.get(shownPath ?? '') ?? [...tabs.values()][0];
  if (wanted && tabs.size > 1 && useTabs.getState().tabs.includes(wanted)) showScope(wanted);
  if (faults.length > 0)
    throw faults.length > 1 ? new Error(faults.map(messageOf).join('\n')) : faults[0];
  return tabs.size > 0;
}

/** Of files that were given together, those that are documents. The others belong to them. */
async function documentsAmong(paths: readonly string[]): Promise<string[]> {
  const species = paths.filter(isSpeciesName);
  const pets = species.length > 0 ? species : paths.filter(isModuleName).slice(0, 1);
  // Among several files their content decides, or a read-me would pass for controller text.
  const known =
    paths.length > 1
      ? await answerForWindow(api.files.openable.$post({ json: { paths: [...paths] } }))
      : [];
  const isDocument = (path: string): boolean =>
    known.length > 0
      ? known.includes(path)
      : Boolean(formatOfName(path)) || isModelName(path) || isGameFileName(path);
  const isPartOfPet = (path: string): boolean =>
    pets.length > 0 && (isModuleName(path) || isBlockbenchName(path) || isProjectName(path));
  const documents = paths.filter(
    (path) => pets.includes(path) || (isDocument(path) && !isPartOfPet(path)),
  );
  if (documents.length > 0) return documents;
  const projects = paths.filter(isProjectName);
  return projects.length > 0 || paths.some(isFramesName) ? projects : paths.slice(0, 1);
}

/** Opens each document among the paths. A BHD among them becomes the first one's frames. */
export async function openPaths(paths: readonly string[]): Promise<void> {
  const documents = await documentsAmong(paths);
  if (documents.length > 0 && !(await openEach(documents))) return;
  const bhd = paths.find(isFramesName);
  if (!bhd || bhd === currentFile()?.framesPath) return;
  if (!can('frames')) throw new InputError(bhd, null, 'this file holds frames. Open its SCP first');
  await adoptFrames(bhd);
}

export async function openByDialog(): Promise<boolean> {
  const path = await pickPath({
    mode: 'open',
    title: 'Open a controller, a game file, a model or a pet',
    extensions: [...CONTROLLER_EXTENSIONS, ...MODEL_EXTENSIONS, 'pet.yml', 'lua'],
  });
  if (path) await openPaths([path]);
  return path !== null;
}
