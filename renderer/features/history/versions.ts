import { decodeDocument, encodeDocument, projectOf } from '../../../documents/codec.ts';
import { withProjectOf, withSidecarOf } from '../../../documents/model/parts.ts';
import type { Encoding } from '../../../documents/scp/codec.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { withoutDrafts, withoutStrayLabels } from '../../../engine/controller/edits/labels.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { baseName } from '../../../formats/file-names.ts';
import { resourceOf } from '../../../formats/pe/extract.ts';
import { readProject } from '../../../formats/project/project.ts';
import type { OpenFile } from '../../scope/file.ts';

/** The document with one of its files as it was, and all else as it is. Restore makes this, and Compare shows it. */
export function withVersion(
  document: ControllerDocument,
  file: OpenFile,
  old: SourceFile,
  isProject: boolean,
): { document: ControllerDocument; encoding: Encoding } {
  if (isProject) {
    const format = file.modelPath ? 'sidecar' : 'binary';
    const bytes = encodeDocument(document, { ...file.encoding, format });
    const version = decodeDocument({ name: file.path, bytes }, readProject(old));
    const { controller, labels, behavior } = version;
    const restored = file.modelPath
      ? withProjectOf(document, version)
      : { ...document, controller, labels, behavior };
    return { document: withoutStrayLabels(restored), encoding: file.encoding };
  }
  // A controller's text holds names too, which are laid over the document's. An SCP's comments are in the saved project.
  const isText = file.encoding.format === 'text';
  const version = decodeDocument(
    file.gameFile ? resourceOf(old, baseName(file.path)) : old,
    isText ? projectOf(document, file.project) : file.project,
  );
  const { controller, encoding } = version;
  if (file.modelPath) return { document: withSidecarOf(document, version), encoding };
  const labels = isText ? version.labels : document.labels;
  return {
    document: withoutStrayLabels(withoutDrafts({ ...document, controller, labels })),
    encoding,
  };
}
