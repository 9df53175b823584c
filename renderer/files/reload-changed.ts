import { fromBase64 } from '@exodus/bytes/base64.js';
import {
  sameProject,
  sameSidecar,
  withProjectOf,
  withSidecarOf,
} from '../../documents/model/parts.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { baseName } from '../../formats/file-names.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { currentGraphs, edit, markSaved, useDocumentStore } from '../scope/document.ts';
import { currentFile, lacksSidecar, pathToReopen, updateFile, useFile } from '../scope/file.ts';
import { notify } from '../scope/notices.ts';
import { commitField } from '../ui/commit-field.ts';
import { decodeFiles, fetchAgain, openPath } from './open.ts';

/** Of a model's two files, takes only those that changed on disk, as one undo step. */
export async function reloadChanged({ onlySidecar = false } = {}): Promise<void> {
  const asked = currentFile();
  if (!asked) return;
  if (!asked.modelPath) return void (await openPath(pathToReopen(asked)));
  const read = await decodeFiles(await fetchAgain(asked));
  commitField();
  const file = currentFile();
  if (file?.id !== asked.id) return;
  const takesSidecar = read.hashes.controller !== file.hashes.controller;
  const takesProject = read.hashes.project !== file.hashes.project && !onlySidecar;
  function take(before: ControllerDocument): ControllerDocument {
    const document = takesProject ? withProjectOf(before, read.document) : before;
    return takesSidecar
      ? withSidecarOf(document, { ...read.document, encoding: read.encoding })
      : document;
  }

  const names = listOf(
    [...(takesSidecar ? [file.path] : []), ...(takesProject ? [file.projectPath] : [])].map(
      baseName,
    ),
  );
  const { saved: before } = useDocumentStore.getState();
  edit(`Reload ${names}`, take);
  const [document, saved] = [currentGraphs(), before && take(before)];
  const isClean =
    saved && sameSidecar(document, saved, file.encoding) && sameProject(document, saved);
  markSaved(isClean ? document : saved);
  const bytes = takesSidecar ? fromBase64(read.base64) : file.onDisk?.bytes;
  updateFile({
    hashes: { ...read.hashes, ...(!takesProject && { project: file.hashes.project }) },
    ...(takesProject && { project: read.project, hasBrokenProject: read.hasBrokenProject }),
    encoding: { ...file.encoding, hasWindowsLineEnds: read.encoding.hasWindowsLineEnds ?? false },
    onDisk:
      bytes && !lacksSidecar(read)
        ? { bytes, document: take(file.onDisk?.document ?? read.document) }
        : null,
  });
  useFile.setState({ changedOnDisk: null });
  const isOwnFirstExport = onlySidecar && lacksSidecar(file);
  if ((takesSidecar || takesProject) && !isOwnFirstExport)
    notify(`Reloaded ${names}. Undo brings back what you had.`);
}
