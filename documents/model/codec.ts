import type { LabelledController } from '../../engine/controller/document.ts';
import { NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { authoredController } from '../../formats/project/authored.ts';
import { MODEL_PROJECT_VERSION } from '../../formats/project/empty-project.ts';
import type { Project } from '../../formats/project/project.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';

/** A model's document: the clip settings are in its sidecar, and all else is in its project. */
export function decodeModelDocument(
  sidecar: SourceFile,
  project: Project | null,
): Pick<LabelledController, 'controller' | 'model'> {
  const { entity = {}, entityType, rootBone } = project ?? {};
  return {
    controller: authoredController(project),
    model: { entries: readSidecar(sidecar).entries, entity, entityType, rootBone },
  };
}

export function modelProjectOf({ controller, model }: LabelledController): Partial<Project> {
  const { stateCount, wildcard, actions } = controller;
  const authored = {
    stateCount,
    wildcard: wildcard ?? undefined,
    actions: actions.map(({ id, from, to, flagged, scripts }) => ({
      id,
      from,
      to,
      flagged: flagged || undefined,
      scripts: scripts.map((script) => printScript(script, NO_NAMES_ON_MODEL)),
    })),
  };
  const hasOptions = Object.values(model?.entity ?? {}).some((value) => value !== undefined);
  return {
    version: MODEL_PROJECT_VERSION,
    entity: hasOptions ? model?.entity : undefined,
    entityType: model?.entityType,
    rootBone: model?.rootBone,
    authored: stateCount > 0 ? authored : undefined,
  };
}

/** False while a model's project would hold nothing, so that editing events alone writes only the sidecar. */
export function saysSomething({
  authored,
  entity,
  entityType,
  rootBone,
  behavior,
}: Project): boolean {
  return [authored, entity, entityType, rootBone, behavior].some((part) => part !== undefined);
}
