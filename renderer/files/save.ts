import { setLoop } from '../../engine/clips/edits.ts';
import { looksLikeLoop } from '../../engine/clips/propose.ts';
import { sameItems } from '../../engine/collections.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { InputError } from '../../engine/errors.ts';
import { count, listOf } from '../../engine/prose.ts';
import { toBase64 } from '../../formats/base64.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { encodeController, projectOf, type Encoding } from '../../formats/project/codec.ts';
import { baseName, formatOfName, stemOf } from '../../formats/project/file-names.ts';
import { saysSomething } from '../../formats/project/model-codec.ts';
import { sameProject, sameSidecar } from '../../formats/project/model-parts.ts';
import type { Project } from '../../formats/project/project.ts';
import type { SaveRequest } from '../../main/files/save.ts';
import { ApiError, answer, api } from '../api.ts';
import { gameFileCopyRequest, offeringExport, placeOfScp } from '../game/saving.ts';
import { withShownPositions } from '../graph/graph-state.ts';
import { savePet, savePetAs } from '../pets/saving.ts';
import { currentPet } from '../pets/state.ts';
import { settleSandbox } from '../run/settle-sandbox.tsx';
import { currentDocument, edit, markSaved, useDocumentStore } from '../state/document.ts';
import { currentClips, fetchModel, useModel } from '../state/model.ts';
import { notify } from '../state/notices.ts';
import { storedPreview } from '../state/preview.ts';
import { whileBusy } from '../state/view.ts';
import { ask } from '../ui/ask.tsx';
import {
  currentFile,
  isDirty,
  lacksSidecar,
  pathToReopen,
  speciesPathOf,
  updateFile,
  useFile,
  type OpenFile,
} from './file.ts';
import { findModel } from './lost-model.ts';
import { openPath, rememberFile } from './open.ts';
import { pickPath } from './pick.tsx';
import { dropRecovery } from './recovery.ts';

const NOTHING_TO_SAVE = 'Nothing has changed since the last save.';

/** If nothing that the file holds has changed, its own bytes: text keeps its spelling and line ends. */
function bytesFor(document: ControllerDocument, file: OpenFile, encoding: Encoding): Uint8Array {
  const bytes = encodeController(document, encoding);
  const isUnchanged =
    file.onDisk &&
    encoding.format === file.encoding.format &&
    sameItems(bytes, encodeController(file.onDisk.document, encoding));
  return isUnchanged && file.onDisk ? file.onDisk.bytes : bytes;
}

export function projectFor(document: ControllerDocument, file: OpenFile): Project {
  const project = projectOf(withShownPositions(document), file.project);
  return { ...project, preview: storedPreview() ?? project.preview };
}

/** A new sidecar has to list the clips that restored edits know nothing of, too. */
function listEveryClip(file: OpenFile): void {
  const set = currentClips();
  if (!set || !lacksSidecar(file)) return;
  const listed = new Set(set.settings.entries.map(({ name }) => name));
  edit('List new clips', (document) =>
    set.clips
      .filter(({ key }) => !listed.has(key))
      .reduce((edited, clip) => setLoop(edited, clip.key, looksLikeLoop(set, clip)), document),
  );
}

/** Saving leaves these alone, so that another program's changes to them need not be lost. */
function uneditedFiles(document: ControllerDocument, file: OpenFile): SaveRequest['unedited'] {
  const { saved } = useDocumentStore.getState();
  if (!file.modelPath || !saved) return {};
  const { controller, project } = file.hashes;
  return {
    ...(controller && sameSidecar(document, saved, file.encoding) && { controller }),
    ...(project && sameProject(document, saved) && { project }),
  };
}

interface WriteOptions {
  overwrites?: boolean;
  /** What becomes of another file's project that is in the way. */
  theirProject?: 'replace' | 'keep' | undefined;
  /** Where the model is now. */
  source?: string | null;
  /** The game file to copy, with the SCP in it. */
  copyOf?: string | null;
}

