import type { LabelledController } from '../../engine/controller/document.ts';
import type { Controller } from '../../engine/controller/model.ts';
import { NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../binary.ts';
import { readSidecar } from '../clips/read.ts';
import { StepTally, parseScript } from '../script/parse-script.ts';
import { printScript } from '../script/print-script.ts';
import { placeInText } from '../text.ts';
import { MODEL_PROJECT_VERSION } from './empty-project.ts';
import type { Project } from './project.ts';

/** `name` is the project's, for errors. */
export function authoredController(project: Project | null, name = 'The project'): Controller {
  const { stateCount = 0, wildcard = null, actions = [] } = project?.authored ?? {};
  const tally = new StepTally();
  return {
    stateCount,
    neutral: null,
    wildcard,
    actions: actions.map(({ flagged = false, scripts, ...action }) => ({
      ...action,
      flagged,
      scripts: scripts.map((text, index) => {
        const {
          script,
          faults: [fault],
        } = parseScript(text, NO_NAMES_ON_MODEL, tally);
        if (!fault) return script;
        const place = `action ${action.id}, script ${index}, ${placeInText(text, fault.from)}`;
        throw new InputError(name, place, fault.message);
      }),
    })),
  };
}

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
