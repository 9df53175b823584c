import type { BehaviorPart } from '../../engine/behavior/part.ts';
import type { Place } from '../../engine/checks/problem.ts';
import { liveStates } from '../../engine/controller/document.ts';
import type { Selection } from '../../engine/controller/edits/paste.ts';
import type { Behavior } from '../../runtime/behavior/model.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import { findAction } from '../../runtime/controller/model.ts';
import type { StepPath } from '../../runtime/controller/steps.ts';
import { currentController, onGraphsChange } from './document.ts';
import { scopedStore } from './scope.ts';

export interface SelectionState extends Selection {
  /** The script that the inspector shows. */
  script: number;
  /** A step for the script editor to scroll to. */
  step: StepPath | null;
  /** Something in the behavior graph. Never together with states or actions. */
  part: BehaviorPart | null;
}

export const NOTHING_SELECTED: SelectionState = {
  states: [],
  actions: [],
  script: 0,
  step: null,
  part: null,
};

export const useSelection = scopedStore<SelectionState>(() => NOTHING_SELECTED);

export function select(selection: Partial<SelectionState>): void {
  useSelection.setState({ ...NOTHING_SELECTED, ...selection });
}

export function selectPlace({ states = [], action, script = 0, path, part }: Place): void {
  select({
    part: part ?? null,
    states,
    actions: action === undefined ? [] : [action],
    script,
    step: path ?? null,
  });
}

export function toggleSelected(kind: 'states' | 'actions', number: number): void {
  const selection = useSelection.getState();
  const numbers = selection[kind];
  const toggled = numbers.includes(number)
    ? numbers.filter((other) => other !== number)
    : [...numbers, number];
  select({ states: selection.states, actions: selection.actions, [kind]: toggled });
}

export function selectedCount({ states, actions }: Selection = useSelection.getState()): number {
  return states.length + actions.length;
}

export function addsToSelection(event: {
  ctrlKey: boolean;
  metaKey: boolean;
  shiftKey: boolean;
}): boolean {
  return event.ctrlKey || event.metaKey || event.shiftKey;
}

export function selectNode(name: string): void {
  select({ part: { kind: 'node', name } });
}

/** An undo or a deletion can take away what is selected. */
export function runSelection(): void {
  onGraphsChange((document) => {
    const selection = useSelection.getState();
    const live = new Set(selection.states.length > 0 ? liveStates(document) : []);
    const kept = {
      states: selection.states.filter((state) => live.has(state)),
      actions: selection.actions.filter((id) => findAction(currentController(), id)),
    };
    if (selectedCount(kept) < selectedCount(selection)) select(kept);
    if (selection.part && !hasPart(document.behavior, selection.part)) select({});
  });
}

function hasPart(behavior: Behavior | undefined, part: BehaviorPart): boolean {
  if (part.kind === 'node') return nodesOf(behavior).some(({ name }) => name === part.name);
  if (part.kind === 'brain') return behavior !== undefined;
  if (part.kind === 'module') return false;
  if (behavior?.brain.kind !== 'machine') return false;
  return part.kind === 'any' || part.index < behavior.brain.transitions.length;
}
