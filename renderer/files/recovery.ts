import type { ControllerDocument } from '../../engine/controller/document.ts';
import { messageOf } from '../../engine/errors.ts';
import { petOf } from '../../formats/project/pet-codec.ts';
import { answer, api, useConnection } from '../api.ts';
import { hasUnkeptChanges } from '../run/keeping.ts';
import { currentDocument, edit, markSaved, useDocumentStore } from '../state/document.ts';
import { attempt, notify } from '../state/notices.ts';
import { useSession } from '../state/session.ts';
import { commitField } from '../ui/commit-field.ts';
import { Lane } from '../workers/lane.ts';
import { dropFromBrowser, keepInBrowser } from './browser-store.ts';
import { projectFor } from './contents.ts';
import {
  currentFile,
  decodeSent,
  decodeSpecies,
  isDirty,
  pathToReopen,
  speciesPathOf,
  updateFile,
  type OpenFile,
} from './file.ts';
import { findModel } from './lost-model.ts';
import { adopt, decodeFiles, fetchAgain, fetchFiles } from './open.ts';
import { settleUnsaved } from './save.ts';
import { encodeSnapshot, storeSnapshot, type Snapshot, type SnapshotPlan } from './snapshot.ts';

const SETTLE_MILLISECONDS = 150;
/** Encoding more than this would hold up typing. For fewer, a worker is not worth starting. */
const MOST_ACTIONS_WITHOUT_WORKER = 300;
/** Closing and saving wait their turn behind a snapshot. */
const MOST_WORKER_MILLISECONDS = 5000;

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

function planSnapshot(document: ControllerDocument, file: OpenFile): SnapshotPlan {
  const { id, path, projectPath, framesPath, modelPath, hashes, isCopy } = file;
  const rest: SnapshotPlan['rest'] = {
    version: 1,
    path,
    projectPath,
    framesPath,
    ...(modelPath && { modelPath, modelKind: file.modelKind }),
    ...(file.pet && { pet: { ...file.pet, modules: [...(petOf(document)?.modules ?? [])] } }),
    ...(file.gameFile && { gameFile: file.gameFile }),
    hashes,
    isCopy,
    ...(file.hasBrokenProject && { hasBrokenProject: true }),
    parentPath: speciesPathOf(document),
    project: projectFor(document, file),
  };
  return { id, path: pathToReopen(file), encoding: file.encoding, rest };
}

/** Keeps the document as it is now, if it has unsaved edits. */
async function keepSnapshot(lane?: Lane): Promise<void> {
  const [file, document] = [currentFile(), currentDocument()];
  if (!file || !isDirty()) return;
  const plan = planSnapshot(document, file);
  if (useConnection.getState().isLost) return keepInBrowser(encodeSnapshot(document, plan));
  dropFromBrowser(file.id);
  if (!lane || document.controller.actions.length <= MOST_ACTIONS_WITHOUT_WORKER)
    return storeSnapshot(document, plan).catch((error: unknown) => {
      keepInBrowser(encodeSnapshot(document, plan));
      // A banner says that already.
      if (!useConnection.getState().isLost) throw error;
    });
  const timer = setTimeout(() => lane.stop(), MOST_WORKER_MILLISECONDS);
  const isKept = await lane
    .run(async (jobs, send) => {
      await jobs.storeSnapshot(send.document({ ...document, parent: null }), plan);
      return true;
    })
    .catch(() => false);
  clearTimeout(timer);
  // Whatever stopped the worker must not cost the edits.
  if (!isKept) await keepSnapshot();
}

export function runRecovery(): void {
  const lane = new Lane();
  let isDue = false;
  useDocumentStore.subscribe((state, before) => {
    const file = currentFile();
    if (file && isDirty(before) && !isDirty(state)) void dropRecovery(file.id);
    // Steady typing is kept as it goes, and snapshots that are slower than it do not pile up.
    if (isDue) return;
    isDue = true;
    const keepLatest = (): Promise<void> => {
      isDue = false;
      return keepSnapshot(lane);
    };
    setTimeout(() => void inTurn(keepLatest), SETTLE_MILLISECONDS);
  });
  useConnection.subscribe(({ isLost }) => {
    if (!isLost) for (const id of droppedWhileLost.splice(0)) void dropRecovery(id);
    void inTurn(() => keepSnapshot());
  });
  addEventListener('beforeunload', (event) => {
    commitField();
    if (!currentFile() || !(isDirty() || hasUnkeptChanges())) return;
    // The worker may not have started yet, and cannot while the page waits for an answer.
    lane.stop();
    void inTurn(() => keepSnapshot());
    event.preventDefault();
  });
}

/** Opens the file as it is on disk and lays the edits over it, as one step that can be undone. */
export async function restoreRecovery(id: string): Promise<void> {
  const stored = await answer(api.store.recovery.read.$post({ json: { id } }));
  const snapshot = JSON.parse(stored.snapshot) as Snapshot;
  const modelPath = snapshot.modelPath && (await findModel(snapshot.modelPath, snapshot));
  if ((snapshot.modelPath && !modelPath) || !(await settleUnsaved())) return;
  const { encoding, ...recovered } = decodeSent(snapshot);
  let speciesFault: string | undefined;
  const species = snapshot.parentPath
    ? await fetchFiles(snapshot.parentPath, true).catch((error: unknown) => {
        speciesFault = messageOf(error);
        return null;
      })
    : null;
  const moved = modelPath && modelPath !== snapshot.modelPath ? await fetchFiles(modelPath) : null;
  const onDisk = moved ?? (await fetchAgain(snapshot).catch(() => null));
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
  adopt(await decodeFiles(opened), id);
  if (speciesFault) notify(speciesFault, 'error');
  if (isThere) {
    edit('Restore unsaved edits', () => ({
      ...recovered,
      sidecar: encoding.sidecar,
      parent: species ? decodeSpecies(species) : null,
    }));
    updateFile(modelPath ? { project: snapshot.project } : { encoding });
  } else {
    markSaved(null);
    // Its modules are the edited ones, so they cannot tell what was on disk.
    if (snapshot.pet) updateFile({ onDisk: null });
  }
  useSession.setState(({ recoveries }) => ({
    recoveries: recoveries.filter((entry) => entry.id !== id),
  }));
}
