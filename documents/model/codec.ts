import type { ControllerDocument } from '../../engine/controller/document.ts';
import { NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { authoredController } from '../../formats/project/authored.ts';
import { EMPTY_PROJECT, MODEL_PROJECT_VERSION } from '../../formats/project/empty-project.ts';
import type { Project } from '../../formats/project/project.ts';
import { NEW_ENVELOPE } from '../../formats/scp/envelope.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';
import { EMPTY_SIDECAR, writeSidecar } from '../../formats/sidecar/write.ts';
import { decodeText } from '../../formats/text.ts';
import type { Decoded, Encoding, ModelDocument } from '../document.ts';
import { labelsOf } from '../graphs.ts';
import { encodeLines, lineEndsOf } from '../line-ends.ts';

/** A model's document: the clip settings are in its sidecar, and all else is in its project. */
export function decodeModel(sidecar: SourceFile, project: Project | null): Decoded<ModelDocument> {
  const { entity = {}, entityType, rootBone, madeClips, closedLoops, behavior } = project ?? {};
  return {
    kind: 'model',
    parent: null,
    controller: authoredController(project),
    labels: labelsOf(project),
    behavior,
    model: {
      entries: readSidecar(sidecar).entries,
      entity,
      entityType,
      rootBone,
      ...(madeClips && { madeClips }),
      ...(closedLoops && { closedLoops }),
    },
    encoding: {
      format: 'sidecar',
      sidecar: decodeText(sidecar),
      envelope: NEW_ENVELOPE,
      comments: {},
      ...lineEndsOf(sidecar),
    },
  };
}

/** The sidecar's text with the document's clip settings, and all else in it as it was. */
export function encodeSidecar(
  { sidecar, model }: ControllerDocument,
  encoding: Encoding,
): Uint8Array {
  const base = sidecar ?? encoding.sidecar ?? EMPTY_SIDECAR;
  return encodeLines(writeSidecar(base, model?.entries ?? []), encoding);
}

export function modelProjectOf(
  { controller, labels, behavior, model }: ControllerDocument,
  base: Project | null,
): Project {
  const { stateCount, wildcard, start, terminal, actions } = controller;
  const authored = {
    stateCount,
    wildcard: wildcard ?? undefined,
    start,
    terminal: terminal?.length ? terminal : undefined,
    actions: actions.map(({ id, from, to, flagged, interrupts, protectedUntil, scripts }) => ({
      id,
      from,
      to,
      interrupts: interrupts || undefined,
      protectedUntil,
      flagged: flagged || undefined,
      scripts: scripts.map((script) => printScript(script, NO_NAMES_ON_MODEL)),
    })),
  };
  const hasOptions = Object.values(model?.entity ?? {}).some((value) => value !== undefined);
  return {
    ...EMPTY_PROJECT,
    ...base,
    ...labels,
    behavior,
    version: MODEL_PROJECT_VERSION,
    entity: hasOptions ? model?.entity : undefined,
    entityType: model?.entityType,
    rootBone: model?.rootBone,
    madeClips: model?.madeClips?.length ? model.madeClips : undefined,
    closedLoops: model?.closedLoops?.length ? model.closedLoops : undefined,
    authored: stateCount > 0 ? authored : undefined,
  };
}

/** False while a model's project would hold nothing, so that editing events alone writes only the sidecar. */
export function saysSomething(project: Project): boolean {
  const { authored, entity, entityType, rootBone, madeClips, closedLoops, behavior } = project;
  return [authored, entity, entityType, rootBone, madeClips, closedLoops, behavior].some(
    (part) => part !== undefined,
  );
}
