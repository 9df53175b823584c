import { toBase64 } from '@exodus/bytes/base64.js';
import type { SegueDocument } from '../../documents/document.ts';
import { graphsOf, sameOwnFile, sameProject } from '../../documents/kinds.ts';
import { lacksSidecar, pathToReopen } from '../../documents/paths.ts';
import { setLoop } from '../../engine/clips/edits.ts';
import { looksLikeLoop } from '../../engine/clips/loops.ts';
import { draftNotes } from '../../engine/controller/drafts.ts';
import { baseName, formatOfName } from '../../formats/file-names.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import type { SaveRequest } from '../../main/files/saving/request.ts';
import type { Saved } from '../../main/files/saving/save.ts';
import type { Agreed } from '../../main/files/writer/plan.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { answer, api } from '../scope/api.ts';
import { can, currentDocument, edit, markSaved, useDocumentStore } from '../scope/document.ts';
import {
  moveSpecies,
  speciesPathOf,
  updateFile,
  useFile,
  useSaves,
  type OpenFile,
} from '../scope/file.ts';
import { currentClips, fetchModel, useModel } from '../scope/model.ts';
import { notify } from '../scope/notices.ts';
import { inThisScope } from '../scope/scope.ts';
import { adopt } from './adopt.ts';
import { bytesFor, projectFor } from './contents.ts';
import { decodeFiles, fetchFiles } from './fetching.ts';
import { currentFiling } from './filing.ts';
import { writeAsking } from './in-the-way.ts';
import { rememberFile } from './open.ts';

/** Where a document is saved. */
export interface Place {
  path: string;
  /** False for Save As. It is true for a file that has moved, too. */
  isOwn: boolean;
  /** Where the model is now. */
  modelPath?: string | null;
  /** The game file to copy, with the SCP in it. */
  copyOf?: string | null;
  /** The folder to lay a copy of the pet out in. */
  petFolder?: string;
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
function uneditedFiles(
  document: SegueDocument,
  file: OpenFile,
): NonNullable<SaveRequest['unedited']> {
  const { saved } = useDocumentStore.getState();
  if (!saved || !(can('clips') || file.hasBrokenProject)) return {};
  const { controller, project } = file.hashes;
  return {
    ...(controller && sameOwnFile(document, saved, file.encoding) && { controller }),
    ...(project && sameProject(document, saved) && { project }),
  };
}

function describe(saved: Saved, document: SegueDocument): string {
  const { written, path, gameFile, modelPath, projectPath } = saved;
  if (written.length === 0) return 'The files on disk say this already.';
  if (can('modules'))
    return [
      `Saved ${listOf(written.map(baseName))}. On the server, run /fmm reload.`,
      ...(saved.notes ?? []),
    ].join(' ');
  // Copies of frames and textures go without saying.
  const own = written.filter((one) => [modelPath, gameFile ?? path, projectPath].includes(one));
  const names = (own.length > 0 ? own : written).map((one) =>
    labelOfPath(one === gameFile ? path : one),
  );
  return [`Saved ${listOf(names)}.`, ...draftNotes(graphsOf(document).labels)].join(' ');
}

/** Saves the open document, of whatever kind. The user may back out, or prefer another place. */
export async function writeDocument(
  file: OpenFile,
  { path, isOwn, modelPath = file.modelPath, copyOf, petFolder }: Place,
): Promise<'saved' | 'Save As…' | null> {
  listEveryClip(file);
  const document = currentDocument();
  const format =
    (path !== file.path && can('frames') && formatOfName(path)) || file.encoding.format;
  const encoding = { ...file.encoding, format };
  const [bytes, project] = [bytesFor(document, file, encoding), projectFor(document, file)];
  const unedited = isOwn ? uneditedFiles(document, file) : {};
  const leavesProject = file.hasBrokenProject && unedited.project !== undefined;
  // A broken project was never read, so it is not ours to replace without asking.
  const ownProject = file.hasBrokenProject && !leavesProject ? null : file.hashes.project;
  const json = {
    path,
    base64: toBase64(bytes),
    project: leavesProject ? null : project,
    projectPath: isOwn && path === file.path ? file.projectPath : null,
    parentPath: speciesPathOf(graphsOf(document)),
    framesPath: file.framesPath,
    modelPath,
    copyOf,
    pet: currentFiling().modulesToSave?.(document, file, petFolder),
    expected: isOwn ? { ...file.hashes, project: ownProject } : null,
    unedited,
  };
  // Under a new name the document may still have the same project, as x.scp and x.scp.txt do.
  const own = ownProject && !isOwn ? { [file.projectPath]: ownProject } : {};
  const send = (agreed: Agreed): Promise<Saved> =>
    answer(api.files.save.$post({ json: { ...json, agreed: { ...own, ...agreed } } }));
  const saved = await writeAsking('Saving…', send, isOwn ? 'Save As…' : undefined);
  if (saved === null || saved === 'Save As…') return saved;

  // The copy is now the model to watch.
  if (saved.modelPath && saved.modelPath !== file.modelPath)
    useModel.setState(await inThisScope(fetchModel(saved.modelPath)));
  moveSpecies(graphsOf(document), saved.parentPath);
  updateFile({
    path: saved.path,
    projectPath: saved.projectPath,
    framesPath: saved.framesPath,
    modelPath: saved.modelPath ?? null,
    gameFile: saved.gameFile ?? null,
    hashes: saved.hashes,
    encoding,
    project,
    onDisk: { bytes, document },
    isCopy: false,
    hasBrokenProject: leavesProject,
  });
  useFile.setState({ changedOnDisk: null });
  markSaved(document);
  // The folder may hold other modules and models, which are now the pet's to use.
  if (petFolder !== undefined) adopt(await inThisScope(fetchFiles(saved.path).then(decodeFiles)));
  await inThisScope(rememberFile(pathToReopen({ ...saved, pet: file.pet })));
  notify(describe(saved, document));
  useSaves.setState(({ count }) => ({ count: count + 1 }));
  return 'saved';
}
