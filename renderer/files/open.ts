import { fromBase64 } from '@exodus/bytes/base64.js';
import type { Encoding } from '../../documents/scp/codec.ts';
import { withProposedLoops } from '../../engine/clips/propose.ts';
import { isBreed, type ControllerDocument, type Labels } from '../../engine/controller/document.ts';
import { looksLikeSameSpecies } from '../../engine/controller/species.ts';
import { InputError } from '../../engine/errors.ts';
import {
  MODEL_EXTENSIONS,
  baseName,
  formatOfName,
  isFramesName,
  isModelName,
  isModuleName,
  isProjectName,
  isSpeciesName,
} from '../../formats/file-names.ts';
import { GAME_EXTENSIONS, isGameFileName, labelOfPath } from '../../formats/pe/names.ts';
import type { OpenedFiles } from '../../main/api/file-routes.ts';
import { clipSetOf } from '../../runtime/clips/clip-set.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { resetAids } from '../scope/aids.ts';
import { answer, api, failureOf } from '../scope/api.ts';
import { resetBench } from '../scope/bench.ts';
import { currentGraphs, edit, markSaved, resetDocument } from '../scope/document.ts';
import {
  currentFile,
  decodeSent,
  decodeSpecies,
  hasScp,
  lacksSidecar,
  pathToReopen,
  updateFile,
  useFile,
} from '../scope/file.ts';
import { loadFrames, useFrames } from '../scope/frames.ts';
import { resetGraph, whenLaidOut } from '../scope/graph-view.ts';
import { NO_MODEL, fetchModel, useModel, type FetchedModel } from '../scope/model.ts';
import { notify } from '../scope/notices.ts';
import { showInCode } from '../scope/pet.ts';
import { usePlayback } from '../scope/playback.ts';
import { openPreview } from '../scope/preview.ts';
import { goLive, resetRun } from '../scope/run.ts';
import { select } from '../scope/selection.ts';
import { useSession } from '../scope/session.ts';
import { showTab, showWorkspace, useView, whileBusy } from '../scope/view.ts';
import { Lane } from '../scope/workers/lane.ts';
import { PET_TABS } from '../shell/tabs.ts';
import { ask } from '../ui/ask.tsx';
import { CONTROLLER_EXTENSIONS, pickPath } from './pick.tsx';
import { chooseResource } from './resources.tsx';
import { settleUnsaved } from './save.ts';

export async function fetchFiles(path: string, skipBrokenProject = false): Promise<OpenedFiles> {
  return await answer(api.files.open.$post({ json: { path, skipBrokenProject } }));
}

/** The files of a document that is or was open, as they are on disk now. */
export function fetchAgain(
  file: Parameters<typeof pathToReopen>[0] & Pick<OpenedFiles, 'hasBrokenProject'>,
): Promise<OpenedFiles> {
  return fetchFiles(pathToReopen(file), file.hasBrokenProject);
}

export async function rememberFile(path: string): Promise<void> {
  useSession.setState({ recentFiles: await answer(api.files.remember.$post({ json: { path } })) });
}

interface DecodedFiles extends OpenedFiles {
  document: ControllerDocument;
  encoding: Encoding;
  fetched: FetchedModel | null;
}

export async function decodeFiles(opened: OpenedFiles): Promise<DecodedFiles> {
  const { encoding, ...own } = decodeSent(opened);
  let document: ControllerDocument = {
    ...own,
    parent: opened.parent && decodeSpecies(opened.parent),
  };
  const fetched = opened.modelPath ? await fetchModel(opened.modelPath) : null;
  if (fetched && lacksSidecar(opened) && own.model?.entries.length === 0)
    document = withProposedLoops(document, clipSetOf(fetched.model.skeleton, own.model));
  return { ...opened, document, encoding, fetched };
}

/** Makes these files the open document. */
export function adopt(opened: DecodedFiles, id: string = crypto.randomUUID()): void {
  const { path, projectPath, framesPath, hashes, isCopy, project, document, encoding } = opened;
  const { modelPath = null, fetched, pet } = opened;
  const onDisk = lacksSidecar(opened) ? null : { bytes: fromBase64(opened.base64), document };
  const isOnBench = fetched !== null && document.controller.actions.length === 0;
  useFile.setState({ file: null });
  Lane.releaseActions();
  select({});
  // Megabytes of frames would hold up the graph, which is reset below and needs none of them.
  void loadFrames(framesPath, () => Promise.resolve().then(whenLaidOut));
  useModel.setState({ ...NO_MODEL, ...fetched });
  resetDocument(document);
  openPreview(document, project?.preview);
  resetGraph();
  resetRun();
  resetAids();
  showWorkspace(isOnBench ? 'clips' : 'graphs');
  if (fetched && useView.getState().tab === 'frames') showTab('timeline');
  if (isOnBench || useView.getState().tab === 'mixer') showTab('events');
  useView.setState({ clipPage: 'clip' });
  if (pet && !PET_TABS.includes(useView.getState().tab)) showTab('debugger');
  resetBench();
  if (isOnBench) usePlayback.setState({ isPlaying: true });
  else if (document.behavior && (!project?.preview || project.preview.live)) goLive();
  useFile.setState({
    file: {
      id,
      path,
      projectPath,
      framesPath,
      modelPath,
      modelKind: opened.modelKind,
      pet,
      gameFile: opened.gameFile ?? null,
      hashes,
      isCopy,
      hasBrokenProject: opened.hasBrokenProject,
      encoding,
      project,
      onDisk,
    },
    changedOnDisk: null,
  });
  if (pet?.openedModule) showInCode({ file: pet.openedModule });
  for (const warning of [...opened.warnings, ...renamingsByText(opened, document.labels)])
    notify(warning, 'error');
}

