import type { LabelledController } from '../../engine/controller/document.ts';
import type { SourceFile } from '../../formats/binary.ts';
import type { Project } from '../../formats/project/project.ts';
import { readScp } from '../../formats/scp/read.ts';
import { writeScp } from '../../formats/scp/write.ts';
import { printController } from '../../formats/script/print-controller.ts';
import type { Decoded, Encoding, ScpDocument } from '../document.ts';
import { labelsOf } from '../graphs.ts';
import { encodeLines } from '../line-ends.ts';

// All of reading and writing an SCP that needs no script parser, which is slow to load.

/** A binary SCP with its project's names and behavior, but without the comments that the project keeps for its scripts. */
export function decodeBinaryScp(file: SourceFile, project: Project | null): Decoded<ScpDocument> {
  const { controller, envelope } = readScp(file);
  const own = { controller, labels: labelsOf(project), behavior: project?.behavior };
  return {
    kind: 'scp',
    parent: null,
    ...own,
    encoding: { format: 'binary', envelope, comments: {} },
  };
}

export function encodeScp(
  { controller, labels }: LabelledController,
  encoding: Encoding,
): Uint8Array {
  const { format, envelope, comments } = encoding;
  return format === 'binary'
    ? writeScp({ controller, envelope })
    : encodeLines(printController({ controller, labels, envelope, comments }), encoding);
}
