import { startingScripts } from '../../engine/checks/links.ts';
import { actionIn, originOf, type ControllerDocument } from '../../engine/controller/document.ts';
import {
  addAction,
  deleteAction,
  nextActionId,
  setFlag,
} from '../../engine/controller/edits/actions.ts';
import { moveStates } from '../../engine/controller/edits/labels.ts';
import {
  copySelection,
  pasteClipping,
  type Clipping,
  type Pasted,
  type Selection,
} from '../../engine/controller/edits/paste.ts';
import {
  actionsTouching,
  addState,
  deleteState,
  nextStateNumber,
  withWildcard,
} from '../../engine/controller/edits/states.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { callersOf } from '../../engine/controller/references.ts';
import { nodesOf } from '../../runtime/behavior/nodes.ts';
import type { Point } from '../../runtime/behavior/world.ts';
import { capitalised, count, listOf } from '../../runtime/common/prose.ts';
import { ask } from './ask.tsx';
import { can, currentController, currentGraphs, edit } from './document.ts';
import { currentFile } from './file.ts';
import { neighbourhoodCentre, showStates } from './graph-view.ts';
import { notify } from './notices.ts';
import { select, useSelection } from './selection.ts';
import { focusField } from './view.ts';

export function createState(position?: Point): void {
  const state = nextStateNumber(currentGraphs());
  const isAdded = edit('Add state', (document) => {
    const added = addState(document);
    return position
      ? moveStates(added, new Map([[state, position]]), neighbourhoodCentre())
      : added;
  });
  if (!isAdded) return;
  showStates([state]);
  select({ states: [state] });
  focusField('inspector-name');
}

export function createAction(from: number, picked: number): void {
  let id = -1;
  const isAdded = edit('Add action', (before) => {
    const [document, to] = withAnyState(before, picked);
    const { controller } = document;
    id = nextActionId(document);
    const interrupts = can('clips') && from === controller.wildcard;
    return addAction(document, {
      from,
      to,
      interrupts,
      scripts: startingScripts(controller, from, to),
    });
  });
  if (isAdded) select({ actions: [id] });
}

export function toggleFlag(): void {
  const { actions } = useSelection.getState();
  const flagged = !actions.every((id) => actionIn(currentGraphs(), id)?.flagged);
  edit(flagged ? 'Set flag' : 'Clear flag', (document) =>
    actions.reduce((edited, id) => setFlag(edited, id, flagged), document),
  );
}

export function duplicateSelection(): void {
  paste(
    copySelection(currentGraphs(), useSelection.getState(), currentFile()?.path ?? ''),
    'Duplicate',
  );
}

function withoutSelection(
  document: ControllerDocument,
  { states, actions }: Selection,
): ControllerDocument {
  const withoutActions = actions.reduce((edited, id) => deleteAction(edited, id), document);
  return states.reduce((edited, state) => deleteState(edited, state), withoutActions);
}

function warningFor(document: ControllerDocument, { states, actions }: Selection): string {
  const withStates = states.flatMap((state) =>
    actionsTouching(document, state).map((action) => action.id),
  );
  const lost = [...new Set([...actions, ...withStates])].filter((id) =>
    ['own', 'added'].includes(originOf(document, id)),
  );
  const pushers = nodesOf(document.behavior).flatMap((node) =>
    node.actions.some((id) => lost.includes(id)) ? [node.name] : [],
  );
  const pushable = lost.filter((id) => can('frames') && !document.labels.actions[id]?.added);
  const callers = [...new Set(lost.flatMap((id) => callersOf(currentController(), id)))].filter(
    (id) => !lost.includes(id),
  );
  return [
    withStates.length > 0 &&
      `${count(lost.length, 'action goes', 'actions go')} too.${can('frames') ? ' No other state or action is renumbered.' : ''}`,
    pushable.length > 0 &&
      `The game’s code may push action ${listOf(pushable)} by number, and Segue cannot see whether it does.`,
    pushers.length > 0 && `The behavior graph pushes it in ${listOf(pushers)}.`,
    lost.includes(0) && can('frames') && 'A file with no action 0 is taken for a breed.',
    callers.length > 0 &&
      `${can('frames') ? `Action ${listOf(callers)}` : capitalised(listOf(callers.map((id) => namesOf(document).action(id))))} would call something that is gone.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export async function deleteSelection(): Promise<void> {
  const selection = useSelection.getState();
  // Tried first, so that a refusal comes before the question and not after it.
  withoutSelection(currentGraphs(), selection);
  const what = listOf(
    (['states', 'actions'] as const).flatMap((kind) => {
      const named = selection[kind].map(
        (number) => (can('clips') && namesOf(currentGraphs())[kind].nameOf(number)) || number,
      );
      return named.length > 0 ? `${kind.slice(0, -1)} ${listOf(named)}` : [];
    }),
  );
  const warning = warningFor(currentGraphs(), selection);
  if (warning && !(await ask(`Delete ${what}?`, warning, ['Delete']))) return;
  if (edit('Delete', (document) => withoutSelection(document, selection))) select({});
}

export function amounts(states: readonly unknown[], actions: readonly unknown[]): string {
  return `${count(states.length, 'state')} and ${count(actions.length, 'action')}`;
}

export function paste(clipping: Clipping, label = 'Paste'): void {
  const pasted: Pasted = pasteClipping(currentGraphs(), clipping, currentFile()?.path ?? '');
  const { states, actions } = pasted.selection;
  edit(label, () => pasted.document);
  showStates(states);
  select(pasted.selection);
  notify([`Added ${amounts(states, actions)}.`, ...pasted.notes.slice(0, 4)].join(' '));
}

/** Stands for a model's any state while its controller has none yet. `withAnyState` makes it. */
export const NEW_ANY_STATE = -1;

/** The document in which a picked state exists, and its number there. */
export function withAnyState(
  document: ControllerDocument,
  state: number,
): [ControllerDocument, number] {
  const added = state === NEW_ANY_STATE ? withWildcard(document) : null;
  return added ? [added.document, added.wildcard] : [document, state];
}
