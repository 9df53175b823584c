import type { Encoding, SegueDocument } from '../../documents/document.ts';
import { encodeDocument, projectOf, withGraphs } from '../../documents/kinds.ts';
import type { Project } from '../../formats/project/project.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import { can } from '../scope/document.ts';
import type { OpenFile } from '../scope/file.ts';
import { withShownPositions } from '../scope/graph-view.ts';
import { storedPreview } from '../scope/preview.ts';

/** If nothing that the file holds has changed, its own bytes: text keeps its spelling and line ends. */
export function bytesFor(
  document: SegueDocument,
  file: OpenFile,
  encoding: Encoding = file.encoding,
): Uint8Array {
  const bytes = encodeDocument(document, encoding);
  const isUnchanged =
    file.onDisk &&
    encoding.format === file.encoding.format &&
    sameItems(bytes, encodeDocument(file.onDisk.document, encoding));
  return isUnchanged && file.onDisk ? file.onDisk.bytes : bytes;
}

export function projectFor(document: SegueDocument, file: OpenFile): Project {
  if (!can('controller', document)) return projectOf(document, file.project);
  const project = projectOf(withGraphs(document, withShownPositions), file.project);
  return { ...project, preview: storedPreview() ?? project.preview };
}
