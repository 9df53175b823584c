import { toBase64 } from '@exodus/bytes/base64.js';
import type { SegueDocument } from '../../documents/document.ts';
import { encodeDocument, graphsOf, withGraphs, withModulesOf } from '../../documents/kinds.ts';
import { pathToReopen } from '../../documents/paths.ts';
import { messageOf } from '../../engine/errors.ts';
import type { OpenedFiles } from '../../main/api/file-routes.ts';
import { answerForWindow, api, useConnection } from '../scope/api.ts';
import {
  can,
  currentDocument,
  editDocument,
  markSaved,
  useDocumentStore,
} from '../scope/document.ts';
import {
  currentFile,
  decodeSent,
  decodeSpecies,
  isDirty,
  speciesPathOf,
  updateFile,
  type OpenFile,
} from '../scope/file.ts';
import { attempt, notify } from '../scope/notices.ts';
import { currentScope, readIn, type Scope } from '../scope/scope.ts';
import { useSession } from '../scope/session.ts';
import { useTabs } from '../scope/tabs.ts';
import { commitField } from '../ui/commit-field.ts';
import { adopt } from './adopt.ts';
import { dropFromBrowser, keepInBrowser, type StoredSnapshot } from './browser-store.ts';
import { hasUnsavedWork, settleTabOf } from './close.ts';
import { projectFor } from './contents.ts';
import { decodeFiles, fetchFiles } from './fetching.ts';
import { findModel } from './lost-model.ts';

const SETTLE_MILLISECONDS = 150;

/** Requests go one after another, so that an old snapshot can never land after a newer one. */
let queue: Promise<unknown> = Promise.resolve();

const droppedWhileLost: string[] = [];

function inTurn(send: () => Promise<unknown>): Promise<unknown> {
  return (queue = queue.then(() => attempt(send, 'recovery')));
}

export function dropRecovery(id: string): Promise<unknown> {
  useSession.setState(({ recoveries }) => ({
    recoveries: recoveries.filter((entry) => entry.id !== id),
  }));
  return inTurn(async () => {
    dropFromBrowser(id);
    if (useConnection.getState().isLost) droppedWhileLost.push(id);
    else await api.store.recovery.drop.$post({ json: { id } });
  });
}

/** What the store keeps of unsaved edits. Later versions of Segue have to go on reading this. */
interface Snapshot extends Omit<OpenedFiles, 'parent' | 'warnings'> {
  version: 1;
  parentPath: string | null;
}

function snapshotOf(document: SegueDocument, file: OpenFile): StoredSnapshot {
  const { id, path, projectPath, framesPath, modelPath, hashes, isCopy } = file;
  const snapshot: Snapshot = {
    version: 1,
    path,
    projectPath,
    framesPath,
    modelPath,
    modelKind: file.modelKind,
    pet: withModulesOf(document, file.pet),
    ...(file.gameFile && { gameFile: file.gameFile }),
    hashes,
    isCopy,
    ...(file.hasBrokenProject && { hasBrokenProject: true }),
    parentPath: speciesPathOf(graphsOf(document)),
    project: projectFor(document, file),
    base64: toBase64(encodeDocument(document, file.encoding)),
  };
  return { id, path: pathToReopen(file), snapshot: JSON.stringify(snapshot) };
}

/** Keeps a document as it is now, if it has unsaved edits. The browser keeps it if the store cannot. */
async function keepSnapshot(tab: Scope): Promise<void> {
  const json = readIn(tab, () => {
    const file = currentFile();
    return file && isDirty() && snapshotOf(currentDocument(), file);
  });
  if (!json) return;
  if (useConnection.getState().isLost) return keepInBrowser(json);
  try {
    await api.store.recovery.keep.$post({ json });
    dropFromBrowser(json.id);
  } catch (error) {
    keepInBrowser(json);
    // A banner says that already.
    if (!useConnection.getState().isLost) throw error;
  }
}