async function write(
  file: OpenFile,
  path: string,
  { overwrites, theirProject, source = file.modelPath, copyOf }: WriteOptions = {},
): Promise<void> {
  listEveryClip(file);
  const document = currentDocument();
  const encoding = {
    ...file.encoding,
    format: (path !== file.path && !file.modelPath && formatOfName(path)) || file.encoding.format,
  };
  const bytes = bytesFor(document, file, encoding);
  const project = projectFor(document, file);
  const needsProject = !file.modelPath || file.hashes.project !== null || saysSomething(project);
  const json = {
    path,
    base64: toBase64(bytes),
    project: (theirProject ? theirProject === 'replace' : needsProject) ? project : null,
    projectPath: path === file.path ? file.projectPath : null,
    parentPath: speciesPathOf(document),
    framesPath: file.framesPath,
    modelPath: source,
    copyOf,
    expected: overwrites ? null : file.hashes,
    unedited: path === file.path ? uneditedFiles(document, file) : {},
  };
  const saved = await whileBusy('Saving…', () => answer(api.files.save.$post({ json })));
  const { projectPath, framesPath, modelPath = null, hashes } = saved;
  // The copy is now the model to watch.
  if (modelPath && modelPath !== file.modelPath) useModel.setState(await fetchModel(modelPath));
  updateFile({
    path: saved.path,
    projectPath,
    framesPath,
    modelPath,
    gameFile: saved.gameFile ?? null,
    hashes,
    encoding,
    project,
    isCopy: false,
    onDisk: { bytes, document },
  });
  useFile.setState({ changedOnDisk: null });
  markSaved(document);
  await rememberFile(pathToReopen(saved));

  const drafts = Object.values(document.labels.actions).flatMap((label) =>
    Object.keys(label.drafts ?? {}),
  ).length;
  const note =
    drafts > 0
      ? ` ${count(drafts, 'script has', 'scripts have')} errors: the last good version was saved, and the text is kept in the project.`
      : '';
  const names = [modelPath, saved.path, projectPath].flatMap((one) =>
    one && (saved.written ?? [saved.path]).includes(one) ? [labelOfPath(one)] : [],
  );
  notify(names.length > 0 ? `Saved ${listOf(names)}.${note}` : NOTHING_TO_SAVE);
}

/** False if the user backed out. */
export function saveAs(): Promise<boolean> {
  return offeringExport(saveElsewhere, exportScp);
}

export function save(): Promise<boolean> {
  return offeringExport(saveInPlace, exportScp);
}

function exportScp(): Promise<boolean> {
  return saveElsewhere({ leavesGameFile: true });
}

async function saveElsewhere({ leavesGameFile = false } = {}): Promise<boolean> {
  const file = currentFile();
  if (!file) return false;
  const pet = currentPet();
  if (pet) return savePetAs(file, pet);
  const source =
    file.modelPath &&
    (await findModel(file.modelPath, {
      base64: toBase64(encodeController(currentDocument(), file.encoding)),
      project: projectFor(currentDocument(), file),
    }));
  if (file.modelPath && !source) return false;
  const ofModel = source?.replace(/^.*\./, '').toLowerCase();
  const extension = ofModel ?? (file.encoding.format === 'text' ? 'scp.txt' : 'scp');
  const title = ofModel
    ? 'Save a copy of the model, with its clip settings'
    : file.isCopy
      ? 'Save a copy'
      : 'Save as';
  const chosen = await pickPath({
    mode: 'save',
    title,
    extensions: ofModel ? [ofModel] : ['scp', 'scp.txt'],
    suggestedName: `${baseName(stemOf(source && source !== file.modelPath ? source : pathToReopen(file)))}.${extension}`,
    ...(file.gameFile && !leavesGameFile && gameFileCopyRequest(file.gameFile)),
  });
  const picked = placeOfScp(file, chosen);
  if (!picked) return false;
  if (picked === (file.modelPath ?? file.path) && source === file.modelPath && !file.isCopy)
    return save();
  if (picked === speciesPathOf(currentDocument())) {
    throw new InputError(
      picked,
      null,
      'this is the breed’s species, and a breed holds only part of it. Choose another name',
    );
  }

  const there = await answer(api.files.companions.$post({ json: { path: picked } }));
  if (there.sidecar) {
    const question = `${baseName(there.sidecar)} is there already, with events and loop flags for ${baseName(picked)}. If you replace it with yours, it is kept in History.`;
    if (!(await ask('Replace its clip settings?', question, ['Replace It']))) return false;
  }
  let theirProject: WriteOptions['theirProject'];
  if (there.project && there.project !== file.projectPath) {
    const question = `${baseName(there.project)} holds ${source ? 'the controller' : 'names, positions'} and behavior for that file. If you replace it with yours, it is kept in History.`;
    const choice = await ask('Replace its project too?', question, ['Replace It', 'Keep It']);
    if (choice === null) return false;
    theirProject = choice === 'Keep It' ? 'keep' : 'replace';
  }
  const copyOf = picked === chosen ? null : file.gameFile;
  await write(file, picked, { overwrites: true, theirProject, source, copyOf });
  if (theirProject === 'keep') await openPath(picked);
  return true;
}

async function saveInPlace(): Promise<boolean> {
  const file = currentFile();
  if (!file) return false;
  if (file.isCopy) return saveAs();
  if (!isDirty() && !lacksSidecar(file) && !useFile.getState().changedOnDisk) {
    notify(NOTHING_TO_SAVE);
    return true;
  }
  const pet = currentPet();
  if (pet) return savePet(file, pet);
  try {
    await write(file, file.path);
  } catch (error) {
    if (!(error instanceof ApiError) || error.failure.kind !== 'conflict') throw error;
    const choice = await ask(
      'The file has changed on disk',
      `${error.message} If you overwrite it, that version is kept in History.`,
      ['Overwrite', 'Save As…'],
    );
    if (choice !== 'Overwrite') return choice !== null && saveAs();
    await write(file, file.path, { overwrites: true });
  }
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
  if (choice === 'Save') return (await save()) ? 'saved' : null;
  if (choice === null) return null;
  await dropRecovery(file.id);
  return 'discarded';
}
