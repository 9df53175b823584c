import {
  effectiveController,
  type ControllerDocument,
  type Labels,
} from '../engine/controller/document.ts';
import { EMPTY_PROJECT } from '../formats/project/empty-project.ts';
import type { Project } from '../formats/project/project.ts';
import type { Scenario } from '../runtime/behavior/model.ts';
import { mapValues } from '../runtime/common/collections.ts';
import { count } from '../runtime/common/prose.ts';
import { countScripts } from '../runtime/controller/model.ts';
import type { ModelDocument, Sandbox, ScpDocument } from './document.ts';

// What an SCP and a model have in common: a controller, and perhaps a behavior graph.

export function labelsOf(project: Project | null): Labels {
  const { states, actions, clips }: Project = project ?? EMPTY_PROJECT;
  return { states, actions: mapValues(actions, ({ commented: _, ...label }) => label), clips };
}

export function sandboxOfGraphs({ behavior }: ControllerDocument): Sandbox | undefined {
  return behavior;
}

export function withGraphScenarios<Own extends ControllerDocument>(
  document: Own,
  scenarios: readonly Scenario[],
): Own {
  return { ...document, behavior: document.behavior && { ...document.behavior, scenarios } };
}

export function totalsOfGraphs(document: ControllerDocument): string[] {
  const controller = effectiveController(document);
  return [
    count(controller.stateCount, 'state'),
    count(controller.actions.length, 'action'),
    count(countScripts(controller), 'script'),
  ];
}

/** Makes one of the engine's edits, which know no kinds of document, and keeps the kind. */
export function edited<Own extends ScpDocument | ModelDocument>(
  document: Own,
  change: (document: ControllerDocument) => ControllerDocument,
): Own {
  const changed = change(document);
  return changed === document ? document : ({ ...changed, kind: document.kind } as Own);
}
