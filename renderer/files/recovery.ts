import { toBase64 } from '../../formats/base64.ts';
import { encodeController } from '../../formats/project/codec.ts';
import { petOf } from '../../formats/project/pet-codec.ts';
import type { OpenedFiles } from '../../main/api/file-routes.ts';
import { answer, api } from '../api.ts';
import { currentDocument, edit, markSaved, useDocumentStore } from '../state/document.ts';
import { attempt } from '../state/notices.ts';
import { useSession } from '../state/session.ts';
import {
  currentFile,
  decodeSent,
  decodeSpecies,
  isDirty,
  pathToReopen,
  speciesPathOf,
  updateFile,
} from './file.ts';
import { findModel } from './lost-model.ts';
import { adopt, decodeFiles, fetchFiles } from './open.ts';
import { projectFor, settleUnsaved } from './save.ts';

/** What the store keeps of unsaved edits. Later versions of Segue have to go on reading this. */
interface Snapshot extends Omit<OpenedFiles, 'parent' | 'warnings'> {
  version: 1;
  parentPath: string | null;
}

const SETTLE_MILLISECONDS = 150;

/** Requests go one after another, so that an old snapshot can never land after a newer one. */
let queue: Promise<unknown> = Promise.resolve();

function inTurn(send: () => Promise<unknown>): Promise<unknown> {
  return (queue = queue.then(() => attempt(send)));
}

export function dropRecovery(id: string): Promise<unknown> {
  useSession.setState(({ recoveries }) => ({
    recoveries: recoveries.filter((entry) => entry.id !== id),
  }));
  return inTurn(() => api.store.recovery.drop.$post({ json: { id } }));
}

function keepSnapshot(): void {
  const file = currentFile();
  if (!file || !isDirty()) return;
  const document = currentDocument();
  const { id, path, projectPath, framesPath, modelPath, hashes, isCopy } = file;
  const snapshot: Snapshot = {
    version: 1,
    path,
    projectPath,
    framesPath,
    ...(modelPath && { modelPath }),
    ...(file.pet && { pet: { ...file.pet, modules: [...(petOf(document)?.modules ?? [])] } }),
    ...(file.gameFile && { gameFile: file.gameFile }),
    hashes,
    isCopy,
    parentPath: speciesPathOf(document),
    base64: toBase64(encodeController(document, file.encoding)),
    project: projectFor(document, file),
  };
  void inTurn(() =>
    api.store.recovery.keep.$post({
      json: { id, path: pathToReopen(file), snapshot: JSON.stringify(snapshot) },
    }),
  );
}

export function runRecovery(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  useDocumentStore.subscribe((state, before) => {
    const file = currentFile();
    if (file && isDirty(before) && !isDirty(state)) void dropRecovery(file.id);
    // Not restarted by each edit, so that steady typing is kept as it goes.
    timer ??= setTimeout(() => {
      timer = undefined;
      keepSnapshot();
    }, SETTLE_MILLISECONDS);
  });
  addEventListener('beforeunload', (event) => {
    if (!currentFile() || !isDirty()) return;
    keepSnapshot();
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
  const species = snapshot.parentPath
    ? await attempt(() => fetchFiles(snapshot.parentPath ?? ''))
    : null;
  const moved = modelPath && modelPath !== snapshot.modelPath ? await fetchFiles(modelPath) : null;
  const onDisk = moved ?? (await fetchFiles(pathToReopen(snapshot)).catch(() => null));
  const isAsLeft = onDisk && (moved || onDisk.hashes.controller === snapshot.hashes.controller);

  // The old hashes stay, so that saving over a file that has changed since still asks first.
  const { framesPath } = snapshot;
  const hashes = {
    controller: (moved ?? snapshot).hashes.controller && snapshot.hashes.controller,
    project: (moved ?? snapshot).hashes.project && snapshot.hashes.project,
    files: snapshot.hashes.files,
  };
  const opened = isAsLeft
    ? { ...onDisk, hashes, framesPath }
    : { ...snapshot, parent: species ?? null, warnings: [] };
  adopt(await decodeFiles(opened), id);
  if (isAsLeft) {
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
