import type { LabelledController } from '../engine/controller/document.ts';
import { NO_NAMES } from '../engine/controller/names.ts';
import type { SourceFile } from '../formats/binary.ts';
import { isSidecarName, isSpeciesName } from '../formats/file-names.ts';
import { EMPTY_PROJECT } from '../formats/project/empty-project.ts';
import type { Project } from '../formats/project/project.ts';
import { NEW_ENVELOPE } from '../formats/scp/envelope.ts';
import { printScript } from '../formats/script/print-script.ts';
import { EMPTY_SIDECAR, writeSidecar } from '../formats/sidecar/write.ts';
import { decodeText, encodeText } from '../formats/text.ts';
import { memoize } from '../runtime/common/collections.ts';
import { actionsById, type Action } from '../runtime/controller/model.ts';
import { hasComments } from '../runtime/controller/steps.ts';
import type { ModuleSource } from '../targets/fmm/simulation/module.ts';
import { decodeModelDocument, modelProjectOf } from './model/codec.ts';
import { decodePetDocument, petOf, petProjectOf } from './pet/codec.ts';
import {
  decodeScp,
  encodeLines,
  encodeScp,
  labelsOf,
  lineEndsOf,
  type DecodedController,
  type Encoding,
} from './scp/codec.ts';

/** Reads an SCP, its text, a model's sidecar or a species with its modules, together with what its project adds. */
export function decodeDocument(
  file: SourceFile,
  project: Project | null,
  modules: readonly ModuleSource[] = [],
): DecodedController {
  const blank = { envelope: NEW_ENVELOPE, comments: {} };
  if (isSpeciesName(file.name))
    return {
      ...decodePetDocument(file, project, modules),
      encoding: { format: 'species', ...blank },
    };
  if (!isSidecarName(file.name)) return decodeScp(file, project);
  return {
    ...decodeModelDocument(file, project),
    labels: labelsOf(project),
    behavior: project?.behavior,
    encoding: { format: 'sidecar', sidecar: decodeText(file), ...lineEndsOf(file), ...blank },
  };
}

export function encodeDocument(source: LabelledController, encoding: Encoding): Uint8Array {
  if (encoding.format === 'species') return encodeText(petOf(source)?.species.text ?? '');
  if (encoding.format !== 'sidecar') return encodeScp(source, encoding);
  const base = source.sidecar ?? encoding.sidecar ?? EMPTY_SIDECAR;
  return encodeLines(writeSidecar(base, source.model?.entries ?? []), encoding);
}

/** `base` with the document's labels, and the scripts whose comments a binary SCP cannot hold. */
export function projectOf(source: LabelledController, base: Project | null): Project {
  const { controller, labels, behavior } = source;
  if (petOf(source)) return petProjectOf(source, base);
  if (source.model)
    return { ...EMPTY_PROJECT, ...base, ...labels, ...modelProjectOf(source), behavior };
  const actions: Project['actions'] = { ...labels.actions };
  for (const action of actionsById(controller).values()) {
    const commented = commentedScriptsOf(action);
    if (commented) actions[action.id] = { ...actions[action.id], commented };
  }
  return { ...EMPTY_PROJECT, ...base, ...labels, actions, behavior };
}

const commentedScriptsOf = memoize(({ scripts }: Action) => {
  const texts = scripts.flatMap((script, index) =>
    hasComments(script) ? [[index, printScript(script, NO_NAMES)] as const] : [],
  );
  return texts.length > 0 ? Object.fromEntries(texts) : null;
});