/** Keeps one document's unsaved edits as they are made. */
export function runRecovery(): void {
  const tab = currentScope();
  let isDue = false;
  useDocumentStore.subscribe((state, before) => {
    const file = currentFile();
    if (file && isDirty(before) && !isDirty(state)) void dropRecovery(file.id);
    // Steady typing is kept as it goes, and snapshots that are slower than it do not pile up.
    if (isDue) return;
    isDue = true;
    const keepLatest = (): Promise<void> => {
      isDue = false;
      return keepSnapshot(tab);
    };
    setTimeout(() => void inTurn(keepLatest), SETTLE_MILLISECONDS);
  });
}

/** Keeps every tab's edits when the store comes or goes, and when the window is about to close. */
export function guardWindow(): void {
  function keepAll(): void {
    for (const tab of useTabs.getState().tabs) void inTurn(() => keepSnapshot(tab));
  }
  useConnection.subscribe(({ isLost }) => {
    if (!isLost) for (const id of droppedWhileLost.splice(0)) void dropRecovery(id);
    keepAll();
  });
  addEventListener('beforeunload', (event) => {
    commitField();
    if (!useTabs.getState().tabs.some(hasUnsavedWork)) return;
    keepAll();
    event.preventDefault();
  });
}

/** Opens the file as it is on disk and lays the edits over it, as one step that can be undone. */
export async function restoreRecovery(id: string): Promise<void> {
  const stored = await answerForWindow(api.store.recovery.read.$post({ json: { id } }));
  const snapshot = JSON.parse(stored.snapshot) as Snapshot;
  const modelPath = snapshot.modelPath && (await findModel(snapshot.modelPath, snapshot));
  if (snapshot.modelPath && !modelPath) return;
  const { encoding, ...recovered } = decodeSent(snapshot);
  let speciesFault: string | undefined;
  const species = snapshot.parentPath
    ? await fetchFiles(snapshot.parentPath, true).catch((error: unknown) => {
        speciesFault = messageOf(error);
        return null;
      })
    : null;
  const moved = modelPath && modelPath !== snapshot.modelPath ? await fetchFiles(modelPath) : null;
  const onDisk =
    moved ??
    (await fetchFiles(pathToReopen(snapshot), snapshot.hasBrokenProject).catch(() => null));
  const isThere = onDisk && (moved || onDisk.path === snapshot.path);

  // The old hashes stay, so that saving over a file that has changed since still asks first.
  const { framesPath } = snapshot;
  const hashes = {
    controller: (moved ?? snapshot).hashes.controller && snapshot.hashes.controller,
    project: (moved ?? snapshot).hashes.project && snapshot.hashes.project,
    files: snapshot.hashes.files,
  };
  const opened = isThere
    ? { ...onDisk, hashes, framesPath }
    : { ...snapshot, parent: species, warnings: [] };
  const decoded = await decodeFiles(opened);
  // A second click has nothing left to restore.
  if (!useSession.getState().recoveries.some((entry) => entry.id === id)) return;
  // Asked last, so that nothing can be edited between the answer and the replacing.
  const settled = await settleTabOf(decoded);
  if (!settled) return;
  if (settled === 'saved') return restoreRecovery(id);
  adopt(decoded, id);
  if (speciesFault) notify(speciesFault, 'error');
  if (isThere) {
    const parent = species ? decodeSpecies(species) : null;
    editDocument('Restore unsaved edits', () =>
      withGraphs(recovered, (graphs) => ({ ...graphs, sidecar: encoding.sidecar, parent })),
    );
    updateFile(can('clips') ? { project: snapshot.project } : { encoding });
  } else {
    markSaved(null);
    // Its modules are the edited ones, so they cannot tell what was on disk.
    if (can('modules')) updateFile({ onDisk: null });
  }
  useSession.setState(({ recoveries }) => ({
    recoveries: recoveries.filter((entry) => entry.id !== id),
  }));
}
