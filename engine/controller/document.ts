import type { Behavior } from '../../runtime/behavior/model.ts';
import type { Point } from '../../runtime/behavior/world.ts';
import type { ModelSettings } from '../../runtime/clips/settings.ts';
import { memoize } from '../../runtime/common/collections.ts';
import {
  actionsById,
  allStates,
  findAction,
  touchedStates,
  type Action,
  type Controller,
} from '../../runtime/controller/model.ts';
import type { FrameRange } from '../../runtime/controller/steps.ts';

export type StateLabel = {
  readonly name?: string;
  readonly note?: string;
  /** Where the state sits in the whole graph. */
  readonly position?: Point;
  /** Where states sit in the neighbourhood view of this one. */
  readonly around?: Readonly<Record<number, Point>>;
  /** An empty slot. Other files refer to states by number, so none is ever renumbered. */
  readonly deleted?: boolean;
};

export type ActionLabel = {
  readonly name?: string;
  readonly note?: string;
  /** Made in the editor, so the game's own code cannot be pushing it. */
  readonly added?: boolean;
  /** The fingerprint of the patch that brought it. */
  readonly patch?: string;
  /** The action that the second pet of a dialog plays, where the user has chosen one. */
  readonly partner?: number;
  /** Text that does not parse yet, by script index. The script keeps its last good steps. */
  readonly drafts?: Readonly<Record<number, string>>;
};

/** All that the user adds to a controller and an SCP cannot hold. */
export interface Labels {
  readonly states: Readonly<Record<number, StateLabel>>;
  readonly actions: Readonly<Record<number, ActionLabel>>;
  /** Named frame ranges. */
  readonly clips: Readonly<Record<string, FrameRange>>;
}

export const NO_LABELS: Labels = { states: {}, actions: {}, clips: {} };

export interface LabelledController {
  readonly controller: Controller;
  readonly labels: Labels;
  /** What pushes the actions. */
  readonly behavior?: Behavior | undefined;
  /** Only in a controller over a model's clips. */
  model?: ModelSettings | undefined;
  /** A sidecar's text that has replaced the one first opened. It is here so that undo reaches it. */
  readonly sidecar?: string | undefined;
}

/** What the user edits. For a breed, `controller` is the overlay alone and `parent` its species. */
export interface ControllerDocument extends LabelledController {
  readonly parent: LabelledController | null;
}

export const NO_GRAPHS: ControllerDocument = {
  controller: { stateCount: 0, neutral: null, wildcard: null, actions: [] },
  labels: NO_LABELS,
  parent: null,
};

/** Whether the game's own code plays it, with its rules about routes and its numbers for actions. */
export function isForPetz({ model }: LabelledController): boolean {
  return model === undefined;
}

/** Nothing in a file marks it as a breed, but every species has an action 0. */
export function isBreed(controller: Controller): boolean {
  return controller.actions.length > 0 && !findAction(controller, 0);
}

export function lacksParent(document: ControllerDocument): boolean {
  return !document.parent && isForPetz(document) && isBreed(document.controller);
}

const overlayOn = memoize((species: Controller) =>
  memoize((breed: Controller): Controller => {
    const inherited = species.actions.map((action) => findAction(breed, action.id) ?? action);
    const added = breed.actions.filter((action) => !findAction(species, action.id));
    return {
      ...breed,
      stateCount: Math.max(breed.stateCount, species.stateCount),
      actions: [...inherited, ...added],
    };
  }),
);

/** The controller that plays. An override takes its original's place, and added actions come last. */
export function effectiveController({ controller, parent }: ControllerDocument): Controller {
  return parent ? overlayOn(parent.controller)(controller) : controller;
}

export type Origin = 'own' | 'inherited' | 'overridden' | 'added';

export function originOf({ controller, parent }: ControllerDocument, id: number): Origin {
  if (!parent) return 'own';
  if (!actionsById(controller).has(id)) return 'inherited';
  return actionsById(parent.controller).has(id) ? 'overridden' : 'added';
}

export function actionIn(document: ControllerDocument, id: number): Action | undefined {
  return findAction(effectiveController(document), id);
}

/** Every state but the empty slots that deleting has left. */
export const liveStates = memoize((document: ControllerDocument): readonly number[] => {
  const controller = effectiveController(document);
  const touched = touchedStates(controller);
  const isDeleted = (state: number): boolean =>
    Boolean(
      document.labels.states[state]?.deleted ?? document.parent?.labels.states[state]?.deleted,
    );
  return allStates(controller).filter((state) => touched.has(state) || !isDeleted(state));
});
