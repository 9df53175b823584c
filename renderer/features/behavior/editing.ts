import {
  addMachineState,
  deleteMachineState,
  deleteSuggester,
  moveSuggester,
  putSuggester,
  unusedName,
} from '../../../engine/behavior/edits.ts';
import type { BehaviorPart } from '../../../engine/behavior/part.ts';
import { withMouseTemplate } from '../../../engine/behavior/templates/mouse.ts';
import {
  guessAction,
  starterBehavior,
  type StarterKind,
} from '../../../engine/behavior/templates/starters.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { EditError } from '../../../engine/errors.ts';
import type { Behavior, BrainModel } from '../../../runtime/behavior/model.ts';
import { WAITING, entriesOf, nodesOf } from '../../../runtime/behavior/nodes.ts';
import type { Point } from '../../../runtime/behavior/world.ts';
import { ask } from '../../scope/ask.tsx';
import { currentController, currentGraphs, edit } from '../../scope/document.ts';
import { fitBehaviorGraph } from '../../scope/graph-view.ts';
import { currentClips } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { NEW_SCENARIO, runScenario } from '../../scope/run.ts';
import { select, selectNode } from '../../scope/selection.ts';
import { focusField } from '../../scope/view.ts';
import { showBuildController } from '../../views/clips/BuildController.tsx';
import { settleSandbox } from '../../views/run/settle-sandbox.tsx';

export function editBehavior(
  label: string,
  change: (behavior: Behavior) => Behavior,
  typingKey?: string,
): boolean {
  return edit(
    label,
    (document) =>
      document.behavior ? { ...document, behavior: change(document.behavior) } : document,
    typingKey,
  );
}

type BrainOfKind<Kind> = Extract<BrainModel, { kind: Kind }>;

/** An editing function for one kind of brain, which does nothing to the others. */
function brainEditor<Kind extends BrainModel['kind']>(kind: Kind) {
  return (
    label: string,
    change: (brain: BrainOfKind<Kind>) => BrainOfKind<Kind>,
    typingKey?: string,
  ): boolean =>
    editBehavior(
      label,
      (behavior) =>
        behavior.brain.kind === kind
          ? { ...behavior, brain: change(behavior.brain as BrainOfKind<Kind>) }
          : behavior,
      typingKey,
    );
}

export const editMachine = brainEditor('machine');
export const editChains = brainEditor('chain');
export const editNeeds = brainEditor('needs');

async function replaceBehavior(
  label: string,
  change: (document: ControllerDocument) => ControllerDocument,
): Promise<boolean> {
  const warning =
    'A creature has one behavior graph. The present one goes, with its variables and scenarios. You can undo this.';
  if (currentGraphs().behavior && !(await ask(`${label}?`, warning, ['Go Ahead']))) return false;
  // Undo brings back a kept scenario with the behavior, but not the run.
  if (!(await settleSandbox())) return false;
  select({});
  edit(label, change);
  fitBehaviorGraph();
  return true;
}

/** A behavior only pushes actions, and a bare model has none until its controller is built. */
async function ensureActions(): Promise<boolean> {
  const hasActions = (): boolean => currentController().actions.length > 0;
  if (hasActions() || !currentClips()?.clips.length) return true;
  await showBuildController(
    'A behavior asks a controller for actions, so the controller comes first.',
    'none',
  );
  return hasActions();
}

export async function startBehavior(kind: StarterKind): Promise<void> {
  if (!(await ensureActions())) return;
  if (
    !(await replaceBehavior('Start a new behavior', (document) => ({
      ...document,
      behavior: starterBehavior(document, kind, currentClips()),
    })))
  )
    return;
  select({ part: { kind: 'brain' } });
  notify('The actions that it pushes are first guesses. Click each box to choose the right ones.');
  runScenario(NEW_SCENARIO);
}

export async function applyMouseTemplate(): Promise<void> {
  if (await replaceBehavior('Use the mouse template', withMouseTemplate)) runScenario(NEW_SCENARIO);
}

export async function removeBehavior(): Promise<void> {
  await replaceBehavior('Remove the behavior', (document) => ({
    ...document,
    behavior: undefined,
  }));
}

const COLUMN_WIDTH = 220;

export function addNode(position?: Point): void {
  const { behavior } = currentGraphs();
  if (!behavior || behavior.brain.kind === 'needs') return;
  const { brain } = behavior;
  const name = unusedName(brain.kind === 'chain' ? 'suggester' : 'State', nodesOf(behavior));
  if (brain.kind === 'chain') {
    const added = putSuggester(brain, {
      name,
      if: 'chance(10)',
      action: guessAction(currentGraphs(), 'idle'),
      delay: '0',
    });
    // After one that always answers, it would never be asked.
    const fallback = entriesOf(brain).findIndex((entry) => entry.if.trim() === '');
    editChains('Add suggester', () =>
      fallback < 0 ? added : moveSuggester(added, name, fallback),
    );
    fitBehaviorGraph();
  } else if (brain.kind === 'machine') {
    const right = Math.max(brain.anyPosition[0], ...brain.states.map((state) => state.position[0]));
    editMachine('Add behavior state', (machine) =>
      addMachineState(machine, name, position ?? [right + COLUMN_WIDTH, 0]),
    );
    if (!position) fitBehaviorGraph();
  }
  selectNode(name);
  focusField('inspector-name');
}

export function addTransition(from: string | null, to: string): void {
  let index = 0;
  editMachine('Add transition', (machine) => {
    index = machine.transitions.length;
    return {
      ...machine,
      transitions: [...machine.transitions, { from, to, if: from === null ? 'danger' : 'done' }],
    };
  });
  select({ part: { kind: 'transition', index } });
}

export function deletePart(part: BehaviorPart): void {
  const kind = currentGraphs().behavior?.brain.kind;
  if (part.kind === 'brain') return void removeBehavior();
  if (
    part.kind === 'any' ||
    kind === 'needs' ||
    (kind === 'chain' && part.kind === 'node' && part.name === WAITING)
  )
    throw new EditError('This is part of the brain itself, and cannot be deleted.');
  const isDeleted =
    part.kind === 'transition'
      ? editMachine('Delete transition', (machine) => ({
          ...machine,
          transitions: machine.transitions.toSpliced(part.index, 1),
        }))
      : kind === 'chain'
        ? editChains('Delete suggester', (chains) => deleteSuggester(chains, part.name))
        : editMachine('Delete behavior state', (machine) => deleteMachineState(machine, part.name));
  if (isDeleted) select({});
}