/** `x.scp` and `x.scp.txt` share a project, and a name given in one may be stale in the other. */
function renamingsByText({ path, project }: OpenedFiles, labels: Labels): string[] {
  const changes = (['states', 'actions'] as const).flatMap((kind) =>
    Object.entries(project?.[kind] ?? {}).flatMap(([number, { name }]) => {
      const inText = labels[kind][Number(number)]?.name;
      return name && inText && inText !== name ? [`“${inText}” for “${name}”`] : [];
    }),
  );
  if (changes.length === 0) return [];
  return [
    `${baseName(path)} has other names than its project: ${listOf(changes, 3)}. Saving keeps those of the text.`,
  ];
}

/** Goes up with each opening and closing, so that a slow one cannot overtake a later. */
let latestRequest = 0;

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

export async function openPath(given: string): Promise<boolean> {
  const request = ++latestRequest;
  // Read before asking, so that a broken file never costs the user their edits.
  const chosen = await readChosen(given);
  if (!chosen) return false;
  const [path, opened] = chosen;
  if (request !== latestRequest) return false;
  const settled = await settleUnsaved();
  if (!settled) return false;
  adopt(settled === 'saved' ? await readFiles(path, opened.hasBrokenProject) : opened);
  await rememberFile(path);
  return true;
}

/** Opens the first controller among the paths. A BHD among them becomes its frames. */
export async function openPaths(paths: readonly string[]): Promise<void> {
  const bhd = paths.find(isFramesName);
  // Among several files their content decides, or a read-me would pass for controller text.
  const known =
    paths.length > 1 ? await answer(api.files.openable.$post({ json: { paths: [...paths] } })) : [];
  const controllers =
    known.length > 0
      ? known
      : paths.filter((path) => formatOfName(path) || isModelName(path) || isGameFileName(path));
  // Files that were dropped together are one pet.
  const pet = paths.find(isSpeciesName) ?? paths.find(isModuleName);
  if (pet) return void (await openPath(pet));
  const fallback = paths.find(isProjectName) ?? (bhd ? undefined : paths[0]);
  const [first = fallback, ...others] = controllers;
  if (first && !(await openPath(first))) return;
  if (bhd && !hasScp())
    throw new InputError(bhd, null, 'this file holds frames. Open its SCP first');
  if (bhd && bhd !== currentFile()?.framesPath) await adoptFrames(bhd);
  for (const other of others) await rememberFile(other);
  if (first && others.length > 0)
    notify(`Opened ${baseName(first)}. A window holds one controller at a time.`);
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

export async function closeFile(): Promise<void> {
  latestRequest++;
  if (!(await settleUnsaved())) return;
  useFile.setState({ file: null, changedOnDisk: null });
  Lane.releaseActions();
  select({});
  showWorkspace('graphs');
  useModel.setState(NO_MODEL);
  resetDocument();
  openPreview(currentGraphs(), undefined);
  usePlayback.setState({ isPlaying: false });
  await loadFrames(null);
}

async function adoptFrames(framesPath: string): Promise<void> {
  await loadFrames(framesPath);
  const { files, faults } = useFrames.getState();
  if (!files?.bdts.some(Boolean)) {
    await loadFrames(currentFile()?.framesPath ?? null);
    throw new Error(
      files ? `${baseName(framesPath)}: none of its .bdt files came with it` : faults[0],
    );
  }
  updateFile({ framesPath });
  // The project has to be saved for the frames to be found next time.
  markSaved(null);
}

export async function locateFrames(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Locate the frames (a game file, or a .bhd with its .bdt files beside it)',
    extensions: ['bhd', ...GAME_EXTENSIONS],
  });
  const path = await chooseResource(picked, 'bhd');
  if (path) await adoptFrames(path);
}

export async function chooseSpecies(): Promise<void> {
  const picked = await pickPath({
    mode: 'open',
    title: 'Choose the species SCP',
    extensions: CONTROLLER_EXTENSIONS,
  });
  const path = await chooseResource(picked, 'scp');
  if (!path) return;
  const opened = await fetchFiles(path, true);
  if (opened.modelPath) throw new InputError(path, null, 'a model cannot be a species');
  if (opened.pet) throw new InputError(path, null, 'a breed’s species is an SCP');
  const parent = decodeSpecies(opened);
  if (opened.path === currentFile()?.path)
    throw new InputError(path, null, 'a file cannot be its own species');
  if (isBreed(parent.controller))
    throw new InputError(path, null, 'this is a breed too: it has no action 0');
  if (!looksLikeSameSpecies(parent.controller, currentGraphs().controller)) {
    notify(
      `${baseName(path)} has other neutral and wildcard states than this breed. It may be another species.`,
      'error',
    );
  }
  edit('Choose species', (document) => ({ ...document, parent }));
  openPreview(currentGraphs(), undefined);
  resetGraph();
  if (opened.framesPath && !useFrames.getState().frames) await adoptFrames(opened.framesPath);
}
