import type { Encoding, SegueDocument } from '../../documents/document.ts';
import { hasCapability, withGraphs } from '../../documents/kinds.ts';
import {
  lacksSidecar,
  pathToReopen,
  subjectOf,
  type DocumentPaths,
} from '../../documents/paths.ts';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { withProposedLoops } from '../../engine/clips/loops.ts';
import type { OpenedFiles } from '../../main/api/file-routes.ts';
import { answerForWindow, api } from '../scope/api.ts';
import { decodeSent, decodeSpecies } from '../scope/file.ts';
import { fetchModel, type FetchedModel } from '../scope/model.ts';
import { inThisScope } from '../scope/scope.ts';

/** This and `decodeFiles` belong to no document. A caller that goes on in one wraps them in `inThisScope`. */
export async function fetchFiles(path: string, skipBrokenProject = false): Promise<OpenedFiles> {
  return await answerForWindow(api.files.open.$post({ json: { path, skipBrokenProject } }));
}

/** The files of a document that is or was open, as they are on disk now. */
export function fetchAgain(
  file: DocumentPaths & Pick<OpenedFiles, 'hasBrokenProject'>,
): Promise<OpenedFiles> {
  return inThisScope(fetchFiles(pathToReopen(file), file.hasBrokenProject));
}

export interface DecodedFiles extends OpenedFiles {
  document: SegueDocument;
  encoding: Encoding;
  fetched: FetchedModel | null;
}

export async function decodeFiles(opened: OpenedFiles): Promise<DecodedFiles> {
  const { encoding, ...own } = decodeSent(opened);
  const fetched = hasCapability(own, 'clips') ? await fetchModel(subjectOf(opened)) : null;
  const document = withGraphs(own, (decoded) => {
    const graphs = { ...decoded, parent: opened.parent && decodeSpecies(opened.parent) };
    return fetched && lacksSidecar(opened) && graphs.model?.entries.length === 0
      ? withProposedLoops(graphs, clipSetOf(fetched.model.skeleton, graphs.model))
      : graphs;
  });
  return { ...opened, document, encoding, fetched };
}
