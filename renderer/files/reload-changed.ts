import { fromBase64 } from '@exodus/bytes/base64.js';
import type { SegueDocument } from '../../documents/document.ts';
import { graphsOf, sameOwnFile, sameProject, withGraphs } from '../../documents/kinds.ts';
import { withProjectOf, withSidecarOf } from '../../documents/model/parts.ts';
import { lacksSidecar } from '../../documents/paths.ts';
import { baseName } from '../../formats/file-names.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { currentDocument, editDocument, markSaved, useDocumentStore } from '../scope/document.ts';
import { currentFile, updateFile, useFile } from '../scope/file.ts';
import { notify } from '../scope/notices.ts';
import { inThisScope } from '../scope/scope.ts';
import { commitField } from '../ui/commit-field.ts';
import { decodeFiles, fetchAgain } from './fetching.ts';

/** Of a model's two files, takes only those that changed on disk, as one undo step. */
export async function reloadModelFiles({ onlySidecar = false } = {}): Promise<void> {
  const asked = currentFile();
  if (!asked) return;
  const read = await inThisScope(decodeFiles(await fetchAgain(asked)));
  commitField();
  const file = currentFile();
  if (!file) return;
  const takesSidecar = read.hashes.controller !== file.hashes.controller;
  const takesProject = read.hashes.project !== file.hashes.project && !onlySidecar;
  const onDisk = { ...graphsOf(read.document), encoding: read.encoding };
  const take = (before: SegueDocument): SegueDocument =>
    withGraphs(before, (graphs) => {
      const taken = takesProject ? withProjectOf(graphs, onDisk) : graphs;
      return takesSidecar ? withSidecarOf(taken, onDisk) : taken;
    });
  const names = listOf(
    [...(takesSidecar ? [file.path] : []), ...(takesProject ? [file.projectPath] : [])].map(
      baseName,
    ),
  );
  const { saved: before } = useDocumentStore.getState();
  editDocument(`Reload ${names}`, take);
  const [document, saved] = [currentDocument(), before && take(before)];
  const isClean =
    saved && sameOwnFile(document, saved, file.encoding) && sameProject(document, saved);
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
